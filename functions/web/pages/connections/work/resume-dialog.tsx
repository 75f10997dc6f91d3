import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { OpenEditView, ResumptionReview } from "../../../../../shared/contracts/app/open-work.ts";
import { editLimits } from "../../../../../shared/contracts/limits.ts";
import { MINUTE } from "../../../../../shared/contracts/units.ts";
import { api, isRefusal } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { CopyBlock, Dialog, DialogButtons, ErrorNotice, Form, Loaded, Notice } from "../../../ui/index.ts";
import { ChangeList } from "../../proposals/index.ts";
import { useAddress, useWorkChange } from "./queries.ts";
import { texts } from "./texts.ts";

interface ResumeProps {
  edit: OpenEditView;
  name: string;
  onClose: () => void;
}

/** Three steps: choose a draft, review what would be copied, and confirm. */
export function ResumeDialog({ edit: { editId, drafts }, name, onClose }: ResumeProps): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { connectionId } = useAddress();
  const [draftArtifactId, choose] = useState(drafts.find(({ isOfEdit }) => isOfEdit)?.artifactId ?? null);
  const review = useMutation({
    mutationFn: () =>
      api("POST /connections/:connectionId/work/resumptions", {
        params: { connectionId },
        body: { editId, draftArtifactId },
      }),
  });
  const options = [
    ...drafts.map(({ artifactId, origin, fileName, size, createdAt, isOfEdit }, index) => ({
      id: artifactId,
      title: `${drafts.length - index}. ${isOfEdit ? t.origins[origin] : t.unusedUpload}: ${fileName}`,
      detail: `${formats.dateTime(createdAt)} · ${formats.bytes(size)} · ${artifactId}`,
    })),
    { id: null, title: t.noDraft, detail: t.noDraftText },
  ];
  return (
    <Dialog title={t.resumeNamed(name)} onClose={onClose}>
      {review.data ? (
        <Confirmation review={review.data} onBack={review.reset} onClose={onClose} />
      ) : (
        <Form holdsOnly="confirmation" onSubmit={() => review.mutate()}>
          <fieldset className="stack tight draft-choice">
            <legend>{t.chooseDraft}</legend>
            {options.map(({ id, title, detail }) => (
              <label key={id} className="check">
                <input type="radio" name="draft" checked={id === draftArtifactId} onChange={() => choose(id)} />
                <span>
                  {title}
                  <span className="detail">{detail}</span>
                </span>
              </label>
            ))}
          </fieldset>
          {draftArtifactId !== null && <DraftChanges editId={editId} draftId={draftArtifactId} />}
          <ErrorNotice error={review.error} meanings={{ CONFLICT: t.cannotResume }} />
          <DialogButtons submit={t.review} busy={review.isPending} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

/** Drafts share their file's name, so they are told apart by what they change. */
function DraftChanges({ editId, draftId }: { editId: string; draftId: string }): ReactNode {
  const params = { connectionId: useAddress().connectionId, id: editId, draftId };
  const query = useQuery({
    queryKey: ["draft changes", params],
    queryFn: ({ signal }) =>
      api("GET /connections/:connectionId/work/edits/:id/drafts/:draftId/changes", { params, signal }),
    staleTime: Infinity,
  });
  return (
    <div className="draft-changes stack tight">
      <Loaded query={query}>{(changes) => <ChangeList changes={changes} />}</Loaded>
    </div>
  );
}

interface ConfirmationProps {
  review: ResumptionReview;
  onBack: () => void;
  onClose: () => void;
}

function Confirmation({ review, onBack, onClose }: ConfirmationProps): ReactNode {
  const t = useTexts(texts);
  const { connectionId } = useAddress();
  const { data, error, isPending, mutate } = useWorkChange(() =>
    api("POST /connections/:connectionId/work/resumptions/:id/confirm", {
      params: { connectionId, id: review.resumptionId },
    }),
  );
  if (data) {
    return (
      <div className="stack">
        <Notice tone="success" title={t.resumedTitle}>
          <p>{t.resumedText}</p>
        </Notice>
        <CopyBlock label={t.forAssistant} text={t.prompt(data.editId, data.draftArtifactId)} />
        <div className="actions end">
          <button type="button" className="button primary" onClick={onClose}>
            {t.done}
          </button>
        </div>
      </div>
    );
  }
  // Confirming again is safe after a lost answer; a refusal needs a new review.
  const isRefused = isRefusal(error);
  return (
    <div className="stack">
      <Inputs review={review} />
      <ErrorNotice error={error} meanings={{ CONFLICT: t.cannotResume }} />
      <DialogButtons
        submit={isRefused ? t.reviewAgain : t.confirm}
        busy={isPending}
        onSubmit={isRefused ? onBack : () => mutate()}
        onCancel={onClose}
      />
    </div>
  );
}

function Inputs({ review }: { review: ResumptionReview }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  return (
    <>
      <dl className="facts">
        <dt>{t.template}</dt>
        <dd>{t.version(review.template.identifier, review.template.version)}</dd>
        <dt>{t.brand}</dt>
        <dd>{review.brandIdentifier}</dd>
        <dt>{t.fixedDate}</dt>
        <dd>{formats.dateTime(review.fixedDate)}</dd>
        <dt>{t.copyExpires}</dt>
        <dd>{formats.dateTime(review.expiresAt)}</dd>
      </dl>
      <ul className="rows resumed-inputs" aria-label={t.inputs}>
        {review.inputs.map(({ role, name, size, sha256 }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes, and two inputs may be alike.
          <li key={index}>
            <p>
              <strong>{t.roles[role]}:</strong> {name} · {formats.bytes(size)}
            </p>
            <code>SHA-256 {sha256}</code>
          </li>
        ))}
      </ul>
      <p className="detail">{t.confirmWithin(editLimits.resumeConfirmationMs / MINUTE)}</p>
    </>
  );
}
