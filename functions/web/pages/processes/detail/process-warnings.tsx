import type { ReactNode } from "react";
import type { Warning } from "../../../../../shared/contracts/documents.ts";
import { faultsFirst, isFault } from "../../../../../shared/contracts/warnings.ts";
import { useFindingTitle, useTexts } from "../../../language/index.ts";
import { ServerWords } from "../../../ui/index.ts";
import { texts } from "./texts.ts";

export function ProcessWarnings({ warnings }: { warnings: Warning[] }): ReactNode {
  const t = useTexts(texts);
  const titleOf = useFindingTitle();
  const distinct = new Map(faultsFirst(warnings).map((warning) => [warning.message, warning]));
  return (
    <ul className="rows">
      {[...distinct.values()].map((warning) => (
        <li key={warning.message} className="log-entry">
          <p className="actions">
            <span className="badge" data-tone={isFault(warning) ? "warning" : undefined}>
              {t.severities[warning.severity]}
            </span>
            <strong>{titleOf(warning.code)}</strong>
          </p>
          <ServerWords message={warning} />
        </li>
      ))}
    </ul>
  );
}
