import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent, useReducer, useState } from "react";
import type { TrialOutputs, TrialView } from "../../../../../shared/contracts/app/change-sets.ts";
import { api, apiBlob } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { Loaded } from "../../../ui/index.ts";
import { Desk } from "../comparison/desk.tsx";
import { noEvidence, pagesSeen, reduceEvidence } from "../comparison/evidence.ts";
import type { MarkPosition } from "../comparison/marks.ts";
import { pageCountOf, type ViewedCase } from "../comparison/test-case.ts";
import { useDiffs } from "../comparison/use-checks.ts";
import { Mails } from "../items/mail-trial.tsx";
import { useReport } from "../items/review-state.ts";
import { texts } from "./texts.ts";

/** The check's id, and the index of one of its cases or requests. */
export interface TrialAddress {
  id: string;
  index: number;
}

export function useTrial(params: TrialAddress): UseQueryResult<TrialView & TrialOutputs> {
  return useQuery({
    queryKey: ["trial", params],
    queryFn: ({ signal }) => api("GET /checks/:id/trials/:index", { params, signal }),
    refetchOnWindowFocus: false,
  });
}

export function useTrialName(): (trial: TrialView) => string {
  const t = useTexts(texts);
  const { dateTime } = useFormats();
  return ({ template, brandIdentifier, subTenant, processId, name, activeFrom }) =>
    [
      template,
      t.brand(brandIdentifier),
      subTenant,
      processId === null ? name : t.process(processId),
      activeFrom && t.from(dateTime(activeFrom)),
    ]
      .filter(Boolean)
      .join(" · ");
}

function viewDocuments(address: TrialAddress, { documents, brandIdentifier }: TrialView & TrialOutputs): ViewedCase[] {
  const cases = documents.map(({ name, before, after }, document): ViewedCase => {
    const params = { ...address, document };
    return {
      caseId: `${address.id} ${address.index} ${document}`,
      name,
      brandIdentifier: after.production?.brandIdentifier ?? brandIdentifier,
      original: before,
      draft: after,
      readPage: (side, page) =>
        apiBlob("GET /checks/:id/trials/:index/documents/:document/:side/:page", {
          params: { ...params, page, side: side === "original" ? "before" : "after" },
        }),
      readDiff:
        before.pages.length > 0 && after.pages.length > 0
          ? (signal) => api("GET /checks/:id/trials/:index/documents/:document/diff", { params, signal })
          : null,
    };
  });
  return cases.filter((one) => pageCountOf(one) > 0);
}

interface TrialPagesProps {
  address: TrialAddress;
  /** The pages that have to be looked at. Without any, it opens at the first that has changed. */
  pages?: readonly number[] | undefined;
  /** Called once those pages and their marks are on screen, or it is clear that they cannot be shown. */
  onSeen?: () => void;
}

/** A case's or request's documents and mail, before and after. */
export function TrialPages({ address, pages = [], onSeen }: TrialPagesProps): ReactNode {
  const t = useTexts(texts);
  const nameOf = useTrialName();
  const query = useTrial(address);
  const cases = query.data ? viewDocuments(address, query.data) : [];
  const hasNothingMore = query.isError || (query.isSuccess && cases.length === 0);
  const seen = useEffectEvent(() => onSeen?.());
  useEffect(() => {
    if (hasNothingMore) seen();
  }, [hasNothingMore]);
  useReport(`trial ${address.index}`, { hasGap: query.isError });
  return (
    <Loaded query={query}>
      {(trial) => (
        <div className="item-change">
          <p className="detail">{nameOf(trial)}</p>
          {cases.length > 0 && <Pages cases={cases} pages={pages} onSeen={onSeen} />}
          {trial.mail && <Mails before={trial.mail.before} after={trial.mail.after} />}
          {cases.length === 0 && !trial.mail && <p className="muted">{t.noPages}</p>}
        </div>
      )}
    </Loaded>
  );
}

function Pages({
  cases,
  pages,
  onSeen,
}: {
  cases: ViewedCase[];
  pages: readonly number[];
  onSeen: TrialPagesProps["onSeen"];
}): ReactNode {
  const t = useTexts(texts);
  const comparison = {
    fingerprint: cases.map(({ caseId }) => caseId).join(),
    cases: cases.map((one) => ({ caseId: one.caseId, pageCount: pageCountOf(one) })),
  };
  const [evidence, report] = useReducer(reduceEvidence, noEvidence(comparison));
  const [chosen, setPosition] = useState<MarkPosition>();
  const diffs = useDiffs(cases, evidence);
  const wanted = pages.length > 0 ? pages : [diffs[0]?.data?.changedPages[0]?.page ?? 1];
  const unseen = wanted.filter((page) => !pagesSeen(evidence, cases[0]?.caseId ?? "").has(page));
  const hasGap = evidence.failure !== null || diffs.some(({ isError }) => isError);
  const isSeen = hasGap || (unseen.length === 0 && diffs[0]?.isSuccess === true);
  const seen = useEffectEvent(() => onSeen?.());
  useEffect(() => {
    if (isSeen) seen();
  }, [isSeen]);
  useReport(`pages ${comparison.fingerprint}`, { hasGap });
  return (
    <Desk
      cases={cases}
      diffs={diffs}
      position={chosen ?? { caseIndex: 0, page: wanted[0] ?? 1 }}
      onMove={setPosition}
      evidence={evidence}
      report={report}
      tools={() =>
        onSeen && pages.length > 1 && unseen.length > 0 && <p className="detail">{t.lookAt(unseen.join(", "))}</p>
      }
    />
  );
}
