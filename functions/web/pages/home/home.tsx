import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, Heading } from "../../ui/index.ts";
import { Waiting } from "../processes/dashboard/dashboard.tsx";
import { texts as dashboardTexts } from "../processes/dashboard/texts.ts";
import { refreshMs } from "../processes/parts/queries.ts";
import { ProposalList } from "../proposals/proposal-list.tsx";
import { FirstRun } from "./first-run.tsx";
import { texts } from "./texts.ts";

/** What waits for this user, and for a new tenant the way to its first document. */
export function Home(): ReactNode {
  const t = useTexts(texts);
  const { waiting: title } = useTexts(dashboardTexts);
  const { data, error } = useQuery({
    queryKey: ["process-dashboard"],
    queryFn: () => api("GET /processes/dashboard"),
    refetchInterval: refreshMs,
    gcTime: 0,
  });
  // The proposals are listed one by one below.
  const lines = data?.waiting.filter(({ path }) => path !== "/") ?? [];
  return (
    <>
      <Heading title={t.title} />
      <ErrorNotice error={error} />
      {lines.length > 0 && (
        <section className="stack tight" aria-label={title}>
          <h2>{title}</h2>
          <Waiting lines={lines} />
        </section>
      )}
      <FirstRun />
      <ProposalList />
    </>
  );
}
