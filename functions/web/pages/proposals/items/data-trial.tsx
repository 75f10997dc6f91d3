import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import type { TriedData, Verdict } from "../../../../../shared/contracts/app/item-reviews.ts";
import { inEnglish, say } from "../../../../../shared/contracts/said.ts";
import { api } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Loaded, ServerWords } from "../../../ui/index.ts";
import { texts as configurationTexts } from "../../configuration/texts.ts";
import { useReport } from "./review-state.ts";
import { texts } from "./texts.ts";
import type { TrialProps } from "./trial.tsx";

const tones = { idle: "neutral", mapped: "accent", passed: "success", refused: "warning", failed: "danger" } as const;

const differs = ({ before, after, differenceCount }: TriedData): boolean =>
  before.outcome !== after.outcome ||
  inEnglish(before.message ?? "") !== inEnglish(after.message ?? "") ||
  differenceCount > 0;

/** What a mapping or validator does with each set of test data, those that fare differently first. */
export function DataTrialView({ item, change }: TrialProps): ReactNode {
  const t = useTexts(texts);
  const query = useQuery({
    queryKey: ["data trial", item],
    queryFn: ({ signal }) => api("GET /proposals/:id/items/:index/data", { params: item, signal }),
    staleTime: Infinity,
  });
  const errors = (query.data?.cases ?? [])
    .filter(({ before, after }) => after.outcome === "failed" && before.outcome !== "failed")
    .map(({ name, after }) => say("about", { subject: name, problem: after.message ?? "" }));
  useReport(`${item.index} data`, { isLoading: query.isPending, hasGap: query.isError, errors });
  return (
    <>
      <h2>{t.trials.data}</h2>
      <Loaded query={query}>
        {({ template, cases, hasMore }) =>
          cases.length === 0 ? (
            <p className="muted">{t.noTestData}</p>
          ) : (
            <>
              {template && <p>{t.requestedAs(template)}</p>}
              <div className="rows">
                {[...cases.filter(differs), ...cases.filter((one) => !differs(one))].map((one) => (
                  <Tried key={one.name} tried={one} isMapping={change.type.name === "data_mappings"} />
                ))}
              </div>
              {hasMore && <p className="muted">{t.moreTestData(cases.length)}</p>}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Tried({ tried, isMapping }: { tried: TriedData; isMapping: boolean }): ReactNode {
  const t = useTexts(texts);
  const sides = useTexts(configurationTexts);
  const { name, before, after, skipsMappings, differences, differenceCount } = tried;
  const isComparable = isMapping && before.outcome !== "failed" && after.outcome !== "failed";
  return (
    <section className="fact" aria-label={name}>
      <h3>{name}</h3>
      <div className="stack tight">
        <div className="two-sides">
          <VerdictView label={sides.before} verdict={before} />
          <VerdictView label={sides.after} verdict={after} />
        </div>
        {isComparable && differenceCount === 0 && (
          <p className="detail">{skipsMappings ? t.skipsMappings : t.sameData}</p>
        )}
        {differences.length > 0 && (
          <dl className="values">
            {differences.map(({ path, before, after }) => (
              <Fragment key={path}>
                <dt>{path}</dt>
                <dd>
                  <del>{before ?? t.absent}</del> → <ins>{after ?? t.absent}</ins>
                </dd>
              </Fragment>
            ))}
          </dl>
        )}
        {differenceCount > differences.length && (
          <p className="detail">{t.moreValues(differenceCount - differences.length)}</p>
        )}
      </div>
    </section>
  );
}

export function VerdictView({ label, verdict: { outcome, message } }: { label: string; verdict: Verdict }): ReactNode {
  const t = useTexts(texts);
  return (
    <div>
      <p className="detail">{label}</p>
      <span className="badge" data-tone={tones[outcome]}>
        {t.verdicts[outcome]}
      </span>
      {message && <ServerWords className="fact-text" message={message} />}
    </div>
  );
}
