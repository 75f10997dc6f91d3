import { useQueryClient } from "@tanstack/react-query";
import { type Dispatch, type ReactNode, useId, useRef, useState } from "react";
import { useTexts } from "../../../language/index.ts";
import { ErrorNotice, Notice } from "../../../ui/index.ts";
import { CaseSwitcher } from "./case-switcher.tsx";
import { ChangeBar } from "./change-bar.tsx";
import { EnlargedPage } from "./enlarged-page.tsx";
import { type Evidence, type EvidenceEvent, pagesSeen } from "./evidence.ts";
import { distance, type MarkPosition, marksOf } from "./marks.ts";
import { pageImageQuery } from "./page-images.ts";
import { Pager } from "./pager.tsx";
import type { OpenPage } from "./sheet.tsx";
import { Spread } from "./spread.tsx";
import { pageCountOf, type ReviewedCase, sidesOf, type View, type ViewedCase } from "./test-case.ts";
import { texts } from "./texts.ts";
import type { Checks } from "./use-checks.ts";

interface DeskProps {
  cases: readonly ViewedCase[];
  diffs: Checks["diffs"];
  overlayName?: string | undefined;
  position: MarkPosition;
  onMove: (position: MarkPosition) => void;
  evidence: Evidence;
  report: Dispatch<EvidenceEvent>;
  /** Controls beside the open case's name. */
  tools: (testCase: ViewedCase) => ReactNode;
  /** Stands beside the pager. `onNextCase` opens the first case that is not confirmed. */
  confirmation?: (testCase: ViewedCase, onNextCase: (() => void) | null) => ReactNode;
}

/** Where the pages are looked at, one page of one case at a time. */
export function Desk({
  cases,
  diffs,
  overlayName,
  position,
  onMove,
  evidence,
  report,
  tools,
  confirmation,
}: DeskProps): ReactNode {
  const t = useTexts(texts);
  const client = useQueryClient();
  const visit = useId();
  const desk = useRef<HTMLElement>(null);
  const [marked, setMarked] = useState(true);
  const [overlay, setOverlay] = useState(overlayName !== undefined);
  const [enlarged, setEnlarged] = useState<View | null>(null);
  const { caseIndex, page } = position;
  const { round, failure } = evidence;
  const address = { edition: `${visit} ${round}`, caseIndex, page, overlay };

  const testCase = cases[caseIndex];
  if (!testCase) throw new Error("The comparison has no test case.");
  const { caseId } = testCase;

  const marks = marksOf(diffs.map(({ data }) => data));
  const inCase = marks.filter((mark) => mark.caseIndex === caseIndex);
  const regions = inCase.flatMap((mark) =>
    marked && mark.page === page && mark.region ? { ...mark.region, isCurrent: distance(mark, position) === 0 } : [],
  );

  const open: OpenPage = {
    testCase,
    address,
    regions,
    onFailed: (error) => {
      setEnlarged(null);
      report({ type: "loadFailed", round, failure: { of: "page", error } });
    },
  };

  function goTo(next: MarkPosition): void {
    onMove(next);
    // Where the three views lie below each other, the new page starts at the first.
    if (desk.current && desk.current.getBoundingClientRect().top < 0) desk.current.scrollIntoView();
  }

  function openCase(next: ReviewedCase): void {
    goTo({ caseIndex: cases.findIndex(({ caseId }) => caseId === next.caseId), page: 1 });
    // "Next test case" disappears with the click, and would take the focus with it.
    desk.current?.focus({ preventScroll: true });
  }

  const pageLoaded = (): void => {
    report({ type: "pageSeen", round, caseId, page });
    // Fetched ahead, but not seen: should this fail, opening the page asks again.
    const next = page < pageCountOf(testCase) ? { caseIndex, page: page + 1 } : { caseIndex: caseIndex + 1, page: 1 };
    const nextCase = cases[next.caseIndex];
    if (!nextCase) return;
    for (const side of sidesOf(nextCase, next.page)) {
      void client.prefetchQuery(pageImageQuery(nextCase, { ...address, ...next }, side));
    }
  };

  const unconfirmed = cases.find((other) => !evidence.confirmedCaseIds.has(other.caseId));
  const pager = (
    <Pager
      testCase={testCase}
      page={page}
      seen={pagesSeen(evidence, caseId)}
      changed={new Set(inCase.map((mark) => mark.page))}
      onTurn={(to) => goTo({ caseIndex, page: to })}
    />
  );

  const changeBar = (
    <ChangeBar diffs={diffs} marks={marks} position={position} marked={marked} onMark={setMarked} onJump={onMove} />
  );

  return (
    <section className="desk" aria-label={t.comparison} ref={desk} tabIndex={-1}>
      <div className="desk-bar">
        <CaseSwitcher cases={cases} current={testCase} evidence={evidence} onChange={openCase} />
        <p className="detail case-facts">
          {t.brand}: {testCase.brandIdentifier} ·{" "}
          {t.pageCounts(testCase.original.pages.length, testCase.draft.pages.length)}
        </p>
        {overlayName !== undefined && (
          <label className="check">
            <input type="checkbox" checked={overlay} onChange={(event) => setOverlay(event.target.checked)} />
            {t.overlay(overlayName)}
          </label>
        )}
        {tools(testCase)}
      </div>
      {changeBar}
      {evidence.comparisonChanged && <Notice tone="warning" title={t.comparisonChanged} />}
      <div className="desk-top">
        {failure ? (
          <ErrorNotice
            error={failure.error}
            title={t.loadFailed[failure.of]}
            onRetry={() => report({ type: "retried" })}
          >
            {confirmation && <p>{t.evidenceWiped}</p>}
          </ErrorNotice>
        ) : (
          <Spread key={Object.values(address).join()} open={open} onLoaded={pageLoaded} onEnlarge={setEnlarged} />
        )}
      </div>
      <div className="desk-bar desk-foot">
        {pager}
        {confirmation?.(testCase, unconfirmed ? () => openCase(unconfirmed) : null)}
      </div>
      {enlarged && !failure && (
        <EnlargedPage open={open} view={enlarged} pager={pager} changeBar={changeBar} onChange={setEnlarged} />
      )}
    </section>
  );
}
