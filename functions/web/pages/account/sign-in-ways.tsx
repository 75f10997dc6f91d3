import { type UseQueryResult, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { AuthenticatorSetUp, OwnSignIn } from "../../../../shared/contracts/app/sign-in.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { AuthenticatorFields, CodeInput, leaveForProvider, ShownRecoveryCodes } from "../../sign-in/index.ts";
import { Dialog, DialogButtons, ErrorNotice, Field, Form } from "../../ui/index.ts";
import { texts } from "./texts.ts";

const queryKey = ["own-sign-in"];

export function useOwnSignIn(): UseQueryResult<OwnSignIn> {
  return useQuery({ queryKey, queryFn: () => api("GET /session/ways") });
}

function PasswordInput(): ReactNode {
  return <Field label={useTexts(texts).yourPassword} name="password" type="password" autoComplete="current-password" />;
}

function ProofError({ error }: { error: unknown }): ReactNode {
  const t = useTexts(texts);
  return <ErrorNotice error={error} meanings={{ ACCESS_DENIED: t.wrongCurrent, INVALID_INPUT: t.wrongCode }} />;
}

function SetUpDialog({ setUp, onClose }: { setUp: AuthenticatorSetUp; onClose: () => void }): ReactNode {
  const t = useTexts(texts);
  const add = useMutation({
    mutationFn: (proof: { password: string; code: string }) =>
      api("POST /second-factor", { body: { ...proof, setUpToken: setUp.setUpToken } }),
    gcTime: 0,
  });
  return (
    <Dialog title={t.setUp} onClose={onClose}>
      {add.data ? (
        <ShownRecoveryCodes codes={add.data.recoveryCodes} onDone={onClose} />
      ) : (
        <Form
          holdsOnly="secrets"
          onSubmit={(field) => add.mutate({ password: field("password"), code: field("code") })}
        >
          <AuthenticatorFields setUp={setUp} />
          <PasswordInput />
          <ProofError error={add.error} />
          <DialogButtons submit={t.switchOn} busy={add.isPending} onCancel={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

function RemoveDialog({ own, onClose }: { own: OwnSignIn; onClose: () => void }): ReactNode {
  const t = useTexts(texts);
  const remove = useMutation({
    mutationFn: (proof: { password: string; code: string }) => api("DELETE /second-factor", { body: proof }),
    onSuccess: onClose,
    gcTime: 0,
  });
  return (
    <Dialog title={t.remove} onClose={onClose}>
      <Form
        holdsOnly="secrets"
        onSubmit={(field) => remove.mutate({ password: field("password"), code: field("code") })}
      >
        <p>{own.rule === "second_factor" ? t.removeRequired : t.removeText}</p>
        <PasswordInput />
        <CodeInput />
        <ProofError error={remove.error} />
        <DialogButtons submit={t.remove} destructive busy={remove.isPending} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

export function SecondFactorCard({ own }: { own: OwnSignIn }): ReactNode {
  const t = useTexts(texts);
  const client = useQueryClient();
  const [isRemoving, setRemoving] = useState(false);
  const offer = useMutation({ mutationFn: () => api("POST /second-factor/set-up"), gcTime: 0 });
  const left = own.recoveryCodesLeft;

  function close(): void {
    offer.reset();
    setRemoving(false);
    void client.invalidateQueries({ queryKey });
  }

  return (
    <section className="card stack">
      <h2>{t.secondFactor}</h2>
      <p>{left === null ? t.secondFactorOff : t.secondFactorOn(left)}</p>
      <ErrorNotice error={offer.error} />
      <div className="actions">
        <button type="button" className="button" onClick={() => (left === null ? offer.mutate() : setRemoving(true))}>
          {left === null ? t.setUp : t.remove}
        </button>
      </div>
      {offer.data && <SetUpDialog setUp={offer.data} onClose={close} />}
      {isRemoving && <RemoveDialog own={own} onClose={close} />}
    </section>
  );
}

export function SingleSignOnCard({ own }: { own: OwnSignIn }): ReactNode {
  const t = useTexts(texts);
  const link = useMutation({
    mutationFn: (password: string) => api("POST /single-sign-on/link", { body: { password } }),
    onSuccess: leaveForProvider,
  });
  return (
    <section className="card stack">
      <h2>{t.singleSignOn}</h2>
      <p>{own.singleSignOn === "linked" ? t.linked : t.unlinked}</p>
      {own.singleSignOn === "unlinked" && own.hasPassword && (
        <Form holdsOnly="secrets" onSubmit={(field) => link.mutate(field("password"))}>
          <PasswordInput />
          <ProofError error={link.error} />
          <div className="actions">
            <button type="submit" className="button" disabled={link.isPending}>
              {t.link}
            </button>
          </div>
        </Form>
      )}
    </section>
  );
}
