import { Ban, RefreshCw, Send } from "lucide-react";
import type { ReactNode } from "react";
import type { ProcessActionReview } from "../../../../../shared/contracts/app/processes.ts";
import { useTexts } from "../../../language/index.ts";
import { CopyBlock, Notice } from "../../../ui/index.ts";
import { queryOf } from "../list/search.ts";
import { Facts } from "../parts/facts.tsx";
import { ProcessLink } from "../parts/process-link.tsx";
import { StateBadges } from "../parts/state-badges.tsx";
import { terms } from "../parts/texts.ts";
import { takesResolutionMode } from "./options.ts";
import { texts } from "./texts.ts";

type Item = ProcessActionReview["items"][number];

/** Up to this many processes of a group get a line each. More stand side by side, as ids. */
const mostLines = 8;

/** Those alike in state and template, so that 500 are a few headings. What may arrive twice comes first. */
function groupsOf(items: Item[]): { key: string; first: Item; members: Item[] }[] {
  const groups = new Map<string, { key: string; first: Item; members: Item[] }>();
  for (const item of items.toSorted((a, b) => a.id - b.id)) {
    const key = JSON.stringify([item.outcomeUnknown, item.state, item.retrying, item.failureCategory, item.template]);
    const group = groups.get(key) ?? { key, first: item, members: [] };
    group.members.push(item);
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => Number(b.first.outcomeUnknown) - Number(a.first.outcomeUnknown));
}

/** Shows everything that an action would do. An operator confirms the same view as the reviewer of a proposal. */
export function ActionReview({ review }: { review: ProcessActionReview }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const { action, processType, reason, filters, inherited, optionsText, items, alsoEnds } = review;
  const unknown = items.filter(({ outcomeUnknown }) => outcomeUnknown).length;
  const counted = ({ length }: Item[]): string => words.counted(length, words.types[processType]);
  const foundBy = [...queryOf(filters ?? {})].map(([name, value]) => `${name}: ${value}`).join(", ");

  return (
    <>
      <Facts
        of={{
          [t.action]: (
            <>
              <strong>{t.actions[action].name}.</strong> {t.actions[action].effect}
            </>
          ),
          [t.count]: <strong>{counted(items)}</strong>,
          [t.reason]: reason === "webhook_failure" ? t.webhookFailure : reason,
          [words.configuration]: takesResolutionMode(action) && t.modes[review.resolutionMode],
          [t.filters]: filters && (foundBy ? <code>{foundBy}</code> : t.noFilters),
          [words.profile]: inherited?.profile,
          [t.skipValidation]: inherited && (inherited.skipValidation ? words.yes : words.no),
        }}
      />
      <ul className="consequences">
        <li>
          {review.mayRecompute ? <RefreshCw /> : <Ban />}
          {review.mayRecompute ? t.recomputes : t.recomputesNot}
        </li>
        <li>
          {review.mayDeliver ? <Send /> : <Ban />}
          {review.mayDeliver ? t.delivers : t.deliversNot}
        </li>
      </ul>
      {review.redirects.map(({ to, ids }) => (
        <Notice key={to} tone="warning" title={t.redirects(to)}>
          {ids.length < items.length && <p>{t.redirectsOnly(ids.join(", "))}</p>}
          <p>{t.redirectsText}</p>
        </Notice>
      ))}
      {unknown > 0 && review.mayDeliver && (
        <Notice tone="warning" title={t.unknownOutcomes(unknown)}>
          <p>{t.unknownOutcomesText}</p>
        </Notice>
      )}
      {action === "release" && review.withFaults > 0 && (
        <Notice tone="warning" title={t.withFaults(review.withFaults)}>
          <p>{t.withFaultsText}</p>
        </Notice>
      )}
      {review.inNoFile > 0 && (
        <Notice tone="warning" title={t.inNoFile(review.inNoFile)}>
          <p>{t.inNoFileText}</p>
        </Notice>
      )}
      {alsoEnds.length > 0 && (
        <Notice tone="warning" title={t.alsoEnds(alsoEnds.length)}>
          <ul>
            {alsoEnds.slice(0, mostLines).map(({ id, processType: type, template }) => (
              <li key={id}>
                <ProcessLink id={id} type={type} /> <span className="muted">{template}</span>
              </li>
            ))}
          </ul>
          {alsoEnds.length > mostLines && <p>{t.andMore(alsoEnds.length - mostLines)}</p>}
        </Notice>
      )}
      {review.moreRemain && (
        <Notice tone="neutral" title={t.moreRemain}>
          <p>{t.moreRemainText}</p>
        </Notice>
      )}
      {optionsText && (
        <div className="action-parameters">
          <CopyBlock label={t.parameters} text={optionsText} />
        </div>
      )}
      <div className="rows">
        {groupsOf(items).map(({ key, first, members }) => (
          <section key={key} className="action-group">
            <h3>
              <span>
                {counted(members)} <span className="muted">· {first.template}</span>
              </span>
              <StateBadges process={first} />
            </h3>
            <ul data-dense={members.length > mostLines}>
              {members.map(({ id, externalId }) => (
                <li key={id} title={externalId ?? undefined}>
                  {members.length > mostLines ? (
                    id
                  ) : (
                    <>
                      <ProcessLink id={id} type={processType} /> <span className="muted">{externalId}</span>
                    </>
                  )}
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
      <p className="detail">{t.asPrepared}</p>
    </>
  );
}
