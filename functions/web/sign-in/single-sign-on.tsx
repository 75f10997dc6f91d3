import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { pagePaths } from "../../../shared/contracts/app/pages.ts";
import { api } from "../api/index.ts";
import { useTexts } from "../language/index.ts";
import { ErrorNotice, Field, Form, Heading, Loading } from "../ui/index.ts";
import { texts } from "./texts.ts";

const tenantKey = "imprimatur.tenant";
const returnKey = "imprimatur.return";

/** The tenant that the address names, or else the one that this browser last signed in to through its provider. */
export const rememberedTenant = (): string | null =>
  new URLSearchParams(location.search).get("tenant") ?? localStorage.getItem(tenantKey);

/** The present address is kept, so that an approval or consent link is still the address afterwards. */
export function leaveForProvider({ redirectTo }: { redirectTo: string }): void {
  sessionStorage.setItem(returnKey, location.pathname + location.search + location.hash);
  location.assign(redirectTo);
}

const returnPath = (): string => sessionStorage.getItem(returnKey) ?? pagePaths.proposals();

interface SingleSignOnFormProps {
  tenantId: string;
  /** The user has come here with the right password, which the tenant does not accept. */
  isRequired: boolean;
  onLeave: () => void;
}

export function SingleSignOnForm({ tenantId, isRequired, onLeave }: SingleSignOnFormProps): ReactNode {
  const t = useTexts(texts);
  const start = useMutation({
    mutationFn: (typed: string) => api("POST /single-sign-on", { body: { tenantId: typed } }),
    onSuccess: leaveForProvider,
  });
  return (
    <Form holdsOnly="secrets" onSubmit={(field) => start.mutate(field("tenantId"))}>
      <Heading title={t.singleSignOn} lead={isRequired ? t.singleSignOnRequired : t.signInLead} />
      <Field
        label={t.tenantId}
        hint={t.tenantIdHint}
        name="tenantId"
        defaultValue={tenantId}
        autoCapitalize="none"
        autoFocus
      />
      <ErrorNotice error={start.error} meanings={{ NOT_FOUND: t.noSuchTenant, CONFLICT: t.providerFailed }} />
      <button type="submit" className="button primary" disabled={start.isPending}>
        {t.proceed}
      </button>
      <button type="button" className="button quiet" onClick={onLeave}>
        {t.usePassword}
      </button>
    </Form>
  );
}

/** The screen to which the identity provider sends the browser back. */
export function SingleSignOnReturn(): ReactNode {
  const t = useTexts(texts);
  // A query runs once however often the screen is mounted, and a code can be redeemed only once.
  const { error } = useQuery({
    queryKey: ["single-sign-on"],
    async queryFn() {
      const { tenant } = await api("POST /single-sign-on/finish", { body: { query: location.search } });
      localStorage.setItem(tenantKey, tenant.id);
      location.replace(location.origin + returnPath());
      return null;
    },
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  if (!error) return <Loading />;
  return (
    <>
      <Heading title={t.singleSignOn} />
      <ErrorNotice
        error={error}
        meanings={{ ACCESS_DENIED: t.notAdmitted, CONFLICT: t.providerFailed, RESOURCE_EXPIRED: t.ended }}
      />
      <Link className="button primary" href={returnPath()} replace>
        {t.back}
      </Link>
    </>
  );
}
