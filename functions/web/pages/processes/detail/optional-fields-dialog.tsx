import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { pagePaths } from "../../../../../shared/contracts/app/pages.ts";
import type { AbsentFields, ProcessView } from "../../../../../shared/contracts/app/processes.ts";
import { isProposed } from "../../../../../shared/contracts/app/proposals.ts";
import { absentFields } from "../../../../../shared/contracts/warnings.ts";
import { api } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Check, Dialog, DialogButtons, ErrorNotice, Form, Loaded } from "../../../ui/index.ts";
import type { ActionTarget } from "../actions/action-form.tsx";
import { terms } from "../parts/texts.ts";
import { texts } from "./texts.ts";

interface OptionalFieldsProps {
  process: ProcessView;
  /** Is handed the retry of all that the fields held, which is still to be confirmed. */
  onSaved: (retry: ActionTarget) => void;
  onClose: () => void;
}

export function OptionalFieldsDialog(props: OptionalFieldsProps): ReactNode {
  const t = useTexts(texts).optional;
  const { id } = props.process;
  const query = useQuery({
    queryKey: ["absent-fields", id],
    queryFn: ({ signal }) => api("GET /processes/:id/absent-fields", { params: { id }, signal }),
    gcTime: 0,
  });
  return (
    <Dialog title={t.title} onClose={props.onClose}>
      <Loaded query={query}>{(absent) => <Choice {...props} absent={absent} onStale={() => query.refetch()} />}</Loaded>
    </Dialog>
  );
}

function Choice({
  process,
  absent: { template, held, moreRemain },
  onSaved,
  onStale,
  onClose,
}: OptionalFieldsProps & { absent: AbsentFields; onStale: () => void }): ReactNode {
  const t = useTexts(texts).optional;
  const words = useTexts(terms);
  const { processType } = process;
  const fields = absentFields(process.warnings);
  // Of several, none is ticked at first: one may be a phone number, and the next the address.
  const [chosen, setChosen] = useState(fields.length === 1 ? fields : []);
  const ids = held.filter((one) => one.fields.some((field) => chosen.includes(field))).map(({ id }) => id);
  const [, navigate] = useLocation();
  const save = useMutation({
    async mutationFn() {
      const added = chosen.filter((field) => !template.optionalFields.includes(field));
      if (added.length === 0) return undefined;
      const changed = { optionalFields: [...template.optionalFields, ...added], comment: t.comment(added.join(", ")) };
      return api("PUT /configuration/:type/:id", { params: template, body: { fields: changed } });
    },
    onSuccess(answer) {
      // Trying again would only hold the documents anew while the change waits for its second approver.
      if (answer && isProposed(answer)) navigate(pagePaths.proposal(answer.proposalId));
      else onSaved({ processType, action: "retry", ids, resolutionMode: "retry" });
    },
    onError: onStale,
  });

  return (
    <Form holdsOnly="confirmation" onSubmit={() => save.mutate()}>
      <p className="muted">{t.effect(process.template)}</p>
      <div className="stack tight">
        {fields.map((field) => (
          <Check
            key={field}
            checked={chosen.includes(field)}
            onChange={(checked) => setChosen(checked ? [...chosen, field] : chosen.filter((one) => one !== field))}
          >
            <code>{field}</code>
          </Check>
        ))}
      </div>
      <p aria-live="polite">
        {ids.length > 0 && t.next(words.counted(ids.length, words.types[processType]))} {moreRemain && t.moreRemain}
      </p>
      <ErrorNotice error={save.error} />
      <DialogButtons submit={t.save} busy={save.isPending || ids.length === 0} onCancel={onClose} />
    </Form>
  );
}
