import { useMutation } from "@tanstack/react-query";
import { Send, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { AlertRecipient, AlertSettingsView } from "../../../../../shared/contracts/app/alerts.ts";
import { alertChannels } from "../../../../../shared/contracts/channels.ts";
import { api } from "../../../api/index.ts";
import { useFormats, useLanguage, useTexts } from "../../../language/index.ts";
import { Check, ErrorNotice, Field, Notice, SelectField, ServerWords } from "../../../ui/index.ts";
import { texts } from "./texts.ts";

interface RecipientCardProps {
  recipient: AlertRecipient;
  settings: AlertSettingsView;
  onChange: (recipient: AlertRecipient) => void;
  onRemove: () => void;
  onTested: () => unknown;
}

export function RecipientCard({ recipient, settings, onChange, onRemove, onTested }: RecipientCardProps): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const formats = useFormats();
  const test = useMutation({
    mutationFn: () => api("POST /alerts/test", { body: recipient }),
    onSuccess: onTested,
  });
  const { name, channel, destination, to, kinds } = recipient;
  const choices = settings.destinations[channel];
  const last = settings.lastMessages.find((message) => message.name === name);
  const hasArrived = test.data?.state === "delivered";

  function change(changes: Partial<AlertRecipient>): void {
    test.reset();
    onChange({ ...recipient, ...changes });
  }
  function chooseChannel(chosen = channel): void {
    change({ channel: chosen, destination: settings.destinations[chosen][0] ?? "" });
  }
  function chooseKind(kind: string, isOn: boolean): void {
    change({
      kinds: settings.kinds.map((one) => one.name).filter((one) => (one === kind ? isOn : kinds.includes(one))),
    });
  }

  return (
    <section className="card stack" aria-label={name || t.unnamed}>
      <div className="alert-fields">
        <Field label={t.name} value={name} onChange={({ target }) => change({ name: target.value })} />
        <SelectField
          label={t.channel}
          value={channel}
          onChange={({ target }) => chooseChannel(alertChannels[target.selectedIndex])}
        >
          {alertChannels.map((one) => (
            <option key={one} value={one}>
              {t[one]}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={t.destinations[channel]}
          {...(choices.length === 0 && { hint: t.noDestination })}
          required
          value={choices.includes(destination) ? destination : ""}
          onChange={({ target }) => change({ destination: target.value })}
        >
          <option value="" hidden />
          {choices.map((identifier) => (
            <option key={identifier}>{identifier}</option>
          ))}
        </SelectField>
      </div>
      {channel === "mail" && (
        <Field
          label={t.to}
          hint={t.toHint}
          inputMode="email"
          value={to}
          onChange={({ target }) => change({ to: target.value })}
        />
      )}
      <fieldset className="alert-kinds">
        <legend>{t.kinds}</legend>
        {settings.kinds.map((kind) => (
          <Check key={kind.name} checked={kinds.includes(kind.name)} onChange={(isOn) => chooseKind(kind.name, isOn)}>
            {kind.label[language]}
          </Check>
        ))}
      </fieldset>
      {last?.problem && (
        <Notice tone="warning" title={t.lastFailed(formats.dateTime(last.at))}>
          <ServerWords className="detail" message={last.problem} />
        </Notice>
      )}
      <div className="actions">
        <button type="button" className="button small" disabled={test.isPending} onClick={() => test.mutate()}>
          <Send />
          {t.test}
        </button>
        <button type="button" className="button small" onClick={onRemove}>
          <Trash2 />
          {t.remove}
        </button>
        {last?.problem === null && <p className="detail">{t.lastDelivered(formats.dateTime(last.at))}</p>}
      </div>
      <ErrorNotice error={test.error} />
      {test.data && (
        <Notice tone={hasArrived ? "success" : "warning"} title={hasArrived ? t.testArrived : t.testFailed}>
          <ServerWords className="detail" message={test.data} />
        </Notice>
      )}
    </section>
  );
}
