import { useMutation, useQuery } from "@tanstack/react-query";
import { BellOff, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { AlertRecipient, AlertSettingsView } from "../../../../../shared/contracts/app/alerts.ts";
import { alertLimits } from "../../../../../shared/contracts/limits.ts";
import { api } from "../../../api/index.ts";
import { useLanguage, useTexts } from "../../../language/index.ts";
import { Empty, Form, Heading, Loaded, Notice, SaveError, useDraft } from "../../../ui/index.ts";
import { RecipientCard } from "./recipient-card.tsx";
import { texts } from "./texts.ts";

export function Alerts(): ReactNode {
  const t = useTexts(texts);
  // The form starts from what it is first given, which must not be a remembered state.
  const query = useQuery({ queryKey: ["alerts"], queryFn: () => api("GET /alerts"), gcTime: 0 });
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <Loaded query={query}>{(settings) => <AlertsForm settings={settings} refresh={() => query.refetch()} />}</Loaded>
    </>
  );
}

function newRecipient({ destinations, kinds }: AlertSettingsView): AlertRecipient {
  const channel = destinations.mail.length === 0 && destinations.webhook.length > 0 ? "webhook" : "mail";
  return {
    name: "",
    channel,
    destination: destinations[channel][0] ?? "",
    to: "",
    kinds: kinds.filter(({ isPreselected }) => isPreselected).map(({ name }) => name),
  };
}

function AlertsForm({ settings, refresh }: { settings: AlertSettingsView; refresh: () => unknown }): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const draft = useDraft(["alerts"], { recipients: settings.recipients, basedOn: settings.basedOn });
  const { recipients } = draft.values;
  // Cards are known by their place. A removal starts them anew, so that no test result moves to a neighbour.
  const [removals, setRemovals] = useState(0);
  const save = useMutation({
    mutationFn: (sent: typeof draft.values) => api("PUT /alerts", { body: sent }),
    onSuccess(answer, sent) {
      draft.saved(sent, answer);
      refresh();
    },
  });
  function change(changed: AlertRecipient[]): void {
    if (save.isSuccess) save.reset();
    if (changed.length < recipients.length) setRemovals(removals + 1);
    draft.change({ recipients: changed });
  }
  const cards = recipients.map((recipient, place) => ({ recipient, place, key: `${removals} ${place}` }));
  const kindLabels = Object.fromEntries(settings.kinds.map(({ name, label }) => [name, label[language]]));

  return (
    <Form kept={draft} onSubmit={() => save.mutate(draft.values)}>
      {recipients.length === 0 && (
        <Empty icon={BellOff} title={t.none}>
          <p>{t.noneText}</p>
        </Empty>
      )}
      {cards.map(({ recipient, place, key }) => (
        <RecipientCard
          key={key}
          recipient={recipient}
          settings={settings}
          onChange={(changed) => change(recipients.with(place, changed))}
          onRemove={() => change(recipients.toSpliced(place, 1))}
          onTested={refresh}
        />
      ))}
      <SaveError save={save} draft={draft} labels={{ ...t, ...kindLabels }} />
      {save.isSuccess && <Notice tone="success" title={t.saved} />}
      <div className="actions">
        <button type="submit" className="button primary" disabled={save.isPending}>
          {t.save}
        </button>
        <button
          type="button"
          className="button"
          disabled={recipients.length >= alertLimits.recipients}
          onClick={() => change([...recipients, newRecipient(settings)])}
        >
          <Plus />
          {t.add}
        </button>
      </div>
    </Form>
  );
}
