import { type ReactNode, useState } from "react";
import { useTexts } from "../../../language/index.ts";
import { Dialog, DialogButtons, ErrorNotice, Form, Notice } from "../../../ui/index.ts";
import { useRefreshIntegrations, useWrite } from "./queries.ts";
import { texts } from "./texts.ts";

export function ShownOnce({ children, onClose }: { children: ReactNode; onClose: () => void }): ReactNode {
  const t = useTexts(texts);
  return (
    <div className="stack">
      <Notice tone="success" title={t.shownOnce} />
      {children}
      <div className="actions end">
        <button type="button" className="button primary" onClick={onClose}>
          {t.done}
        </button>
      </div>
    </div>
  );
}

interface ConfirmedProps<Answer> {
  label: string;
  /** What the action is done to. */
  subject: string;
  consequence: string;
  /** Stands under the consequence, and is rendered only while the dialog is open. */
  details?: ReactNode;
  run: () => Promise<Answer>;
  /** Shows a secret that the answer holds. */
  children?: (answer: Answer) => ReactNode;
}

/** A button for what cannot be undone. It asks first. */
export function ConfirmedAction<Answer>(props: ConfirmedProps<Answer>): ReactNode {
  const { label, subject, consequence, details, run, children } = props;
  const t = useTexts(texts);
  const [asking, setAsking] = useState(false);
  const refresh = useRefreshIntegrations();
  // It acts on what was shown when it asked, even if the list behind it is read again.
  const [asked, setAsked] = useState({ run });
  const action = useWrite(asked.run);
  function close(): void {
    setAsking(false);
    if (action.isError) void refresh();
    action.reset();
  }
  return (
    <>
      <button
        type="button"
        className="button small"
        aria-label={`${label}: ${subject}`}
        onClick={() => {
          setAsked({ run });
          setAsking(true);
        }}
      >
        {label}
      </button>
      {asking && (
        <Dialog title={`${label}: ${subject}`} onClose={close}>
          {action.data && children ? (
            <ShownOnce onClose={close}>{children(action.data)}</ShownOnce>
          ) : (
            <Form
              holdsOnly="confirmation"
              onSubmit={() => action.mutate(undefined, { onSuccess: children ? undefined : close })}
            >
              <p>{consequence}</p>
              {details}
              <ErrorNotice error={action.error} meanings={{ CONFLICT: t.changedMeanwhile }} />
              <DialogButtons submit={label} busy={action.isPending} destructive onCancel={close} />
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}
