import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, hasCode, sessionKey } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, Form, Heading, Loading, Notice } from "../../ui/index.ts";
import { NewPasswordFields } from "./new-password-fields.tsx";
import { texts } from "./texts.ts";

export function ResetPassword(): ReactNode {
  const t = useTexts(texts);
  const client = useQueryClient();
  const token = location.hash.slice(1);
  const check = useQuery({
    queryKey: ["reset-link", token],
    queryFn: () => api("POST /password-reset/check", { body: { token } }),
    enabled: token !== "",
    staleTime: Infinity,
    gcTime: 0,
  });
  const reset = useMutation({
    mutationFn: (newPassword: string) => api("POST /password-reset", { body: { token, newPassword } }),
    onSuccess: () => client.invalidateQueries({ queryKey: sessionKey }),
  });

  function body(): ReactNode {
    if (check.isLoading) return <Loading />;
    if (reset.isSuccess) {
      return (
        <>
          <Notice tone="success" title={t.changed} />
          <Link className="button primary" href="/" replace>
            {t.toSignIn}
          </Link>
        </>
      );
    }
    if (!token || hasCode(check.error, "RESOURCE_EXPIRED")) return <Notice tone="danger" title={t.linkEnded} />;
    return (
      <Form holdsOnly="secrets" onSubmit={(field) => reset.mutate(field("newPassword"))}>
        <NewPasswordFields />
        <ErrorNotice error={reset.error} meanings={{ NOT_FOUND: t.linkEnded, RESOURCE_EXPIRED: t.linkEnded }} />
        <button type="submit" className="button primary" disabled={reset.isPending}>
          {t.reset}
        </button>
      </Form>
    );
  }

  return (
    <>
      <Heading title={t.resetTitle} />
      {body()}
    </>
  );
}
