import { type ReactNode, useState } from "react";
import type { DistinctChange, OutlierGroup, ShownEdit } from "../../../../../shared/contracts/app/change-sets.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { Check, Loaded, SelectField, ServerWords } from "../../../ui/index.ts";
import { WordingList } from "../comparison/change-list.tsx";
import { changedWords } from "../comparison/changed-words.ts";
import { usePartName } from "../comparison/part-name.ts";
import { texts as comparisonTexts } from "../comparison/texts.ts";
import { texts } from "./texts.ts";
import { type TrialAddress, TrialPages, useTrial } from "./trial-pages.tsx";

/** Only one card has its pages open, since the viewer's keys belong to one viewer. */
export interface CardState {
  checkId: string;
  isOpen: boolean;
  /** This is null once the pages are gone. */
  onOpen: (() => void) | null;
  confirmation?: { isConfirmed: boolean; onChange: (isConfirmed: boolean) => void } | undefined;
}

interface CardProps extends CardState {
  title: string;
  badge: ReactNode;
  children: ReactNode;
  /** Without pages, the words alone are confirmed. */
  pages: ((onSeen: () => void) => ReactNode) | null;
}

function Card({ title, badge, children, pages, isOpen, onOpen, confirmation }: CardProps): ReactNode {
  const t = useTexts(texts);
  const [isSeen, setSeen] = useState(pages === null);
  return (
    <section className="card set-card" aria-label={title} data-confirmed={confirmation?.isConfirmed}>
      <div className="set-card-head">
        <h3>
          {title} {badge}
        </h3>
        {pages && onOpen && !isOpen && (
          <button type="button" className="button" aria-label={`${t.show}: ${title}`} onClick={onOpen}>
            {t.show}
          </button>
        )}
      </div>
      {children}
      {isOpen && onOpen && pages?.(() => setSeen(true))}
      {confirmation && (
        <Check checked={confirmation.isConfirmed} disabled={!isSeen} onChange={confirmation.onChange}>
          {t.confirm}
        </Check>
      )}
    </section>
  );
}

function BeforeAndAfter({ before, after }: Pick<ShownEdit, "before" | "after">): ReactNode {
  const t = useTexts(comparisonTexts);
  const words = changedWords(before ?? "", after ?? "");
  return (
    <>
      {before !== null && <WordingList label={t.before} mark="del" passages={words.before} />}
      {after !== null && <WordingList label={t.after} mark="ins" passages={words.after} />}
    </>
  );
}

function Edits({ edits }: { edits: ShownEdit[] }): ReactNode {
  const t = useTexts(texts);
  const partName = usePartName();
  // The spellings of one replaced text stand above its new text, which they share.
  return edits.map(({ kind, place, before, after }, index) => (
    <div key={JSON.stringify([kind, place, before, after])}>
      {(kind !== "text" || place !== null) && (
        <p className="change-place">
          {[t.edits[kind], place?.includes("/") ? partName(place) : place].filter(Boolean).join(" · ")}
        </p>
      )}
      <BeforeAndAfter
        before={before}
        after={place === null && index < edits.length - 1 && kind === "text" ? null : after}
      />
    </div>
  ));
}

interface ChangeCardProps extends CardState {
  change: DistinctChange;
  number: number;
  itemNames: string[];
}

export function ChangeCard({ change, number, itemNames, ...state }: ChangeCardProps): ReactNode {
  const t = useTexts(texts);
  const { edits, editCount, shownIn } = change;
  const pages: CardProps["pages"] =
    shownIn &&
    ((onSeen) => (
      <TrialPages address={{ id: state.checkId, index: shownIn.trial }} pages={shownIn.pages} onSeen={onSeen} />
    ));
  return (
    <Card
      {...state}
      title={t.change(number)}
      badge={<span className="badge">{t.inItems(itemNames.length)}</span>}
      pages={pages}
    >
      <div>
        <Edits edits={edits} />
      </div>
      {editCount > edits.length && <p className="detail">{t.moreEdits(editCount - edits.length)}</p>}
      <p className="detail">{itemNames.join(" · ")}</p>
      {!shownIn && <p className="muted">{t.notShown}</p>}
    </Card>
  );
}

function Findings({ address, kind }: { address: TrialAddress; kind: OutlierGroup["kind"] }): ReactNode {
  const t = useTexts(texts);
  return (
    <Loaded query={useTrial(address)}>
      {({ findings }) =>
        findings
          .filter((finding) => finding.kind === kind)
          .map(({ before, after, said }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two findings can read the same, and the list never changes.
            <div key={index}>
              {before === null && after === null && <p className="muted">{t.erased}</p>}
              {said ? <ServerWords message={said} /> : <BeforeAndAfter before={before || null} after={after || null} />}
            </div>
          ))
      }
    </Loaded>
  );
}

export function OutlierCard({ group, ...state }: CardState & { group: OutlierGroup }): ReactNode {
  const t = useTexts(texts);
  const { dateTime } = useFormats();
  const { kind, source, template, brandIdentifier, activeFrom, count, trials } = group;
  const from = activeFrom ? `, ${t.from(dateTime(activeFrom))}` : "";
  const [index, setIndex] = useState(trials[0] ?? 0);
  const address = { id: state.checkId, index };
  const badge = (
    <span className="badge" data-tone={["amount", "code", "failed"].includes(kind) ? "danger" : "warning"}>
      {t.groupSize(count, source === "replay")}
    </span>
  );
  return (
    <Card
      {...state}
      title={`${t.kinds[kind]}: ${template}, ${t.brand(brandIdentifier)}${from}`}
      badge={badge}
      pages={(onSeen) => <TrialPages key={index} address={address} onSeen={onSeen} />}
    >
      {state.onOpen && <Findings address={address} kind={kind} />}
      {state.isOpen && trials.length > 1 && (
        <SelectField label={t.example} value={index} onChange={({ target }) => setIndex(Number(target.value))}>
          {trials.map((trial, at) => (
            <option key={trial} value={trial}>
              {at + 1}
            </option>
          ))}
        </SelectField>
      )}
    </Card>
  );
}
