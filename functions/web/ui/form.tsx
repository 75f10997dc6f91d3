import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTexts } from "../language/index.ts";
import { FieldProblems } from "./field-problems.tsx";
import { UploadReports, useFormUploads } from "./form-uploads.ts";
import { RestoredNotice } from "./kept/restored-notice.tsx";
import { KeptInForm, type KeptInput, type KeptValues } from "./kept/use-kept.ts";
import { Notice } from "./notice.tsx";
import { texts } from "./texts.ts";
import { useSingleSend } from "./use-single-send.ts";

/** A form either keeps its input or says why it need not, so that none can forget to. */
type Keeping =
  | {
      /** From `useDraft`, `useKept` or `useKeptFields`. */
      kept: KeptInput;
      holdsOnly?: never;
    }
  | {
      kept?: never;
      /** Secrets must not be stored, a search changes nothing, and a confirmation is to be given anew each time. */
      holdsOnly: "secrets" | "search" | "confirmation";
    };

type FormProps = Keeping & {
  /** Is handed a reader of the form's fields by name. */
  onSubmit: (field: (name: string) => string) => void;
  children: ReactNode;
};

function keepableFields(form: HTMLFormElement): KeptValues {
  const isSecret = (name: string): boolean =>
    form.querySelector(`[name="${CSS.escape(name)}"][type=password]`) !== null;
  return Object.fromEntries(
    [...new FormData(form)].flatMap(([name, value]) =>
      typeof value === "string" && !isSecret(name) ? [[name, value]] : [],
    ),
  );
}

/** Sending it waits for the uploads inside it. It is refused after one has failed, and while it is being sent. */
export function Form({ onSubmit, kept, children }: FormProps): ReactNode {
  const t = useTexts(texts).uploads;
  const form = useRef<HTMLFormElement>(null);
  const [uploads, report] = useFormUploads();
  const [held, setHeld] = useState<"waiting" | "failed" | null>(null);
  const sendOnce = useSingleSend();
  // Fields that hold their own state start anew when they get another key.
  const [discards, setDiscards] = useState(0);

  useEffect(() => {
    if (held === null || (held === "waiting" && uploads === "running")) return;
    // After a failure the user decides anew, so giving the file up never sends the form by itself.
    setHeld(uploads === "failed" ? "failed" : null);
    if (held === "waiting" && uploads === null) form.current?.requestSubmit();
  }, [held, uploads]);

  function discard(): void {
    kept?.discard();
    setDiscards(discards + 1);
    form.current?.focus();
  }

  return (
    <form
      ref={form}
      className="stack"
      tabIndex={kept && -1}
      onChange={(event) => kept?.fields?.keep(keepableFields(event.currentTarget))}
      onSubmit={(event) => {
        event.preventDefault();
        if (uploads !== null) return setHeld(uploads === "running" ? "waiting" : "failed");
        kept?.fields?.keep(keepableFields(event.currentTarget));
        const fields = new FormData(event.currentTarget);
        sendOnce(() => onSubmit((name) => String(fields.get(name) ?? "")));
      }}
    >
      {kept && <RestoredNotice restored={kept.restored} discard={discard} />}
      <KeptInForm key={discards} value={kept}>
        <UploadReports value={report}>
          <FieldProblems>{children}</FieldProblems>
        </UploadReports>
      </KeptInForm>
      {held && <Notice tone={held === "failed" ? "danger" : "neutral"} title={t[held]} />}
    </form>
  );
}
