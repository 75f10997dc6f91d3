import type { ReactNode } from "react";
import type { AccessScope } from "../../../shared/contracts/access.ts";
import type { ScopeOffer } from "../../../shared/contracts/app/connections.ts";
import { useTexts } from "../language/index.ts";
import { Notice } from "../ui/index.ts";
import { texts } from "./texts.ts";

const personalScopes: readonly AccessScope[] = ["mcp:data", "mcp:process-data", "mcp:reports-archive"];
const neededByEveryTool: AccessScope = "mcp:read";

/** Clients tend to ask for everything, so personal data is never granted without the user's own tick. */
export function startingScopes(asked: readonly AccessScope[]): AccessScope[] {
  return [...new Set([neededByEveryTool, ...asked.filter((scope) => !personalScopes.includes(scope))])];
}

interface ScopeChoiceProps {
  offers: readonly ScopeOffer[];
  /** The scopes that the client has asked for. */
  asked?: readonly AccessScope[];
  chosen: readonly AccessScope[];
  onChange: (chosen: AccessScope[]) => void;
}

export function ScopeChoice({ offers, asked = [], chosen, onChange }: ScopeChoiceProps): ReactNode {
  const t = useTexts(texts);

  function set(scope: AccessScope, granted: boolean): void {
    onChange(
      offers.map((offer) => offer.scope).filter((other) => (other === scope ? granted : chosen.includes(other))),
    );
  }

  return (
    <>
      <fieldset className="scope-choice">
        <legend>{t.legend}</legend>
        <div className="rows">
          {offers.map(({ scope, usable }) => (
            <label key={scope} className="check">
              <input
                type="checkbox"
                value={scope}
                checked={chosen.includes(scope)}
                disabled={scope === neededByEveryTool}
                onChange={(event) => set(scope, event.target.checked)}
              />
              <span className="scope-text">
                <span className="scope-name">
                  <strong>{t.scopes[scope].name}</strong> <code>{scope}</code>{" "}
                  {scope === neededByEveryTool && <span className="badge">{t.always}</span>}
                  {personalScopes.includes(scope) && (
                    <span className="badge" data-tone="warning">
                      {asked.includes(scope) ? t.personalAsked : t.personal}
                    </span>
                  )}
                </span>
                <span className="detail">
                  {t.scopes[scope].gives} {!usable && <strong>{t.unusable}</strong>}
                </span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      <Notice tone="warning" title={t.warning}>
        <p>{t.warningText}</p>
      </Notice>
    </>
  );
}

export function ScopeList({ scopes }: { scopes: readonly AccessScope[] }): ReactNode {
  const t = useTexts(texts);
  return (
    <ul className="scope-list" aria-label={t.legend}>
      {scopes.map((scope) => (
        <li key={scope} title={t.scopes[scope].gives}>
          <code>{scope}</code>
        </li>
      ))}
    </ul>
  );
}
