import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type MailTrial, mailParts, type TriedMail } from "../../../../../shared/contracts/app/item-reviews.ts";
import { causeOf } from "../../../../../shared/contracts/forecast.ts";
import { type Said, say } from "../../../../../shared/contracts/said.ts";
import { api } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Loaded } from "../../../ui/index.ts";
import { type Fact, FactList } from "../../configuration/facts.tsx";
import { ProductionNotice } from "../../configuration/production-notice.tsx";
import { FactChange } from "./field-changes.tsx";
import { useReport } from "./review-state.ts";
import { texts } from "./texts.ts";
import { newObstacle, TrialHead, type TrialProps, trialBody } from "./trial.tsx";

function errorsOf(name: string, { before, after }: MailTrial): Said[] {
  if (after && !after.parts) return [say("about", { subject: name, problem: causeOf(after.production) })];
  return newObstacle(name, { before: before?.production, after: after?.production });
}

export function MailTrialView({ item, change, name }: TrialProps): ReactNode {
  const t = useTexts(texts);
  const [testDataId, choose] = useState("");
  const query = useQuery({
    queryKey: ["mail trial", item, testDataId],
    queryFn: () => api("POST /proposals/:id/items/:index/mail", { params: item, body: trialBody(testDataId) }),
    staleTime: Infinity,
  });
  const errors = query.data ? errorsOf(name, query.data) : [];
  useReport(`${item.index} mail`, { isLoading: query.isPending, hasGap: query.isError, errors });
  if (query.data?.template === null) return <p className="muted">{t.unframed}</p>;
  return (
    <>
      <TrialHead title={t.trials.mail} testDataId={testDataId} onChoose={choose} />
      <Loaded query={query}>
        {({ template, before, after }) => (
          <>
            {template && change.type.name !== "email_templates" && <p>{t.asMail(template)}</p>}
            <Mails before={before?.parts ?? null} after={after?.parts ?? null} />
            {after && <ProductionNotice forecast={after.production} />}
          </>
        )}
      </Loaded>
    </>
  );
}

export function Mails({ before, after }: Record<"before" | "after", TriedMail["parts"]>): ReactNode {
  const t = useTexts(texts);
  const present = mailParts.filter((part) => before?.[part] || after?.[part]);
  const factOf = (mail: TriedMail["parts"], part: (typeof mailParts)[number]): Fact => ({
    key: part,
    label: t.mailParts[part],
    text: mail?.[part] ?? "",
    control: part === "body" ? "html" : "plain",
  });
  if (present.length === 0) return null;
  if (!before) return <FactList facts={present.map((part) => factOf(after, part))} />;
  return (
    <div className="rows">
      {present.map((part) => (
        <FactChange key={part} before={factOf(before, part)} after={factOf(after, part)} />
      ))}
    </div>
  );
}
