import { ImprimaturError } from "../../../../contracts/errors.ts";
import { say } from "../../../../contracts/said.ts";
import type { Services } from "../../../../kernel/services.ts";
import type { Reader } from "../../../../kernel/store/store.ts";
import { findProcesses, type Note, type Process, type ProcessWriter, saveProcess } from "../../../processes/index.ts";
import { isReleased, readMail, restart } from "../../../production/index.ts";
import { checkAtRest, findLiving, isUnsentMail } from "./relatives.ts";

/** The changes by which a mail is composed again. Mailboxes would drop it if it kept its Message-ID. */
export function composedAnew({ edition }: Process): Partial<Process> {
  return { state: "created", step: "compose", edition: edition + 1 };
}

export async function mailsAttaching(reader: Reader, { tenantId, awaitedBy }: Process): Promise<Process[]> {
  const waiting = await findLiving(reader, tenantId, awaitedBy);
  return waiting.filter(({ type, successorId }) => type === "email" && successorId === null);
}

/** An unsent mail waits for a document that is made again, and is then composed with the new file. */
export function awaiting(mail: Process, document: Process): Process {
  if (!isUnsentMail(mail)) return mail;
  const gate = { step: "compose", waitsFor: [...new Set([...(mail.gate?.waitsFor ?? []), document.id])] };
  const changes = { ...(mail.state === "composed" && composedAnew(mail)), gate };
  // One that may have arrived stays blocked, since only a person may send it again.
  return mail.failure?.outcomeUnknown ? { ...mail, ...changes } : restart(mail, changes);
}

/** Call it in the transaction that has a document rendered again. */
export async function holdBackMails(ledger: ProcessWriter, document: Process, note: Note): Promise<void> {
  const mails = (await mailsAttaching(ledger.transaction, document)).filter(
    (mail) => isUnsentMail(mail) && !mail.gate?.waitsFor.includes(document.id),
  );
  await checkAtRest(ledger.transaction, mails);
  for (const mail of mails) await saveProcess(ledger, mail, awaiting(mail, document), [note]);
}

/** The processes whose files a mail attaches. It is refused while one of them may not go out. */
export async function releasedSources(reader: Reader, { tenantId, id, sourceIds }: Process): Promise<Process[]> {
  const sources = await findProcesses(reader, tenantId, sourceIds);
  const unfit = sources.find((source) => !isReleased(source));
  if (!unfit) return sources;
  throw new ImprimaturError(
    "CONFLICT",
    say("mailAttaches", {
      id,
      type: unfit.type,
      other: unfit.id,
      problem: unfit.step ? say("notChecked") : say(unfit.state === "replaced" ? "wasReplaced" : "wasDiscarded"),
    }),
    say("dealWithThat"),
  );
}

/** Gives a test of whether the mail's data or one of these sources has changed since it was composed. */
export async function outdatedTest(services: Services, email: Process): Promise<(sources: Process[]) => boolean> {
  const { data = email.parts.data, attachments } = await readMail(services, email);
  const isAttached = ({ file }: Process): boolean => !file || attachments.some(({ sha256 }) => sha256 === file.sha256);
  return (sources) => data !== email.parts.data || !sources.every(isAttached);
}
