import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { mailParts } from "../../../../shared/contracts/app/item-reviews.ts";
import type { TriedMailItem, UnsavedItem } from "../../../../shared/contracts/app/workbench.ts";
import { api, useSession } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, HtmlFrame, Notice, reveal, SelectField, ServerWords } from "../../ui/index.ts";
import { FactList } from "../configuration/facts.tsx";
import { ProductionNotice } from "../configuration/production-notice.tsx";
import { texts as itemTexts } from "../proposals/items/texts.ts";
import { texts } from "./texts.ts";

interface FilledMailProps {
  type: string;
  unsaved: UnsavedItem;
  mail: TriedMailItem;
}

export function FilledMail(props: FilledMailProps): ReactNode {
  const { parts, production } = props.mail;
  const labels = useTexts(itemTexts).mailParts;
  const lines = mailParts.filter((part) => part !== "body");
  return (
    <>
      {parts && <FactList facts={lines.map((key) => ({ key, label: labels[key], text: parts[key] ?? "" }))} />}
      {parts?.body && <HtmlFrame title={labels.body} html={parts.body} />}
      {production.outcome !== "pass" && <ProductionNotice forecast={production} />}
      {parts && <SendToSelf {...props} />}
    </>
  );
}

function SendToSelf({ type, unsaved, mail: { mailServers } }: FilledMailProps): ReactNode {
  const t = useTexts(texts);
  const { user } = useSession();
  const [chosen, choose] = useState<string>();
  const emailServer = chosen ?? mailServers[0];
  const sending = useMutation({
    mutationFn: (body: UnsavedItem & { emailServer: string }) =>
      api("POST /workbench/:type/test-mail", { params: { type }, body }),
  });
  if (!emailServer) return <p className="detail">{t.noMailServer}</p>;
  const isSent = sending.data?.state === "delivered";
  // What became of an earlier mail says nothing about the one that is on screen now.
  const isAnswered =
    !sending.isPending && JSON.stringify(sending.variables) === JSON.stringify({ ...unsaved, emailServer });
  return (
    <div className="stack tight">
      <div className="test-choices">
        {mailServers.length > 1 && (
          <SelectField label={t.sendVia} value={emailServer} onChange={({ target }) => choose(target.value)}>
            {mailServers.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </SelectField>
        )}
        <button
          type="button"
          className="button"
          disabled={sending.isPending}
          onClick={() => sending.mutate({ ...unsaved, emailServer })}
        >
          {t.send(user.email)}
        </button>
      </div>
      <p className="detail">{t.sendHint}</p>
      {isAnswered && (
        <div ref={reveal}>
          <ErrorNotice error={sending.error} />
          {sending.data && (
            <Notice tone={isSent ? "success" : "danger"} title={isSent ? t.sent : t.notSent}>
              {!isSent && <ServerWords message={sending.data} />}
            </Notice>
          )}
        </div>
      )}
    </div>
  );
}
