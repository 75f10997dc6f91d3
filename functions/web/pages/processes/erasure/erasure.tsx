import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { processLimits } from "../../../../../shared/contracts/limits.ts";
import { api, isRefusal } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Dialog, ErrorNotice, Field, Form, Heading, Notice } from "../../../ui/index.ts";
import { addressOf } from "../list/search.ts";
import { terms } from "../parts/texts.ts";
import { texts } from "./texts.ts";

export function ErasureScreen(): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const [asked, setAsked] = useState<string | null>(null);
  const [erased, setErased] = useState(0);
  const erasure = useMutation({
    async mutationFn(externalId: string) {
      setErased(0);
      for (let moreRemain = true; moreRemain; ) {
        const round = await api("POST /process-erasures", { body: { externalId } });
        setErased((count) => count + round.erased);
        moreRemain = round.moreRemain;
      }
    },
  });

  function erase(externalId: string): void {
    setAsked(null);
    erasure.mutate(externalId);
  }

  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <div className="card erasure">
        <Form holdsOnly="confirmation" onSubmit={(field) => setAsked(field("externalId").trim())}>
          <Field
            label={words.externalId}
            hint={t.hint}
            name="externalId"
            pattern=".*\S.*"
            maxLength={processLimits.externalIdLength}
            autoComplete="off"
          />
          <div className="actions">
            <button type="submit" className="button destructive" disabled={erasure.isPending}>
              {t.erase}
            </button>
          </div>
          {erasure.isPending && <Notice tone="neutral" title={t.erasing(erased)} />}
          {erasure.isSuccess && (
            <Notice tone={erased > 0 ? "success" : "neutral"} title={erased > 0 ? t.erased(erased) : t.none}>
              <p>{erased > 0 ? `${words.externalId}: ${erasure.variables}` : t.noneText}</p>
            </Notice>
          )}
          <ErrorNotice error={erasure.error} title={isRefusal(erasure.error) && erased === 0 ? undefined : t.broken} />
        </Form>
      </div>
      {asked !== null && (
        <Dialog title={t.question(asked)} onClose={() => setAsked(null)}>
          <div className="stack">
            <Notice tone="warning" title={t.warning} />
            <p>{t.stays}</p>
            <p>
              <a href={addressOf({ type: "rendering_request", externalId: asked })} target="_blank" rel="noreferrer">
                {t.look}
              </a>
            </p>
            <div className="actions end">
              <button type="button" className="button" onClick={() => setAsked(null)}>
                {words.cancel}
              </button>
              <button type="button" className="button destructive" onClick={() => erase(asked)}>
                {t.confirm}
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
