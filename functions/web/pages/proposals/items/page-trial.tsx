import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useReducer, useState } from "react";
import type { AffectedTemplate, TestRenderingView } from "../../../../../shared/contracts/app/configuration.ts";
import type { Sides } from "../../../../../shared/contracts/app/item-reviews.ts";
import { type Said, saidIn, say } from "../../../../../shared/contracts/said.ts";
import { api, apiBlob } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { ErrorWords, Loaded, Notice } from "../../../ui/index.ts";
import { renderedPdf } from "../../configuration/content.ts";
import { readEnded } from "../../configuration/read-ended.ts";
import { ChunkedDownload } from "../../configuration/stored-file.tsx";
import { texts as configurationTexts } from "../../configuration/texts.ts";
import { Desk } from "../comparison/desk.tsx";
import { noEvidence, reduceEvidence } from "../comparison/evidence.ts";
import type { MarkPosition } from "../comparison/marks.ts";
import { pageCountOf, type ViewedCase } from "../comparison/test-case.ts";
import { useDiffs } from "../comparison/use-checks.ts";
import { WarningList } from "../comparison/warning-list.tsx";
import { CaseForecasts } from "../template-update/case-forecasts.tsx";
import type { ItemAddress } from "./item-address.ts";
import { useReport } from "./review-state.ts";
import { texts } from "./texts.ts";
import { newObstacle, TrialHead, type TrialProps, trialBody } from "./trial.tsx";

interface RenderedCase extends Sides<TestRenderingView | null> {
  name: string;
}

interface TriedCase extends ViewedCase {
  /** Names the rendering of the draft. It is empty where the item has no draft. */
  renderId: string;
}

async function render(
  item: ItemAddress,
  testDataId: string,
  signal: AbortSignal,
): Promise<{ impact: AffectedTemplate[]; rendered: RenderedCase[] }> {
  const { impact, cases } = await api("POST /proposals/:id/items/:index/pages", {
    params: item,
    body: trialBody(testDataId),
  });
  const ended = (id: string | null): Promise<TestRenderingView> | null => (id ? readEnded(id, signal) : null);
  const rendered: RenderedCase[] = [];
  for (const { name, before, after } of cases)
    rendered.push({ name, before: await ended(before), after: await ended(after) });
  return { impact, rendered };
}

function viewCase({ name, before, after }: RenderedCase): TriedCase {
  const ids = { original: before?.renderId ?? "", draft: after?.renderId ?? "" };
  const documentOf = (side: TestRenderingView | null): ViewedCase["draft"] => ({
    pages: side?.pages ?? [],
    warnings: side?.warnings ?? [],
    production: side?.production ?? undefined,
  });
  return {
    caseId: `${before?.renderId} ${after?.renderId}`,
    name,
    brandIdentifier: (after?.production ?? before?.production)?.brandIdentifier ?? "",
    original: documentOf(before),
    draft: documentOf(after),
    renderId: ids.draft,
    readPage: (side, page) => apiBlob("GET /test-renderings/:id/pages/:page", { params: { id: ids[side], page } }),
    readDiff:
      before?.pages.length && after?.pages.length
        ? (signal) =>
            api("GET /test-renderings/:id/diff/:beforeId", {
              params: { id: ids.draft, beforeId: ids.original },
              signal,
            })
        : null,
  };
}

function errorsOf({ name, before, after }: RenderedCase): Said[] {
  return [
    ...(after?.errors ?? []).map((error) => say("about", { subject: name, problem: saidIn(error) })),
    ...newObstacle(name, { before: before?.production, after: after?.production }),
  ];
}

const nameOf = ({ identifier, brands, subTenant }: AffectedTemplate): string =>
  `${identifier} (${[...brands, subTenant].filter(Boolean).join(", ")})`;

/** The documents that show an item, before and after, in the viewer of a template update. */
export function PageTrialView({ item, change }: TrialProps): ReactNode {
  const t = useTexts(texts);
  const [testDataId, choose] = useState("");
  const query = useQuery({
    queryKey: ["page trial", item, testDataId],
    queryFn: ({ signal }) => render(item, testDataId, signal),
    staleTime: Infinity,
  });
  const { impact = [], rendered = [] } = query.data ?? {};
  const cases = rendered.map(viewCase).filter((testCase) => pageCountOf(testCase) > 0);
  const failures = rendered.flatMap((one) =>
    (["after", "before"] as const).flatMap((side) =>
      (one[side]?.errors ?? []).map((error) => ({ ...error, ...one, side })),
    ),
  );
  useReport(`${item.index} pages`, {
    isLoading: query.isPending,
    hasGap: query.isError || failures.some(({ side }) => side === "before"),
    errors: rendered.flatMap(errorsOf),
  });
  if (query.isSuccess && rendered.length === 0) return <p className="muted">{t.unused}</p>;
  return (
    <>
      <TrialHead title={t.trials.pages} testDataId={testDataId} onChoose={choose} />
      <Loaded query={query}>
        {() => (
          <>
            {change.type.name !== "templates" && (
              <p>
                {impact.length === 0 ? t.unused : `${t.impact}: ${impact.map(nameOf).join(" · ")}.`}{" "}
                {impact.length > rendered.length && t.notAllShown(rendered.length)}
              </p>
            )}
            {failures.map(({ name, side, ...error }) => (
              <Notice key={`${name} ${side}`} tone="danger" title={`${name}: ${t.notRendered[side]}`}>
                <ErrorWords {...error} />
              </Notice>
            ))}
            <CaseForecasts cases={cases} />
            {cases.length > 0 && <Pages key={cases[0]?.caseId} item={item} cases={cases} />}
            <WarningList cases={cases} findings={[]} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Pages({ item, cases }: { item: ItemAddress; cases: TriedCase[] }): ReactNode {
  const { downloadPdf } = useTexts(configurationTexts);
  const comparison = {
    fingerprint: cases.map(({ caseId }) => caseId).join(),
    cases: cases.map((testCase) => ({ caseId: testCase.caseId, pageCount: pageCountOf(testCase) })),
  };
  const [evidence, report] = useReducer(reduceEvidence, noEvidence(comparison));
  const [position, setPosition] = useState<MarkPosition>({ caseIndex: 0, page: 1 });
  const diffs = useDiffs(cases, evidence);
  useReport(`${item.index} viewer`, {
    isLoading: !evidence.failure && evidence.seenPages.size === 0,
    hasGap: evidence.failure !== null || diffs.some(({ isError }) => isError),
  });
  return (
    <Desk
      cases={cases}
      diffs={diffs}
      position={position}
      onMove={setPosition}
      evidence={evidence}
      report={report}
      tools={({ name, draft }) =>
        draft.pages.length > 0 && (
          <ChunkedDownload chunks={renderedPdf(cases[position.caseIndex]?.renderId ?? "")} fileName={`${name}.pdf`}>
            {downloadPdf}
          </ChunkedDownload>
        )
      }
    />
  );
}
