import { useInfiniteQuery, useMutation, useQueryClient } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { addDays, dayOf, monthOf } from "../../../../shared/contracts/calendar.ts";
import { reportLimits } from "../../../../shared/contracts/limits.ts";
import { type Period, type ReportKind, reportKinds } from "../../../../shared/contracts/reports.ts";
import { api, useSession } from "../../api/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { Empty, ErrorNotice, Field, Form, Heading, Loaded, Switcher, useKeptFields } from "../../ui/index.ts";
import { MoreButton } from "../processes/index.ts";
import { FigureTable, useFigures } from "./figure-table.tsx";
import { reportPath } from "./paths.ts";
import { nameOf, ReportFile, refreshFor } from "./report-parts.tsx";
import { ServiceLevels } from "./service-levels.tsx";
import { texts } from "./texts.ts";

const views = [...reportKinds, "sla"] as const;

export function Reports(): ReactNode {
  const t = useTexts(texts);
  const [address, setAddress] = useSearchParams();
  const view = views.find((one) => one === address.get("kind")) ?? "monthly";
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <div className="stack">
        <Switcher label={t.view} options={views} value={view} onChange={(kind) => setAddress({ kind })}>
          {(one) => t.views[one]}
        </Switcher>
        {view === "rendering" && <PeriodForm />}
        {view === "sla" ? <ServiceLevels /> : <ReportList kind={view} />}
      </div>
    </>
  );
}

function PeriodForm(): ReactNode {
  const t = useTexts(texts);
  const client = useQueryClient();
  const today = dayOf(Date.now(), useSession().tenant.timeZone);
  const day = { type: "date", min: addDays(today, -reportLimits.renderingDays) };
  const kept = useKeptFields(["report period"]);
  const start = useMutation({
    mutationFn: (period: Period) => api("POST /reports", { body: period }),
    onSuccess() {
      kept.forget();
      return client.invalidateQueries({ queryKey: ["reports"] });
    },
  });
  return (
    <Form kept={kept} onSubmit={(field) => start.mutate({ from: field("from"), to: field("to") })}>
      <div className="process-filters">
        <Field label={t.from} name="from" defaultValue={`${monthOf(today)}-01`} {...day} />
        <Field label={t.to} name="to" defaultValue={today} {...day} />
        <div className="actions">
          <button type="submit" className="button primary" aria-busy={start.isPending}>
            {t.start}
          </button>
        </div>
      </div>
      <ErrorNotice error={start.error} />
    </Form>
  );
}

function ReportList({ kind }: { kind: ReportKind }): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const { columns, cellsOf } = useFigures();
  const query = useInfiniteQuery({
    queryKey: ["reports", kind],
    queryFn: ({ pageParam, signal }) => api("GET /reports", { query: { kind, page: pageParam }, signal }),
    initialPageParam: 1,
    getNextPageParam: ({ pagination }) => pagination.nextPage,
    refetchInterval: ({ state }) => refreshFor(state.data?.pages.flatMap(({ items }) => items)),
  });
  const rows = (query.data?.pages ?? [])
    .flatMap(({ items }) => items)
    .map((report) => ({
      key: report.id,
      name: <Link href={reportPath(report.id)}>{nameOf(report, language)}</Link>,
      cells: [...cellsOf(report.totals), <ReportFile key="file" report={report} className="button small" />],
    }));
  return (
    <>
      <Loaded query={query}>
        {() =>
          rows.length === 0 ? (
            <Empty icon={ChartColumn} title={t.none}>
              <p>{t.noneText[kind]}</p>
            </Empty>
          ) : (
            <FigureTable title={kind === "monthly" ? t.month : t.period} columns={[...columns, t.file]} rows={rows} />
          )
        }
      </Loaded>
      <MoreButton query={query} />
    </>
  );
}
