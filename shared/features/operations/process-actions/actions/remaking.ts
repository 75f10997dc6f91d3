import { fileChannelFields, optionOfChannel } from "../../../../contracts/channels.ts";
import { ImprimaturError } from "../../../../contracts/errors.ts";
import { inField, say } from "../../../../contracts/said.ts";
import type { Services } from "../../../../kernel/services.ts";
import { defaultBrand, resolveVersion, templates } from "../../../configuration/index.ts";
import { type Process, saveProcess } from "../../../processes/index.ts";
import {
  archiveIfPartlyDelivered,
  checkDestinations,
  renderedAnew,
  resolveAgain,
  restart,
} from "../../../production/index.ts";
import { type Action, destinationsAfter } from "../action.ts";
import { holdBackMails } from "./attaching-mails.ts";
import { whileMoving } from "./obstacles.ts";

const reassignOptions = ["templateIdentifier", ...fileChannelFields.map(optionOfChannel)] as const;

export const regenerate: Action = {
  types: ["document"],
  single: true,
  options: [],
  mayRecompute: () => true,
  mayDeliver: true,
  obstacle: whileMoving,
  async prepare(services, { tenant, process, resolutionMode, options, errand, note }) {
    await archiveIfPartlyDelivered({ ...services, tenant, process });
    const template = options.templateIdentifier ?? process.template;
    const changes = { ...renderedAnew(process), ...destinationsAfter(process, options), template, errand };
    // The original versions are those of the original template.
    const isResolvedAgain = resolutionMode === "retry" || template !== process.template;
    const resolved = isResolvedAgain ? await resolveAgain(services, { ...process, ...changes }) : {};
    return {
      async commit(ledger, current) {
        await holdBackMails(ledger, current, note);
        return [await saveProcess(ledger, current, restart(current, { ...changes, ...resolved }), [note])];
      },
    };
  },
};

async function checkTemplate(services: Services, process: Process, identifier: string): Promise<void> {
  const brandIdentifier = process.brandIdentifier ?? defaultBrand;
  const template = await resolveVersion(services, { ...process, brandIdentifier }, templates, identifier);
  if (!template) {
    const problem = inField(
      "options.templateIdentifier",
      say("brandLacksTemplate", { brandIdentifier, name: identifier }),
    );
    throw new ImprimaturError("NOT_FOUND", problem, say("findTemplate"));
  }
  if (identifier === process.template || !(process.einvoice || template.compact.einvoiceProfile)) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField("options.templateIdentifier", say("einvoiceNotReassigned")),
    say("correctRequestInstead"),
  );
}

export const reassign: Action = {
  ...regenerate,
  options: reassignOptions,
  async check(services, process, options) {
    if (reassignOptions.every((name) => options[name] === undefined)) {
      throw new ImprimaturError(
        "INVALID_INPUT",
        inField("options", say("reassignNeeds", { reassignOptions: reassignOptions.join(" or ") })),
        say("regenerateInstead"),
      );
    }
    await checkDestinations(services, { ...process, ...destinationsAfter(process, options), emailServer: null });
    if (options.templateIdentifier) await checkTemplate(services, process, options.templateIdentifier);
  },
};
