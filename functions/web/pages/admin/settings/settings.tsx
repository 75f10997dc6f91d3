import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { languages, modules } from "../../../../../shared/contracts/access.ts";
import type { Overdue, TenantSettings, TenantView } from "../../../../../shared/contracts/app/administration.ts";
import { tenantLimits } from "../../../../../shared/contracts/limits.ts";
import type { Seen } from "../../../../../shared/contracts/seen-state.ts";
import { api, sessionKey, useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import {
  Dialog,
  DialogButtons,
  ErrorNotice,
  Field,
  Form,
  Heading,
  Loaded,
  Notice,
  NumberField,
  SaveError,
  SelectField,
  useDraft,
} from "../../../ui/index.ts";
import { texts } from "./texts.ts";

export function SettingsScreen(): ReactNode {
  const t = useTexts(texts);
  // The form starts from what it is first given, which must not be a remembered state.
  const tenant = useQuery({ queryKey: ["settings"], queryFn: () => api("GET /settings"), gcTime: 0 });
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <Loaded query={tenant}>
        {(loaded) => (
          <div className="settings">
            <section className="card">
              <SettingsForm tenant={loaded} />
            </section>
            <section className="card stack tight">
              <h2>{t.modulesTitle}</h2>
              <dl className="facts">
                {modules.map((module) => [
                  <dt key={module}>{t.modules[module]}</dt>,
                  <dd key={`${module} state`}>{loaded.modules.includes(module) ? t.on : t.off}</dd>,
                ])}
              </dl>
              <p className="detail">{t.modulesText(loaded.id)}</p>
            </section>
          </div>
        )}
      </Loaded>
    </>
  );
}

const erasesAny = ({ processes, isAtLeast }: Overdue): boolean => processes > 0 || isAtLeast;

function SettingsForm({ tenant }: { tenant: TenantView }): ReactNode {
  const t = useTexts(texts);
  const client = useQueryClient();
  const { subTenant, delegatedBy } = useSession();
  const { id: _, modules: __, ...settings } = tenant;
  const draft = useDraft(["settings"], settings);
  const { values, change } = draft;
  const confirmedDays = useRef<number>(undefined);
  const save = useMutation({
    mutationFn: (sent: TenantSettings & Seen) =>
      api("PUT /settings", {
        body: {
          ...sent,
          confirmErasure: sent.processRetentionDays === confirmedDays.current,
        },
      }),
    onSuccess(answer, sent) {
      draft.saved(sent, answer);
      return client.invalidateQueries({ queryKey: sessionKey });
    },
  });
  const preview = useMutation({
    mutationFn: (sent: TenantSettings & Seen) =>
      api("GET /settings/retention/:days", { params: { days: sent.processRetentionDays } }),
    onSuccess: (overdue, sent) => erasesAny(overdue) || save.mutate(sent),
  });
  const asked = preview.isSuccess && erasesAny(preview.data) ? preview : undefined;
  const isLocked = subTenant !== null || delegatedBy !== null;
  // The browser's list has no UTC, and may know the stored zone by another name.
  const timeZones = new Set([draft.base.timeZone, values.timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")]);

  return (
    <Form
      kept={draft}
      onSubmit={() => (values.processRetentionDays < draft.base.processRetentionDays ? preview : save).mutate(values)}
    >
      <fieldset className="stack" disabled={isLocked} onChange={() => save.isSuccess && save.reset()}>
        <Field
          label={t.name}
          maxLength={tenantLimits.nameLength}
          value={values.name}
          onChange={({ target }) => change({ name: target.value })}
        />
        <SelectField
          label={t.timeZone}
          hint={t.timeZoneHint}
          value={values.timeZone}
          onChange={({ target }) => change({ timeZone: target.value })}
        >
          {[...timeZones].sort().map((zone) => (
            <option key={zone}>{zone}</option>
          ))}
        </SelectField>
        <SelectField
          label={t.language}
          hint={t.languageHint}
          value={values.language}
          onChange={({ target }) => change({ language: languages[target.selectedIndex] })}
        >
          {languages.map((language) => (
            <option key={language} value={language}>
              {t.languages[language]}
            </option>
          ))}
        </SelectField>
        {(["slaTargetSeconds", "processRetentionDays"] as const).map((name) => (
          <NumberField
            key={name}
            {...t[name]}
            min={1}
            max={tenantLimits[name].max}
            value={values[name]}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
      </fieldset>
      <SaveError
        save={save}
        draft={draft}
        labels={{
          ...t,
          ...t.languages,
          slaTargetSeconds: t.slaTargetSeconds.label,
          processRetentionDays: t.processRetentionDays.label,
        }}
      />
      {preview.isError && <ErrorNotice error={preview.error} />}
      {asked && (
        <Dialog title={t.shortening.title} onClose={preview.reset}>
          <div className="stack">
            <p>{t.shortening.text(asked.data, asked.variables.processRetentionDays)}</p>
            <DialogButtons
              submit={t.shortening.confirm}
              destructive
              busy={save.isPending}
              onCancel={preview.reset}
              onSubmit={() => {
                confirmedDays.current = asked.variables.processRetentionDays;
                save.mutate(asked.variables);
                preview.reset();
              }}
            />
          </div>
        </Dialog>
      )}
      {save.isSuccess && <Notice tone="success" title={t.saved} />}
      {isLocked ? (
        <p className="muted">{t.locked}</p>
      ) : (
        <div className="actions">
          <button type="submit" className="button primary" disabled={save.isPending || preview.isPending}>
            {t.save}
          </button>
        </div>
      )}
    </Form>
  );
}
