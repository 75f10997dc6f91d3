import { type ReactNode, use } from "react";
import { useTexts } from "../language/index.ts";
import { KeptInForm } from "./kept/use-kept.ts";
import { texts } from "./texts.ts";

interface DialogButtonsProps {
  submit: string;
  busy: boolean;
  destructive?: boolean;
  /** Without this handler, the button submits the form around it. */
  onSubmit?: () => void;
  onCancel: () => void;
}

/** Cancelling gives up the kept input of the form around it. Closing the dialog in any other way keeps that. */
export function DialogButtons({ submit, busy, destructive, onSubmit, onCancel }: DialogButtonsProps): ReactNode {
  const kept = use(KeptInForm);
  function cancel(): void {
    kept?.discard();
    onCancel();
  }
  return (
    <div className="actions end">
      <button type="button" className="button" onClick={cancel}>
        {useTexts(texts).cancel}
      </button>
      <button
        type={onSubmit ? "button" : "submit"}
        className={`button ${destructive ? "destructive" : "primary"}`}
        disabled={busy}
        onClick={onSubmit}
      >
        {submit}
      </button>
    </div>
  );
}
