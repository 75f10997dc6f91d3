import type { ReactNode } from "react";
import { renderSVG } from "uqr";
import type { AuthenticatorSetUp } from "../../../shared/contracts/app/sign-in.ts";
import { useTexts } from "../language/index.ts";
import { CopyBlock, Field, Notice } from "../ui/index.ts";
import { texts } from "./texts.ts";

/** Gives its form the field `code`, for the authenticator's code or a recovery code. */
export function CodeInput({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  const t = useTexts(texts);
  return <Field label={t.code} hint={t.codeHint} name="code" autoComplete="one-time-code" autoFocus={autoFocus} />;
}

/** Shows what a new authenticator needs, and gives its form the field `code`. */
export function AuthenticatorFields({ setUp }: { setUp: AuthenticatorSetUp }): ReactNode {
  const t = useTexts(texts);
  const picture = renderSVG(setUp.uri, { border: 4 });
  return (
    <>
      <p>{t.scan}</p>
      <img className="authenticator-qr" src={`data:image/svg+xml,${encodeURIComponent(picture)}`} alt={t.qrCode} />
      <CopyBlock label={t.key} text={setUp.secret} />
      <Field label={t.code} hint={t.firstCodeHint} name="code" autoComplete="one-time-code" inputMode="numeric" />
    </>
  );
}

export function ShownRecoveryCodes({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
  const t = useTexts(texts);
  return (
    <div className="stack">
      <Notice tone="success" title={t.keepCodes}>
        <p>{t.keepCodesText}</p>
      </Notice>
      <CopyBlock label={t.recoveryCodes} text={codes.join("\n")} />
      <button type="button" className="button primary" onClick={onDone}>
        {t.codesKept}
      </button>
    </div>
  );
}
