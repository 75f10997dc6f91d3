import * as z from "zod";
import { type ChannelField, optionOfChannel, perChannel, perChannelOption } from "../../../contracts/channels.ts";
import { outputFormats } from "../../../contracts/documents.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { processLimits } from "../../../contracts/limits.ts";
import { isAddressLine } from "../../../contracts/mail-addresses.ts";
import type { ProcessType, ResolutionMode } from "../../../contracts/processes.ts";
import type { Said } from "../../../contracts/said.ts";
import { isJsonObject, type JsonObject } from "../../../kernel/json.ts";
import type { BusinessServices, Services } from "../../../kernel/services.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import type { Tenant } from "../../access/index.ts";
import { identifierInput } from "../../configuration/index.ts";
import {
  externalIdInput,
  type Note,
  type ParsedFilters,
  type Process,
  type ProcessWriter,
} from "../../processes/index.ts";
import { commentInput, metadataInput, optionalText } from "../../production/index.ts";

const addressList = z.string().max(processLimits.commentLength).refine(isAddressLine, inputRule("addressList"));

export const optionsInput = z.strictObject({
  renderData: objectOrArray.optional().describe("Replaces the data whole."),
  metadata: metadataInput.optional(),
  templateIdentifier: identifierInput.optional(),
  format: z.enum(outputFormats).optional(),
  externalId: optionalText(externalIdInput),
  ...perChannelOption(() => optionalText(identifierInput)),
  comment: optionalText(commentInput),
  payload: z
    .custom<JsonObject>(isJsonObject, inputRule("jsonObject"))
    .meta({ type: "object" })
    .optional()
    .describe("For correct_xml: the full invoice."),
  to: optionalText(addressList).describe("For resend: other addresses."),
});
export type Options = z.output<typeof optionsInput>;

/** The destination in each channel that the options name, or else the one that the process has. */
export function destinationsAfter(process: Process, options: Options): Record<ChannelField, string | null> {
  return perChannel((field) => {
    const named = options[optionOfChannel(field)];
    return named === undefined ? process[field] : named;
  });
}

/** One process of a job, and what is to be done to it. */
export interface Assignment {
  tenant: Tenant;
  process: Process;
  resolutionMode: ResolutionMode;
  options: Options;
  reason: string | null;
  /** Goes to every process that the action sets going, so that the job's item can follow it. */
  errand: Process["errand"];
  /** Says who did what. It goes to the log of every process that the action changes. */
  note: Note;
}

/** An action whose slow work is done. Until `commit`, no record refers to any of it. */
export interface ActionChange {
  /** Gives the processes to wake. Left out, the item is successful as it is. */
  commit?: (ledger: ProcessWriter, process: Process) => Promise<Process[]>;
  newRequest?: Process;
  simulation?: string;
}

export interface Action {
  types: readonly ProcessType[];
  /** The action takes exactly one process. */
  single?: true | undefined;
  needsReason?: true;
  options: readonly (keyof Options)[];
  /** What is added to a caller's filters, to narrow the search for processes that allow it. */
  implies?: (filters: ParsedFilters) => ParsedFilters;
  /** To a delivery that is being retried, it does only what would happen anyway. So an attempt under way fulfils it. */
  onlyHastens?: true;
  mayRecompute: (process: Process, mode: ResolutionMode) => boolean;
  mayDeliver: boolean;
  /** The addresses to which it would send a mail in place of that mail's own, for the person who decides. */
  sendsTo?: (process: Process, options: Options) => string | null;
  /** Why the process does not allow it now, as the end of a sentence about the process. */
  obstacle: (process: Process) => Said | false;
  /** What it would end for good together with the process, for the person who decides. */
  endsAlong?: ((reader: Reader, process: Process) => Promise<Process[]>) | undefined;
  /** Refuses options that cannot work. It runs when the action is prepared for review. */
  check?: (services: Services, process: Process, options: Options) => Promise<void>;
  prepare: (services: BusinessServices, assignment: Assignment) => Promise<ActionChange>;
}
