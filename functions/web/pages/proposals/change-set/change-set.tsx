import { type ReactNode, useState } from "react";
import type { ChangeSetItem, ChangeSetReview } from "../../../../../shared/contracts/app/change-sets.ts";
import { useFormats, useLanguage, useTexts } from "../../../language/index.ts";
import { Notice } from "../../../ui/index.ts";
import { Notices } from "../../configuration/notices.tsx";
import { ScheduledEffects } from "../../configuration/scheduled-versions.tsx";
import { ItemPlace } from "../items/item-place.tsx";
import { ItemsReview } from "../items/items-review.tsx";
import type { Readiness, ReviewViewProps } from "../review-view.ts";
import { type CardState, ChangeCard, OutlierCard } from "./cards.tsx";
import { OtherPages } from "./other-pages.tsx";
import { ProposalReplay } from "./replay.tsx";
import { texts } from "./texts.ts";

/** What is open: a change or outlier by its `caseId`, the other pages, or an item by its index. */
type Opened = string | number | null;
const otherPages = "other pages";

/** An item opens below the list, which can be long. */
function reveal(end: HTMLElement | null): void {
  end?.previousElementSibling?.scrollIntoView({ block: "start" });
}

/** Each distinct change once, then every outlier. The reviewer confirms those, and can open anything else. */
export function ChangeSetView({ proposal, review, decisionBar }: ReviewViewProps<ChangeSetReview>): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const { checkId, items, distinctChanges, outliers } = review;
  const { caseIds = [], comparisonFingerprint = "" } = proposal;
  const isPending = proposal.status === "pending";
  const [opened, setOpened] = useState<Opened>(caseIds[0] ?? null);
  const [confirmed, setConfirmed] = useState<readonly string[]>([]);

  function stateOf(caseId: string): CardState {
    function onChange(isConfirmed: boolean): void {
      const all = [...confirmed.filter((one) => one !== caseId), ...(isConfirmed ? [caseId] : [])];
      setConfirmed(all);
      if (isConfirmed) setOpened(caseIds.find((one) => !all.includes(one)) ?? null);
    }
    if (!isPending) return { checkId, isOpen: false, onOpen: null };
    const confirmation = { isConfirmed: confirmed.includes(caseId), onChange };
    return { checkId, isOpen: opened === caseId, onOpen: () => setOpened(caseId), confirmation };
  }

  function readinessOf(loaded: Readiness): Readiness {
    if (confirmed.length < caseIds.length)
      return { ...loaded, approval: null, hint: t.progress(confirmed.length, caseIds.length) };
    return { ...loaded, approval: loaded.approval && { comparisonFingerprint, confirmedCaseIds: [...confirmed] } };
  }

  function nameOf({ label, identifier, brandIdentifier, subTenant }: ChangeSetItem): string {
    const place = [brandIdentifier !== "default" && brandIdentifier, subTenant].filter(Boolean).join(", ");
    return `${label[language]} ${identifier}${place && ` (${place})`}`;
  }

  return (
    <ItemsReview
      proposal={proposal}
      decisionBar={(loaded) => decisionBar(readinessOf(loaded))}
      hint={t.ready(items.length)}
      choose={({ index }) => index === opened}
      footer={typeof opened === "number" && <div key={opened} ref={reveal} />}
    >
      <Overview summary={proposal.summary} review={review} />
      {isPending && <ProposalReplay id={proposal.id} />}
      <section className="stack tight" aria-label={t.changes}>
        <h2>{t.changes}</h2>
        {distinctChanges.map((change, index) => (
          <ChangeCard
            key={change.caseId}
            change={change}
            number={index + 1}
            itemNames={items.filter((_, at) => change.items.includes(at)).map(nameOf)}
            {...stateOf(change.caseId)}
          />
        ))}
      </section>
      <section className="stack tight" aria-label={t.outliers}>
        <h2>{t.outliers}</h2>
        {outliers.length === 0 && <p className="muted">{t.noOutliers}</p>}
        {outliers.map((group) => (
          <OutlierCard key={group.caseId} group={group} {...stateOf(group.caseId)} />
        ))}
      </section>
      {isPending && !proposal.firstApproval && review.cases.total > 0 && (
        <OtherPages checkId={checkId} isOpen={opened === otherPages} onOpen={() => setOpened(otherPages)} />
      )}
      <ItemList items={items} opened={opened} onOpen={setOpened} />
    </ItemsReview>
  );
}

function Overview({ summary, review }: { summary: string; review: ChangeSetReview }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { items, activeFrom, cases, replay, leftovers, outliers } = review;
  return (
    <>
      <p className="brief-summary">{summary}</p>
      <dl className="card facts">
        <dt>{t.items}</dt>
        <dd>
          {t.atOnce(items.length)}, {activeFrom ? t.from(formats.dateTime(activeFrom)) : t.onApproval}.
        </dd>
        <dt>{t.cases}</dt>
        <dd>{cases.total > 0 ? t.counts(cases) : t.noCases}</dd>
        <dt>{t.replay}</dt>
        <dd>{replay?.total ? t.counts(replay) : t.notReplayed}</dd>
      </dl>
      {outliers.some(({ kind }) => kind === "amount") && <Notice tone="danger" title={t.amountsChanged} />}
      {outliers.some(({ kind }) => kind === "code") && <Notice tone="danger" title={t.codesChanged} />}
      {leftovers.length > 0 && (
        <Notice tone="warning" title={t.leftovers}>
          <p>{t.leftoversText(leftovers.join(", "))}</p>
        </Notice>
      )}
    </>
  );
}

function ItemList({
  items,
  opened,
  onOpen,
}: {
  items: ChangeSetItem[];
  opened: Opened;
  onOpen: (index: number) => void;
}): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const formats = useFormats();
  return (
    <section className="stack tight">
      <h2>{t.items}</h2>
      <ul className="rows" aria-label={t.items}>
        {items.map(
          ({ label, identifier, brandIdentifier, subTenant, action, activeFrom, scheduled, notices }, index) => (
            <li className="set-item" key={JSON.stringify([label.en, identifier, brandIdentifier, subTenant])}>
              <span>
                {label[language]} <strong>{identifier}</strong>{" "}
                <ItemPlace brandIdentifier={brandIdentifier} subTenant={subTenant} />
              </span>
              <span className="badge">
                {[t.actions[action], activeFrom && t.from(formats.dateTime(activeFrom))].filter(Boolean).join(", ")}
              </span>
              <button
                type="button"
                className="button quiet"
                aria-label={`${t.inFull}: ${identifier}`}
                disabled={opened === index}
                onClick={() => onOpen(index)}
              >
                {t.inFull}
              </button>
              <div className="stack tight">
                <Notices notices={notices} />
                <ScheduledEffects effects={scheduled} />
              </div>
            </li>
          ),
        )}
      </ul>
    </section>
  );
}
