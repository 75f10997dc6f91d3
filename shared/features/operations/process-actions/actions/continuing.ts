import { say, sentences } from "../../../../contracts/said.ts";
import {
  addressesIn,
  asRecipients,
  isRetrying,
  mergeSearchValues,
  type Process,
  saveProcess,
} from "../../../processes/index.ts";
import { applyOutcome, isReleased, resolveAgain, restart } from "../../../production/index.ts";
import type { Action, Options } from "../action.ts";
import { composedAnew, holdBackMails, outdatedTest, releasedSources } from "./attaching-mails.ts";

export const retry: Action = {
  types: ["rendering_request", "document", "email", "xml", "data_collector", "batch"],
  implies: ({ failureCategory }) => (failureCategory ? {} : { blocked: true }),
  onlyHastens: true,
  options: [],
  mayRecompute: (process, mode) => mode === "retry" || !isReleased(process),
  mayDeliver: true,
  obstacle: (process) => !process.blocked && !isRetrying(process) && say("notBlocked"),
  async prepare(services, { process, resolutionMode, errand, note }) {
    const changes = resolutionMode === "retry" ? await resolveAgain(services, process) : {};
    return {
      async commit(ledger, current) {
        const again = restart(current, { ...changes, errand });
        if (again.type === "document" && !isReleased(again)) await holdBackMails(ledger, again, note);
        return [await saveProcess(ledger, current, again, [note])];
      },
    };
  },
};

export const release: Action = {
  types: ["document", "email"],
  implies: () => ({ failureCategory: "review" }),
  options: [],
  mayRecompute: () => false,
  mayDeliver: true,
  obstacle: ({ blocked, failure }) => !(blocked && failure?.category === "review") && say("notHeld"),
  prepare: async (_, { errand, note }) => ({
    commit: (ledger, current) => applyOutcome(ledger, current, { changes: { errand }, notes: [note] }),
  }),
};

const sendsTo = ({ sendTo }: Process, { to = sendTo }: Options): string | null => to;

export const resend: Action = {
  types: ["email"],
  options: ["to"],
  sendsTo,
  mayRecompute: ({ sourceIds }) => sourceIds.length > 0,
  mayDeliver: true,
  obstacle: ({ step, blocked }) => !(step === null || (step === "send" && blocked)) && say("notSent"),
  async check({ store }, email) {
    await releasedSources(store, email);
  },
  async prepare(services, { process, options, errand, note }) {
    const sendTo = sendsTo(process, options);
    const searchValues = mergeSearchValues(process.searchValues, asRecipients(addressesIn(sendTo ?? "")));
    const notes = [sendTo ? { ...note, message: sentences(note.message, say("logGoesTo", { sendTo })) } : note];
    const isOutdated = await outdatedTest(services, process);
    return {
      async commit(ledger, current) {
        // Mailboxes drop a second mail with the same Message-ID. That is wanted while the first is in doubt. Within
        // one edition, those who already have a mail that others refused do not get it again.
        const edition = current.edition + (current.state === "done" || sendTo !== current.sendTo ? 1 : 0);
        const changes: Partial<Process> = isOutdated(await releasedSources(ledger.transaction, current))
          ? composedAnew(current)
          : { state: "composed", step: "send", edition };
        return [
          await saveProcess(ledger, current, restart(current, { ...changes, sendTo, searchValues, errand }), notes),
        ];
      },
    };
  },
};
