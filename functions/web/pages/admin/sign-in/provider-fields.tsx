import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { roles } from "../../../../../shared/contracts/access.ts";
import type { IdentityProviderSettings } from "../../../../../shared/contracts/app/sign-in.ts";
import { useTexts } from "../../../language/index.ts";
import { Check, Field, SelectField } from "../../../ui/index.ts";
import { texts as accountTexts } from "../../account/texts.ts";
import { texts } from "./texts.ts";

export const blankProvider: IdentityProviderSettings = {
  issuer: "",
  clientId: "",
  clientSecret: "",
  groupsClaim: "groups",
  groupRoles: [],
  createsUsers: false,
};

interface ProviderFieldsProps {
  provider: IdentityProviderSettings;
  hasSecret: boolean;
  change: (changes: Partial<IdentityProviderSettings>) => void;
}

export function ProviderFields({ provider, hasSecret, change }: ProviderFieldsProps): ReactNode {
  const t = useTexts(texts);
  const roleNames = useTexts(accountTexts).roles;
  const { groupRoles } = provider;
  const setGroups = (changed: typeof groupRoles): void =>
    change({ groupRoles: changed, createsUsers: provider.createsUsers && changed.length > 0 });
  return (
    <>
      <Field
        label={t.issuer}
        hint={t.issuerHint}
        type="url"
        value={provider.issuer}
        onChange={({ target }) => change({ issuer: target.value })}
      />
      <Field
        label={t.clientId}
        autoComplete="off"
        value={provider.clientId}
        onChange={({ target }) => change({ clientId: target.value })}
      />
      <Field
        label={t.clientSecret}
        hint={hasSecret ? t.secretKept : undefined}
        type="password"
        autoComplete="new-password"
        required={!hasSecret}
        value={provider.clientSecret}
        onChange={({ target }) => change({ clientSecret: target.value })}
      />
      <div className="stack tight">
        <h2>{t.groupRoles}</h2>
        <p className="detail">{t.groupRolesHint}</p>
      </div>
      {groupRoles.map(({ group, role }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: A row has no identity but its place.
        <div key={place} className="group-role">
          <Field
            label={t.group}
            value={group}
            onChange={({ target }) => setGroups(groupRoles.with(place, { group: target.value, role }))}
          />
          <SelectField
            label={t.role}
            value={role}
            onChange={({ target }) =>
              setGroups(groupRoles.with(place, { group, role: roles[target.selectedIndex] ?? role }))
            }
          >
            {roles.map((one) => (
              <option key={one} value={one}>
                {roleNames[one]}
              </option>
            ))}
          </SelectField>
          <button
            type="button"
            className="button quiet icon"
            aria-label={t.removeGroup(group)}
            onClick={() => setGroups(groupRoles.toSpliced(place, 1))}
          >
            <X />
          </button>
        </div>
      ))}
      <div className="actions">
        <button
          type="button"
          className="button small"
          onClick={() => setGroups([...groupRoles, { group: "", role: "viewer" }])}
        >
          <Plus />
          {t.addGroup}
        </button>
      </div>
      {groupRoles.length > 0 && (
        <>
          <Field
            label={t.groupsClaim}
            value={provider.groupsClaim}
            onChange={({ target }) => change({ groupsClaim: target.value })}
          />
          <Check checked={provider.createsUsers} onChange={(createsUsers) => change({ createsUsers })}>
            {t.createsUsers}
          </Check>
        </>
      )}
    </>
  );
}
