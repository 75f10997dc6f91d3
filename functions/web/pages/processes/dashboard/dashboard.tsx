import { useQuery } from "@tanstack/react-query";
import { ChevronRight, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Dashboard as Figures } from "../../../../../shared/contracts/app/dashboard.ts";
import { api } from "../../../api/index.ts";
import { useLanguage, useTexts } from "../../../language/index.ts";
import { Empty, ErrorNotice, Heading, Loaded } from "../../../ui/index.ts";
import { SearchBox } from "../list/search-box.tsx";
import { refreshMs } from "../parts/queries.ts";
import { texts } from "./texts.ts";
import { Volume } from "./volume.tsx";

export function DashboardScreen(): ReactNode {
  const t = useTexts(texts);
  const query = useQuery({
    queryKey: ["process-dashboard"],
    queryFn: () => api("GET /processes/dashboard"),
    refetchInterval: refreshMs,
    gcTime: 0,
  });
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <SearchBox />
      {query.data && <ErrorNotice error={query.error} />}
      <Loaded query={query}>
        {({ waiting, days }) => (
          <>
            <section className="stack tight" aria-label={t.waiting}>
              <h2>{t.waiting}</h2>
              <Waiting lines={waiting} />
            </section>
            <Volume days={days} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function Waiting({ lines }: { lines: Figures["waiting"] }): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  if (lines.length === 0) {
    return (
      <Empty icon={CircleCheck} title={t.noneWaiting}>
        <p>{t.noneWaitingText}</p>
      </Empty>
    );
  }
  return (
    <ul className="rows">
      {lines.map(({ tone, what, why, path }) => (
        <li key={`${path} ${what.en} ${why.en}`}>
          <Link className="waiting-line" href={path}>
            <strong>{what[language]}</strong>
            <span className="badge" data-tone={tone}>
              {why[language]}
            </span>
            <ChevronRight />
          </Link>
        </li>
      ))}
    </ul>
  );
}
