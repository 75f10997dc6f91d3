import { channelFacts, fileChannelFields } from "../../../contracts/channels.ts";
import { processLimits } from "../../../contracts/limits.ts";
import { inEnglishOnly, joined, saidIn, say, type Worded } from "../../../contracts/said.ts";
import type { DeliveryOutcome } from "../../../ports/call-failure.ts";
import { type Channel, channels, type FileParcel } from "../../integrations/index.ts";
import { type Process, readProcessFile } from "../../processes/index.ts";
import type { Problem, ProductionStep, StepCall, StepOutcome } from "../engine/workflow.ts";
import { objectOf } from "../planning/setting.ts";

/** Every attempt at one edition has the same id. The time in it keeps apart deployments that count their ids alike. */
export function deliveryIdOf({ id, edition, createdAt }: Process): string {
  return `dlv_${createdAt.toString(36)}_${id}_${edition}`;
}

const problemKinds = { retry: "undelivered", unknown: "unknown", refused: undefined } as const;

export function outcomeOfDelivery({ process, clock }: StepCall, attempt: DeliveryOutcome): StepOutcome {
  const { state } = attempt;
  const message = saidIn(attempt);
  if (state !== "delivered") return { attempt, problem: { message, kind: problemKinds[state] } };
  return { attempt, changes: { deliveredAt: process.deliveredAt ?? clock.now() }, notes: [{ message }] };
}

/** What the steps of all channels have in common. */
export function factsOfDelivery(
  channel: Channel,
): Pick<ProductionStep, "name" | "category" | "channel" | "callsOutside"> {
  return { name: channel.step, category: channelFacts[channel.field].category, channel, callsOutside: true };
}

async function parcelOf(call: StepCall): Promise<FileParcel> {
  const { process } = call;
  return {
    deliveryId: deliveryIdOf(process),
    fields: {
      type: process.type,
      processId: process.id,
      requestId: process.parentId,
      template: process.template,
      brandIdentifier: process.brandIdentifier,
      subTenant: process.subTenant,
      externalId: process.externalId,
      metadata: objectOf(process.metadata),
      warnings: process.warnings.map(inEnglishOnly),
      ...(process.batchRow && { batchId: process.batchRow.batchId, row: process.batchRow.row }),
    },
    document: await readProcessFile(call, process),
  };
}

/** A ZUGFeRD invoice's XML travels inside its document. */
const isEmbedded = ({ type, einvoice }: Process): boolean => type === "xml" && einvoice?.format === "zugferd";

/** One step for each channel that carries files, so that none is repeated because another fails. */
export function deliveriesOf(
  hasFile: (process: Process) => boolean,
  pack: (call: StepCall) => Promise<FileParcel | { problem: Problem }>,
): ProductionStep[] {
  return fileChannelFields
    .map((field) => channels[field])
    .map((channel) => ({
      ...factsOfDelivery(channel),
      reaches: "delivered",
      applies: (process) => process[channel.field] !== null && hasFile(process),
      async run(call: StepCall) {
        const parcel = await pack(call);
        if ("problem" in parcel) return parcel;
        const identifier = call.process[channel.field] ?? "";
        return outcomeOfDelivery(call, await channel.deliver(call, call.process, identifier, parcel));
      },
    }));
}

export const fileDeliveries = deliveriesOf((process) => !isEmbedded(process), parcelOf);

export function warningNotes(warnings: readonly Worded[]): NonNullable<StepOutcome["notes"]> {
  const lines = warnings.slice(0, processLimits.loggedWarnings).map(saidIn);
  if (warnings.length > lines.length) lines.push(say("logMore", { number: warnings.length - lines.length }));
  return lines.length > 0 ? [{ level: "warning", message: joined(lines, "\n") }] : [];
}
