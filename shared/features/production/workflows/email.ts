import * as z from "zod";
import { safeFileName } from "../../../contracts/file-names.ts";
import { saidIn, say } from "../../../contracts/said.ts";
import type { Services } from "../../../kernel/services.ts";
import type { MailOutcome, Recipients } from "../../../ports/mail.ts";
import { emailTemplates, storedFileSchema } from "../../configuration/index.ts";
import { channels } from "../../integrations/index.ts";
import {
  addressesIn,
  asRecipients,
  findProcesses,
  mergeSearchValues,
  type Process,
  putFile,
  putProcessContent,
  readProcessContent,
  readProcessFile,
  readProcessPart,
} from "../../processes/index.ts";
import { checkMailSize, fillEmail, readAttachments } from "../../rendering/index.ts";
import type { ProductionStep, StepCall, StepOutcome } from "../engine/workflow.ts";
import { mergeDependencies, readInput, requireVersion, resolverOf } from "../planning/setting.ts";
import { archiveStep } from "./archive-step.ts";
import { deliveryIdOf, factsOfDelivery, outcomeOfDelivery, warningNotes } from "./delivering.ts";
import { keptWarnings, reviewBy } from "./review.ts";
import { afterSteps } from "./workflow-steps.ts";

const text = z.string().default("");
const composedMail = z.object({
  to: text,
  cc: text,
  bcc: text,
  fromName: text,
  replyTo: text,
  subject: text,
  body: text,
  text,
  attachments: z.array(storedFileSchema),
  /** The hash of the data that it was filled with. Release 0.1.0 did not note it. */
  data: z.string().optional(),
});

/** The mail as it goes out next, or last went. */
export async function readMail(services: Services, process: Process): Promise<z.infer<typeof composedMail>> {
  const mail = composedMail.parse(JSON.parse(await readProcessPart(services, process, "mail")));
  return process.sendTo === null ? mail : { ...mail, to: process.sendTo, cc: "", bcc: "" };
}

async function compose(call: StepCall): Promise<StepOutcome> {
  const { process } = call;
  const resolver = resolverOf(call);
  const [template, input, sources] = await Promise.all([
    requireVersion(resolver, emailTemplates, process.template),
    readInput(call),
    findProcesses(call.store, process.tenantId, process.sourceIds),
  ]);
  const filled = await fillEmail(resolver, template, input);
  const stored = await readAttachments(resolver, template, input);
  const warnings = [filled, ...stored].flatMap((part) => part.warnings);
  const files = [...(await Promise.all(sources.map((source) => readProcessFile(call, source)))), ...stored];
  checkMailSize(files);
  const attachments = await Promise.all(files.map((file) => putFile(call, process, { ...file, pages: null })));
  const mail = await putProcessContent(
    call,
    process,
    JSON.stringify(composedMail.parse({ ...filled, attachments, data: process.parts.data })),
  );
  const names = attachments.map(({ fileName }) => fileName).join(", ");
  const addresses = addressesIn(process.sendTo ?? "", filled.to, filled.cc, filled.bcc);
  return {
    changes: {
      parts: { ...process.parts, mail },
      searchValues: mergeSearchValues(process.searchValues, asRecipients(addresses)),
      warnings: keptWarnings(warnings),
      versions: mergeDependencies(process.versions, resolver.dependencies()),
    },
    notes: [{ message: say("logComposed", { files: names || say("noAttachment") }) }, ...warningNotes(warnings)],
  };
}

/** Those who have this edition never get it again. A person's retry asks again those who refused it for good. */
function earlierRecipients({ recipients, edition, failedAttempts }: Process): Recipients | undefined {
  if (recipients?.edition !== edition) return undefined;
  return { accepted: recipients.accepted, refused: failedAttempts > 0 ? recipients.refused : [] };
}

function recipientsAfter(process: Process, { recipients, answer }: MailOutcome): Process["recipients"] {
  if (!recipients) return process.recipients;
  const { edition } = process;
  const earlier = process.recipients?.edition === edition ? process.recipients : undefined;
  const addresses = recipients.accepted.filter((address) => !earlier?.accepted.includes(address));
  return {
    ...recipients,
    edition,
    receipts: [...(earlier?.receipts ?? []), ...(answer ? [{ answer, addresses }] : [])],
  };
}

async function send(call: StepCall): Promise<StepOutcome> {
  const { process } = call;
  const { body, text: plain, attachments, data: _, ...headers } = await readMail(call, process);
  const attempt: MailOutcome = await channels.emailServer.deliver(call, process, process.emailServer ?? "", {
    ...headers,
    deliveryId: deliveryIdOf(process),
    html: body || undefined,
    text: plain || undefined,
    earlier: earlierRecipients(process),
    attachments: await Promise.all(
      attachments.map(async (file) => ({ ...file, bytes: await readProcessContent(call, process, file.sha256) })),
    ),
  });
  const { sent, recipients } = attempt;
  const message = saidIn(attempt);
  const isRejected = attempt.state === "refused" && attempt.cause === "content";
  const outcome: StepOutcome = isRejected
    ? { attempt, problem: { kind: "rejected", message } }
    : outcomeOfDelivery(call, attempt);
  const fileName = safeFileName(`${process.template}-${process.id}`, "mail", "eml");
  const file =
    sent && (await putFile(call, process, { fileName, mimeType: "message/rfc822", pages: null, bytes: sent }));
  return {
    ...outcome,
    changes: {
      ...outcome.changes,
      file: file ?? process.file,
      recipients: recipientsAfter(process, attempt),
    },
    notes: outcome.notes?.map((note) => ({ ...note, level: recipients?.refused.length ? "warning" : "info" })),
  };
}

export const emailSteps: ProductionStep[] = [
  { name: "compose", category: "email", reaches: "composed", runsAhead: true, run: compose },
  reviewBy(emailTemplates),
  { ...factsOfDelivery(channels.emailServer), reaches: "sent", run: send },
  archiveStep("email", "email"),
  afterSteps,
];
