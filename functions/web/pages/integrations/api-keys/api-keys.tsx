import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ApiKey } from "../../../../../shared/contracts/app/integrations.ts";
import type { BodyOf } from "../../../../../shared/contracts/app/route-shapes.ts";
import { addDays, dayOf } from "../../../../../shared/contracts/calendar.ts";
import { api, useSession } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { useWallClock } from "../../../language/wall-clock.ts";
import {
  CopyBlock,
  Dialog,
  DialogButtons,
  Empty,
  ErrorNotice,
  Field,
  Form,
  Heading,
  Loaded,
  useKept,
} from "../../../ui/index.ts";
import { TenantSampleRequest } from "../../workbench/sample-request.tsx";
import { ConfirmedAction, ShownOnce } from "../parts/dialogs.tsx";
import { editing } from "../parts/draft.ts";
import { SubTenantField } from "../parts/fields.tsx";
import { useRead, useWrite } from "../parts/queries.ts";
import { RowHead } from "../parts/row-head.tsx";
import { texts } from "./texts.ts";

function CreateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTexts(texts);
  const session = useSession();
  const wallClock = useWallClock();
  const [input, setInput, kept] = useKept(["API key"], { name: "", lastDay: "", subTenant: session.subTenant });
  const { name, lastDay, subTenant } = input;
  const create = useWrite((body: BodyOf<"POST /integrations/api-keys">) =>
    api("POST /integrations/api-keys", { body }),
  );
  const endOf = (day: string): string | null => (day ? wallClock.toInstant(`${addDays(day, 1)}T00:00`) : null);
  return (
    <Dialog title={t.add} onClose={onClose}>
      {create.data ? (
        <ShownOnce onClose={onClose}>
          <CopyBlock label={t.key} text={create.data.key} />
          <TenantSampleRequest label={t.example} apiKey={create.data.key} subTenant={subTenant} />
        </ShownOnce>
      ) : (
        <Form
          kept={kept}
          onSubmit={() => create.mutate({ name, subTenant, expiresAt: endOf(lastDay) }, { onSuccess: kept.forget })}
        >
          <Field
            label={t.name}
            hint={t.nameHint}
            autoComplete="off"
            {...editing(name, (typed) => setInput({ ...input, name: typed }))}
          />
          <Field
            label={t.lastDay}
            hint={t.lastDayHint}
            {...editing(lastDay, (typed) => setInput({ ...input, lastDay: typed }))}
            type="date"
            required={false}
            min={dayOf(Date.now(), session.tenant.timeZone)}
            max="9998-12-31"
          />
          <SubTenantField value={subTenant} onChange={(chosen) => setInput({ ...input, subTenant: chosen })} />
          <ErrorNotice error={create.error} />
          <DialogButtons submit={t.create} busy={create.isPending} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

export function ApiKeys(): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { delegatedBy } = useSession();
  const keys = useRead(["api-keys"], () => api("GET /integrations/api-keys"));
  const [creating, setCreating] = useState(false);
  const add = keys.data && (
    <button type="button" className="button primary" disabled={delegatedBy !== null} onClick={() => setCreating(true)}>
      <Plus />
      {t.add}
    </button>
  );
  // A key that ends at midnight is shown with the last day on which it works.
  const lastDayOf = (expiresAt: string): string => formats.date(new Date(Date.parse(expiresAt) - 1).toISOString());
  const row = (key: ApiKey): ReactNode => (
    <li key={key.id} className="integration">
      <RowHead
        title={key.name}
        place={key}
        details={[
          `…${key.ending}`,
          t.created(formats.date(key.createdAt), key.createdBy),
          key.expiresAt ? t.validUntil(lastDayOf(key.expiresAt)) : "",
          key.lastUsedAt ? t.lastUsed(formats.dateTime(key.lastUsedAt)) : t.neverUsed,
        ]}
      >
        {key.status !== "active" && (
          <span className="badge" data-tone={key.status === "expired" ? "danger" : "warning"}>
            {t[key.status]}
          </span>
        )}
        <ConfirmedAction
          label={t.revoke}
          subject={key.name}
          consequence={t.revokeText}
          run={() => api("DELETE /integrations/api-keys/:id", { params: { id: key.id } })}
        />
      </RowHead>
    </li>
  );
  return (
    <>
      <Heading title={t.title} lead={t.lead} actions={add} />
      <Loaded query={keys}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={KeyRound} title={t.none}>
              <p>{t.noneText}</p>
            </Empty>
          ) : (
            <ul className="rows" aria-label={t.title}>
              {items.map(row)}
            </ul>
          )
        }
      </Loaded>
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
    </>
  );
}
