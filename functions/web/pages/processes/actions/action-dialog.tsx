import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "wouter";
import type { ActionRequest, PreparedAction } from "../../../../../shared/contracts/app/processes.ts";
import { api, isRefusal } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Dialog, ErrorNotice, Loading, Notice, useKeptStore } from "../../../ui/index.ts";
import { actionPath } from "../parts/paths.ts";
import { terms } from "../parts/texts.ts";
import { ActionForm, type ActionTarget, hasChoices } from "./action-form.tsx";
import { ActionReview } from "./action-review.tsx";
import { keptNameOf } from "./options.ts";
import { texts } from "./texts.ts";

interface ActionDialogProps {
  target: ActionTarget;
  onClose: () => void;
}

/** Asks for the action's choices, if it has any, then shows what it would do. Only confirming that starts the job. */
export function ActionDialog({ target, onClose }: ActionDialogProps): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const asks = hasChoices(target);
  const review = useMutation({
    mutationFn: (request: ActionRequest) => api("POST /process-actions/review", { body: request }),
  });
  const { mutate: prepare } = review;

  useEffect(() => {
    if (!asks) prepare(target);
  }, [asks, prepare, target]);

  const refusal = <ErrorNotice error={review.error} meanings={{ CONFLICT: t.notAllowed, NOT_FOUND: t.notFound }} />;
  return (
    <Dialog title={t.actions[target.action].name} onClose={onClose}>
      {asks ? (
        // Hidden and not removed, so that going back finds all as it was typed.
        <div hidden={review.isSuccess}>
          <ActionForm target={target} onSubmit={prepare}>
            {refusal}
            <div className="actions end">
              <button type="button" className="button" onClick={onClose}>
                {words.cancel}
              </button>
              <button type="submit" className="button primary" disabled={review.isPending}>
                {t.next}
              </button>
            </div>
          </ActionForm>
        </div>
      ) : (
        !review.isSuccess && (review.isError ? refusal : <Loading />)
      )}
      {review.isSuccess && (
        <Confirmation request={review.variables} review={review.data}>
          <button type="button" className="button" onClick={asks ? review.reset : onClose}>
            {asks ? t.back : words.cancel}
          </button>
        </Confirmation>
      )}
    </Dialog>
  );
}

function Confirmation({
  request,
  review,
  children,
}: {
  request: ActionRequest;
  review: PreparedAction;
  children: ReactNode;
}): ReactNode {
  const t = useTexts(texts);
  const kept = useKeptStore();
  const [, navigate] = useLocation();
  const element = useRef<HTMLDivElement>(null);
  // The job takes exactly the processes on screen, whatever the filters would find by now.
  const frozen: ActionRequest = { ...request, filters: undefined, ids: review.items.map(({ id }) => id) };
  const start = useMutation({
    mutationFn: () =>
      api("POST /process-actions", { body: { ...frozen, turns: review.turns, inNoFile: review.inNoFile } }),
    onSuccess(answer) {
      if (request.action !== "simulate_request") kept.remove(keptNameOf(request));
      navigate(actionPath(answer));
    },
  });
  const isUnanswered = start.isError && !isRefusal(start.error);

  // The button that had the focus is hidden by now.
  useEffect(() => element.current?.focus(), []);

  return (
    <div className="stack action-confirmation" ref={element} tabIndex={-1}>
      <ActionReview review={review} />
      {isUnanswered ? (
        <Notice tone="danger" title={t.unanswered}>
          <p>{t.unansweredText}</p>
        </Notice>
      ) : (
        <ErrorNotice error={start.error} meanings={{ CONFLICT: t.notAllowed }} />
      )}
      <div className="actions end">
        {children}
        <button
          type="button"
          className={request.action === "discard" ? "button destructive" : "button primary"}
          disabled={start.isPending || isUnanswered}
          onClick={() => start.mutate()}
        >
          {t.confirm(t.actions[request.action].name, review.items.length)}
        </button>
      </div>
    </div>
  );
}
