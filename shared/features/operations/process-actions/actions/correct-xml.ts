import { ImprimaturError } from "../../../../contracts/errors.ts";
import { inField, instead, say } from "../../../../contracts/said.ts";
import { jsonText } from "../../../../kernel/json.ts";
import type { Reader } from "../../../../kernel/store/store.ts";
import { isRetrying, isUnderWay, type Process, putProcessContent, saveProcess } from "../../../processes/index.ts";
import { renderedAnew, restart } from "../../../production/index.ts";
import type { Action } from "../action.ts";
import { awaiting, mailsAttaching } from "./attaching-mails.ts";
import { checkAtRest, findLiving } from "./relatives.ts";

/** What is filled from the invoice's data: its document, and the mail that attaches it. */
async function followersOf(reader: Reader, xml: Process): Promise<{ document: Process; mails: Process[] }> {
  const [document] = await findLiving(reader, xml.tenantId, xml.awaitedBy);
  if (document) return { document, mails: await mailsAttaching(reader, document) };
  const problem = say("einvoiceDocumentGone", { id: xml.id });
  throw new ImprimaturError("CONFLICT", problem, say("correctOrSendNew"));
}

/** The invoice's document is made again too, so that its pages and the XML never disagree. */
export const correctXml: Action = {
  types: ["xml"],
  single: true,
  options: ["payload"],
  mayRecompute: () => true,
  mayDeliver: true,
  obstacle: (process) => isUnderWay(process) && !isRetrying(process) && say("stillUnderWay"),
  async check(_services, _process, { payload }) {
    if (payload) return;
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("options.payload", instead("Required.", say("required"))),
      say("passFullInvoice"),
    );
  },
  async prepare(services, { process, options, errand, note }) {
    const payload = jsonText(options.payload);
    const data = await putProcessContent(services, process, payload);
    const followers = await followersOf(services.store, process);
    for (const follower of [followers.document, ...followers.mails])
      await putProcessContent(services, follower, payload);
    const corrected = (one: Process): Process => ({ ...one, parts: { ...one.parts, data } });
    return {
      async commit(ledger, current) {
        const { document, mails } = await followersOf(ledger.transaction, current);
        await checkAtRest(ledger.transaction, [document, ...mails]);
        const anew = renderedAnew(document);
        const held = restart(document, { ...anew, gate: { step: anew.step, waitsFor: [current.id] } });
        await saveProcess(ledger, document, corrected(held), [note]);
        // A mail that has gone out takes the data too, for when it is sent again.
        for (const mail of mails) await saveProcess(ledger, mail, corrected(awaiting(mail, document)), [note]);
        const gate = current.gate && { ...current.gate, waitsFor: [document.id] };
        const again = restart(current, {
          state: "created",
          step: "generate",
          edition: current.edition + 1,
          gate,
          errand,
        });
        return [await saveProcess(ledger, current, corrected(again), [note])];
      },
    };
  },
};
