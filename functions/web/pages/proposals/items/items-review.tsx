import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ItemChange } from "../../../../../shared/contracts/app/item-reviews.ts";
import type { ProposalView } from "../../../../../shared/contracts/app/proposals.ts";
import { inEnglish } from "../../../../../shared/contracts/said.ts";
import { api } from "../../../api/index.ts";
import { useLanguage, useTexts } from "../../../language/index.ts";
import { Loaded, Notice, ServerWords } from "../../../ui/index.ts";
import type { Readiness, ReviewViewProps } from "../review-view.ts";
import { DataTrialView } from "./data-trial.tsx";
import { FieldChanges } from "./field-changes.tsx";
import { ItemPlace } from "./item-place.tsx";
import { MailTrialView } from "./mail-trial.tsx";
import { PageTrialView } from "./page-trial.tsx";
import { ReportContext, useReport, useReviewState } from "./review-state.ts";
import { texts } from "./texts.ts";
import { WordingChanges } from "./wording-changes.tsx";

const trialViews = { pages: PageTrialView, mail: MailTrialView, data: DataTrialView };

interface ItemsReviewProps extends Pick<ReviewViewProps<never>, "proposal" | "decisionBar"> {
  /** What approving will do. */
  hint: string;
  /** For a proposal of many items: which of them to show in full. Each then has a heading. */
  choose?: (change: ItemChange) => boolean;
  /** What the kind says of the proposal as a whole. */
  children: ReactNode;
  /** Content to show below the items. */
  footer?: ReactNode;
}

/** The review of any proposal that changes configuration items. */
export function ItemsReview({ proposal, decisionBar, hint, choose, children, footer }: ItemsReviewProps): ReactNode {
  const t = useTexts(texts);
  const { isLoading, errors, gaps, report } = useReviewState();
  const readiness: Readiness = isLoading ? { approval: null, hint: t.waiting } : { approval: {}, hint };
  return (
    <ReportContext value={report}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="items-review" aria-label={proposal.subject} tabIndex={0}>
        {errors.length > 0 && proposal.status === "pending" && (
          <Notice tone="danger" title={t.errors}>
            <ul>
              {errors.map((error) => (
                <li key={inEnglish(error)}>
                  <ServerWords message={error} />
                </li>
              ))}
            </ul>
          </Notice>
        )}
        {children}
        <ReviewedItems proposal={proposal} choose={choose} />
        {footer}
      </section>
      {decisionBar({ ...readiness, errors: errors.map(inEnglish), gaps })}
    </ReportContext>
  );
}

type Reviewed = Pick<ProposalView, "id" | "createdAt" | "status">;

export function ReviewedItems({
  proposal,
  choose,
}: { proposal: Reviewed } & Pick<ItemsReviewProps, "choose">): ReactNode {
  const { id } = proposal;
  const query = useQuery({
    queryKey: ["items", id],
    queryFn: () => api("GET /proposals/:id/items", { params: { id } }),
    gcTime: 0,
  });
  // One trial is open at a time, because each renders documents and the viewer's keys belong to one viewer.
  const [openIndex, setOpenIndex] = useState<number>();
  const chosen = query.data?.filter(choose ?? (() => true)) ?? [];
  const changes = chosen.toSorted((a, b) => Number(b.before !== null) - Number(a.before !== null));
  const first = changes.find(({ wordFile, trial }) => wordFile && trial) ?? changes.find(({ trial }) => trial);
  useReport("items", { isLoading: !query.data });
  return (
    <Loaded query={query}>
      {() =>
        changes.map((change) => (
          <Item
            key={change.index}
            proposal={proposal}
            change={change}
            hasHeading={choose !== undefined}
            isOpen={change.index === (openIndex ?? first?.index)}
            onOpen={() => setOpenIndex(change.index)}
          />
        ))
      }
    </Loaded>
  );
}

interface ItemProps {
  proposal: Reviewed;
  change: ItemChange;
  hasHeading: boolean;
  isOpen: boolean;
  onOpen: () => void;
}

function Item({ proposal, change, hasHeading, isOpen, onOpen }: ItemProps): ReactNode {
  const item = { id: proposal.id, index: change.index };
  const t = useTexts(texts);
  const language = useLanguage();
  const { type, before, after, isOverride, wordFile, trial } = change;
  const { identifier = "", brandIdentifier = null, subTenant = null } = after ?? before ?? {};
  const name = `${type.label.one[language]} ${identifier}`;
  const Trial = trial && trialViews[trial];
  return (
    <div className="item-change">
      {hasHeading && (
        <h2>
          {name} <ItemPlace brandIdentifier={type.branded ? brandIdentifier : null} subTenant={subTenant} />
        </h2>
      )}
      {isOverride && before && (
        <Notice
          tone="neutral"
          title={t.overrides(t.place(type.branded ? before.brandIdentifier : null, before.subTenant))}
        />
      )}
      {wordFile && <WordingChanges item={item} />}
      <FieldChanges item={item} change={change} proposedAt={proposal.createdAt} />
      {Trial && proposal.status === "pending" && (
        <section className="stack tight" aria-label={t.trials[trial]}>
          {isOpen ? (
            <Trial item={item} change={change} name={identifier} />
          ) : (
            <div className="actions">
              <button type="button" className="button" aria-label={`${t.show[trial]}: ${name}`} onClick={onOpen}>
                {t.show[trial]}
              </button>
            </div>
          )}
        </section>
      )}
    </div>
  );
}
