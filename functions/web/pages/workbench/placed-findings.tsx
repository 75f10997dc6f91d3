import type { ReactNode } from "react";
import type { Finding } from "../../../../shared/contracts/findings.ts";
import { useFindingTitle, usePlaceText, useTexts } from "../../language/index.ts";
import { ServerWords } from "../../ui/index.ts";
import { changeTexts } from "../proposals/comparison/change-texts.ts";

const tones = { error: "danger", warning: "warning", info: "neutral" } as const;

export const isBrokenTag = ({ code }: Finding): boolean => code === "BROKEN_TAG";

interface PlacedFindingsProps {
  findings: Finding[];
  /** What is offered for a finding that has a passage. */
  actionFor?: (finding: Finding) => ReactNode;
}

/** Each finding says in which paragraph it lies and quotes it, so that Word's search leads there. */
export function PlacedFindings({ findings, actionFor }: PlacedFindingsProps): ReactNode {
  const { severities } = useTexts(changeTexts);
  const titleOf = useFindingTitle();
  const inWords = usePlaceText();
  return (
    <ul className="placed-findings">
      {findings.map((finding) => {
        const { severity, code, message, place, quote, passage } = finding;
        return (
          <li key={`${place} ${message}`} data-tone={tones[severity]}>
            <strong>{titleOf(code) ?? severities[severity]}</strong>
            {place && <p>{inWords(finding)}</p>}
            {quote && <blockquote>{quote}</blockquote>}
            <ServerWords className="detail" message={finding} />
            {passage && actionFor?.(finding)}
          </li>
        );
      })}
    </ul>
  );
}
