import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { signInMethods } from "../../../../../shared/contracts/access.ts";
import { pagePaths } from "../../../../../shared/contracts/app/pages.ts";
import type { SignInSettingsView } from "../../../../../shared/contracts/app/sign-in.ts";
import { api, useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import {
  Check,
  CopyBlock,
  Form,
  Heading,
  Loaded,
  Notice,
  SaveError,
  SelectField,
  useDraft,
} from "../../../ui/index.ts";
import { blankProvider, ProviderFields } from "./provider-fields.tsx";
import { texts } from "./texts.ts";

export function SignInSettingsScreen(): ReactNode {
  const t = useTexts(texts);
  const { tenant } = useSession();
  // The form starts from what it is first given, which must not be a remembered state.
  const settings = useQuery({ queryKey: ["sign-in-settings"], queryFn: () => api("GET /sign-in-settings"), gcTime: 0 });
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <Loaded query={settings}>
        {(loaded) => (
          <div className="settings">
            <section className="card">
              <SettingsForm settings={loaded} />
            </section>
            <section className="card stack">
              <h2>{t.addresses}</h2>
              <CopyBlock label={t.redirectUri} text={location.origin + pagePaths.singleSignOn()} />
              <CopyBlock label={t.usersLink} text={`${location.origin}/?tenant=${tenant.id}`} />
              <p className="detail">{t.wayBack(tenant.id)}</p>
            </section>
          </div>
        )}
      </Loaded>
    </>
  );
}

function SettingsForm({ settings }: { settings: SignInSettingsView }): ReactNode {
  const t = useTexts(texts);
  const { delegatedBy } = useSession();
  const draft = useDraft(["sign-in-settings"], settings);
  const { values, base, change } = draft;
  const { provider } = values;
  const save = useMutation({
    mutationFn: (sent: SignInSettingsView) => api("PUT /sign-in-settings", { body: sent }),
    onSuccess(answer) {
      change(answer);
      draft.saved(answer, answer);
    },
  });
  const isStricter = signInMethods.indexOf(values.rule) > signInMethods.indexOf(base.rule);
  return (
    <Form kept={draft} onSubmit={() => save.mutate(values)}>
      <fieldset
        className="stack"
        disabled={delegatedBy !== null || save.isPending}
        onChange={() => save.isSuccess && save.reset()}
      >
        <SelectField
          label={t.rule}
          hint={t.ruleHint}
          value={values.rule}
          onChange={({ target }) => change({ rule: signInMethods[target.selectedIndex] })}
        >
          {signInMethods.map((method) => (
            <option key={method} value={method}>
              {t.rules[method]}
            </option>
          ))}
        </SelectField>
        {isStricter && <Notice tone="warning" title={t.stricter} />}
        <Check
          checked={provider !== null}
          onChange={(isOn) => change({ provider: isOn ? (base.provider ?? blankProvider) : null })}
        >
          {t.provider}
        </Check>
        {provider && (
          <ProviderFields
            provider={provider}
            hasSecret={base.provider?.issuer === provider.issuer}
            change={(changes) => change({ provider: { ...provider, ...changes } })}
          />
        )}
      </fieldset>
      <SaveError save={save} draft={draft} labels={{ ...t, ...t.rules }} meanings={{ CONFLICT: t.notSaved }} />
      {save.isSuccess && <Notice tone="success" title={t.saved} />}
      <div className="actions">
        <button type="submit" className="button primary" disabled={delegatedBy !== null || save.isPending}>
          {t.save}
        </button>
      </div>
    </Form>
  );
}
