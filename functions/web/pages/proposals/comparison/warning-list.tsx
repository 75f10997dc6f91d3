import type { ReactNode } from "react";
import type { Warning } from "../../../../../shared/contracts/documents.ts";
import type { Finding } from "../../../../../shared/contracts/findings.ts";
import { useFindingTitle, useTexts } from "../../../language/index.ts";
import { ServerWords } from "../../../ui/index.ts";
import type { ReviewedCase, SheetSide } from "./test-case.ts";
import { texts } from "./texts.ts";

type Occurrence = SheetSide | "both";
const order: readonly Occurrence[] = ["draft", "both", "original"];

interface CaseWarning extends Warning {
  occurrence: Occurrence;
  caseNames: string[];
}

/** Each distinct warning once, with the cases it arose in. Those that the draft brings in come first. */
function warningsOf(cases: readonly ReviewedCase[]): CaseWarning[] {
  const warnings = new Map<string, CaseWarning>();
  for (const { name, original, draft } of cases) {
    const before = new Set(original.warnings.map(({ message }) => message));
    const after = new Set(draft.warnings.map(({ message }) => message));
    const distinct = new Map([...draft.warnings, ...original.warnings].map((warning) => [warning.message, warning]));
    for (const [message, warning] of distinct) {
      let occurrence: Occurrence = "both";
      if (!before.has(message)) occurrence = "draft";
      if (!after.has(message)) occurrence = "original";
      const key = `${occurrence} ${message}`;
      warnings.set(key, { ...warning, occurrence, caseNames: [...(warnings.get(key)?.caseNames ?? []), name] });
    }
  }
  return [...warnings.values()].sort((a, b) => order.indexOf(a.occurrence) - order.indexOf(b.occurrence));
}

/** Leaves out a warning of the draft that a finding has already told. */
export function WarningList({
  cases,
  findings,
}: {
  cases: readonly ReviewedCase[];
  findings: readonly Finding[];
}): ReactNode {
  const t = useTexts(texts);
  const titleOf = useFindingTitle();
  const warnings = warningsOf(cases).filter(
    ({ message, occurrence }) =>
      occurrence === "original" || !findings.some((finding) => finding.message.startsWith(message)),
  );
  if (warnings.length === 0) return null;
  return (
    <section className="stack tight">
      <h2>
        {t.warnings}{" "}
        <span className="badge" data-tone="warning">
          {warnings.length}
        </span>
      </h2>
      <ul className="stack tight">
        {warnings.map(({ occurrence, caseNames, ...warning }) => (
          <li
            key={`${occurrence} ${warning.message}`}
            className="warning"
            data-tone={occurrence === "draft" ? "warning" : "neutral"}
          >
            <strong>{t.occurrences[occurrence]}</strong> · {caseNames.join(", ")}
            <p>{titleOf(warning.code)}</p>
            <ServerWords message={warning} />
          </li>
        ))}
      </ul>
    </section>
  );
}
