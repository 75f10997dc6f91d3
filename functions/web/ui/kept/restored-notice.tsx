import type { ReactNode } from "react";
import { useTexts } from "../../language/index.ts";
import { Notice } from "../notice.tsx";
import { texts } from "../texts.ts";
import type { KeptInput } from "./use-kept.ts";

/** Says that input has come back from an earlier visit. A `Form` shows it by itself. */
export function RestoredNotice({ restored, discard }: Pick<KeptInput, "restored" | "discard">): ReactNode {
  const t = useTexts(texts).kept;
  if (!restored) return null;
  const button = (
    <button type="button" className="button small" onClick={discard}>
      {t.discard}
    </button>
  );
  return (
    <Notice tone={restored.lacksSecrets ? "warning" : "neutral"} title={t.restored} actions={button}>
      {restored.lacksSecrets && <p>{t.lacksSecrets}</p>}
    </Notice>
  );
}
