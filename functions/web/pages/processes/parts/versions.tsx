import type { ReactNode } from "react";
import type { ResolvedVersion } from "../../../../../shared/contracts/app/processes.ts";
import { useLanguage, useTexts } from "../../../language/index.ts";
import { useTypes } from "../../configuration/queries.ts";
import { terms } from "./texts.ts";

export const storedVersions = (versions: ResolvedVersion[]): ResolvedVersion[] =>
  versions.filter(({ version }) => version !== null);

export function Versions({ versions }: { versions: ResolvedVersion[] }): ReactNode {
  const t = useTexts(terms);
  const language = useLanguage();
  const types = useTypes().data;
  return (
    <ul className="rows" aria-label={t.configuration}>
      {storedVersions(versions).map(({ type, identifier, id, version }) => (
        <li key={`${type} ${id}`} className="process-line">
          <span>
            {identifier} <span className="muted">{types?.find(({ name }) => name === type)?.label.one[language]}</span>
          </span>
          <span className="badge">
            {t.version} {version}
          </span>
        </li>
      ))}
    </ul>
  );
}
