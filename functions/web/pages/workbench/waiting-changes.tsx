import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { api } from "../../api/index.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { ErrorNotice, Notice } from "../../ui/index.ts";
import { texts } from "./texts.ts";

/** Says that a change to the item waits for its second approver, so that nobody takes it for lost or makes it again. */
export function WaitingChanges({ type, id }: { type: string; id: number }): ReactNode {
  const t = useTexts(texts).waiting;
  const formats = useFormats();
  const { data = [], error } = useQuery({
    queryKey: ["configuration", "waiting", type, id],
    queryFn: () => api("GET /workbench/:type/:id/waiting", { params: { type, id } }),
    gcTime: 0,
  });
  if (data.length === 0) return <ErrorNotice error={error} />;
  return (
    <Notice tone="warning" title={t.title(data.length)}>
      {data.map(({ by, at, proposalId }) => (
        <p key={`${by} ${at} ${proposalId}`}>
          {t.first(by, formats.dateTime(at))}{" "}
          {proposalId && <Link href={pagePaths.proposal(proposalId)}>{t.open}</Link>}
        </p>
      ))}
      <p>{t.effect}</p>
    </Notice>
  );
}
