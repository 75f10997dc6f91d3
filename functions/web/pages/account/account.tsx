import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, useSession } from "../../api/index.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { ErrorNotice, Field, Form, Heading, Loaded, Notice } from "../../ui/index.ts";
import { NewPasswordFields } from "./new-password-fields.tsx";
import { SecondFactorCard, SingleSignOnCard, useOwnSignIn } from "./sign-in-ways.tsx";
import { texts } from "./texts.ts";

export function Account(): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { user, tenant, subTenant, delegatedBy, expiresAt } = useSession();
  const ways = useOwnSignIn();
  return (
    <>
      <Heading title={t.title} />
      <div className="account">
        <dl className="card facts">
          <dt>{t.name}</dt>
          <dd>{user.name}</dd>
          <dt>{t.email}</dt>
          <dd>{user.email}</dd>
          <dt>{t.tenant}</dt>
          <dd>{tenant.name}</dd>
          {subTenant && (
            <>
              <dt>{t.subTenant}</dt>
              <dd>{subTenant}</dd>
            </>
          )}
          <dt>{t.rolesLabel}</dt>
          <dd>{user.roles.map((role) => t.roles[role]).join(", ")}</dd>
          <dt>{t.sessionEnds}</dt>
          <dd>{formats.dateTime(expiresAt)}</dd>
        </dl>
        <Loaded query={ways}>
          {(own) => {
            const usesPassword = own.hasPassword && own.rule !== "single_sign_on";
            return (
              <>
                {usesPassword && (
                  <section className="card stack">
                    <h2>{t.change}</h2>
                    {delegatedBy ? <p className="muted">{t.delegated}</p> : <ChangePassword email={user.email} />}
                  </section>
                )}
                {usesPassword && !delegatedBy && <SecondFactorCard own={own} />}
                {own.singleSignOn !== "off" && !delegatedBy && <SingleSignOnCard own={own} />}
              </>
            );
          }}
        </Loaded>
      </div>
    </>
  );
}

function ChangePassword({ email }: { email: string }): ReactNode {
  const t = useTexts(texts);
  // Counting the changes gives a fresh, empty form after each.
  const [changes, setChanges] = useState(0);
  const change = useMutation({
    mutationFn: (passwords: { currentPassword: string; newPassword: string }) =>
      api("POST /password", { body: passwords }),
    onSuccess: () => setChanges(changes + 1),
  });
  return (
    <Form
      holdsOnly="secrets"
      key={changes}
      onSubmit={(field) =>
        change.mutate({ currentPassword: field("currentPassword"), newPassword: field("newPassword") })
      }
    >
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label={t.current} name="currentPassword" type="password" autoComplete="current-password" />
      <NewPasswordFields />
      <ErrorNotice error={change.error} meanings={{ ACCESS_DENIED: t.wrongCurrent }} />
      {change.isSuccess && <Notice tone="success" title={t.changed} />}
      <div className="actions">
        <button type="submit" className="button primary" disabled={change.isPending}>
          {t.change}
        </button>
      </div>
    </Form>
  );
}
