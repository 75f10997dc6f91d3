import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { TrialData } from "../../../../shared/contracts/app/workbench.ts";
import { useSession } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { Dialog, DialogButtons, ErrorNotice, Field, Form, useKeptFields } from "../../ui/index.ts";
import { useChoices } from "../configuration/queries.ts";
import { saveFields } from "../configuration/save-fields.ts";
import { texts as configurationTexts } from "../configuration/texts.ts";
import { dataIn } from "./sample.ts";
import { texts } from "./texts.ts";

/** Saves the data as test data. A name that exists gets a new version, so the earlier data stays in its history. */
export function KeepSample({ sample, suggestedName }: { sample: TrialData; suggestedName: string }): ReactNode {
  const t = useTexts(texts);
  const { shared, save } = useTexts(configurationTexts);
  const { subTenant } = useSession();
  const client = useQueryClient();
  const stored = useChoices("test_data").data ?? [];
  const [isOpen, setOpen] = useState(false);
  const kept = useKeptFields(["test data name", suggestedName]);
  const data = dataIn(sample.data);
  const saving = useMutation({
    mutationFn({ name }: { name: string; text: string }) {
      const earlier = stored.find((one) => one.identifier === name && one.subTenant === subTenant && one.mayChange);
      const beside = { scheduled: undefined, basedOn: earlier?.basedOn };
      return saveFields("test_data", earlier?.id, { name, data, mapped: sample.mapped }, beside);
    },
    onSuccess() {
      kept.discard();
      setOpen(false);
    },
    onSettled: () => client.invalidateQueries({ queryKey: ["configuration"] }),
  });
  return (
    <div className="actions">
      <button type="button" className="button small" disabled={!data} onClick={() => setOpen(true)}>
        {t.keep}
      </button>
      <span className="detail" role="status">
        {saving.isSuccess && saving.variables.text === sample.data && t.kept(saving.variables.name)}
      </span>
      {isOpen && (
        <Dialog title={t.keep} onClose={() => setOpen(false)}>
          <Form kept={kept} onSubmit={(field) => saving.mutate({ name: field("name").trim(), text: sample.data })}>
            <Field name="name" label={shared.name} hint={t.keepHint} defaultValue={suggestedName} />
            <ErrorNotice error={saving.error} />
            <DialogButtons submit={save} busy={saving.isPending} onCancel={() => setOpen(false)} />
          </Form>
        </Dialog>
      )}
    </div>
  );
}
