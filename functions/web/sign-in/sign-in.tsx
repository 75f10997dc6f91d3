import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { SignInAttempt, SignInStep } from "../../../shared/contracts/app/sign-in.ts";
import { api, useChangeSession } from "../api/index.ts";
import { useTexts } from "../language/index.ts";
import { ErrorNotice, Field, Form, Heading } from "../ui/index.ts";
import { AuthenticatorFields, CodeInput } from "./authenticator.tsx";
import { rememberedTenant, SingleSignOnForm } from "./single-sign-on.tsx";
import { texts } from "./texts.ts";

/** `onRecoveryCodes` is for codes that must stay on screen although the session has begun. */
export function SignIn({ onRecoveryCodes }: { onRecoveryCodes: (codes: string[] | null) => void }): ReactNode {
  const t = useTexts(texts);
  const changeSession = useChangeSession();
  const [credentials, setCredentials] = useState({ email: "", password: "" });
  const [step, setStep] = useState<SignInStep | null>(() => {
    const tenantId = rememberedTenant();
    return tenantId ? { next: "single_sign_on", tenantId } : null;
  });
  const signIn = useMutation({
    mutationFn: (attempt: SignInAttempt) => api("POST /session", { body: attempt }),
    onSuccess(answer, { email, password }) {
      if ("next" in answer) {
        setCredentials({ email, password });
        return setStep(answer);
      }
      const { recoveryCodes, ...session } = answer;
      onRecoveryCodes(recoveryCodes ?? null);
      changeSession(session);
    },
    gcTime: 0,
  });

  function turnTo(next: SignInStep | null): void {
    signIn.reset();
    setStep(next);
  }

  if (step?.next === "single_sign_on") {
    return <SingleSignOnForm tenantId={step.tenantId} isRequired={signIn.isSuccess} onLeave={() => turnTo(null)} />;
  }
  const submit = (
    <button type="submit" className="button primary" disabled={signIn.isPending}>
      {t.signIn}
    </button>
  );
  if (step) {
    const setUp = step.next === "set_up" ? step.setUp : undefined;
    return (
      <Form
        holdsOnly="secrets"
        key={step.next}
        onSubmit={(field) => signIn.mutate({ ...credentials, code: field("code"), setUpToken: setUp?.setUpToken })}
      >
        <Heading title={t.secondFactor} lead={setUp ? t.setUpLead : credentials.email} />
        {setUp ? <AuthenticatorFields setUp={setUp} /> : <CodeInput autoFocus />}
        <ErrorNotice error={signIn.error} meanings={{ INVALID_INPUT: t.wrongCode, RESOURCE_EXPIRED: t.ended }} />
        {submit}
        <button type="button" className="button quiet" onClick={() => turnTo(null)}>
          {t.back}
        </button>
      </Form>
    );
  }
  return (
    <Form
      holdsOnly="secrets"
      onSubmit={(field) => signIn.mutate({ email: field("email"), password: field("password") })}
    >
      <Heading title={t.signIn} lead={t.signInLead} />
      <Field label={t.email} name="email" type="email" autoComplete="username" autoFocus />
      <Field label={t.password} hint={t.forgotten} name="password" type="password" autoComplete="current-password" />
      <ErrorNotice error={signIn.error} meanings={{ UNAUTHENTICATED: t.wrongPassword }} />
      {submit}
      <button type="button" className="button quiet" onClick={() => turnTo({ next: "single_sign_on", tenantId: "" })}>
        {t.useSingleSignOn}
      </button>
    </Form>
  );
}
