import { parse } from "lossless-json";
import type { ActionOptions, ActionRequest } from "../../../../../shared/contracts/app/processes.ts";
import {
  channelFields,
  fileChannelFields,
  optionOfChannel,
  perChannelOption,
} from "../../../../../shared/contracts/channels.ts";
import { describeJsonError } from "../../../../../shared/contracts/json-problems.ts";
import type { ProcessAction } from "../../../../../shared/contracts/processes.ts";
import { WordedError } from "../../../../../shared/contracts/said.ts";
import type { KeptName } from "../../../ui/index.ts";
import type { ShownProcess } from "../parts/queries.ts";

export type OptionName = keyof ActionOptions;

/** Options as the text of their fields. */
export type OptionTexts = Partial<Record<OptionName, string>>;

const ofFileChannels: OptionName[] = fileChannelFields.map(optionOfChannel);

const ofRequest: OptionName[] = [
  "renderData",
  "templateIdentifier",
  "format",
  ...channelFields.map(optionOfChannel),
  "externalId",
  "comment",
  "metadata",
];

export const optionsOfAction: Partial<Record<ProcessAction, OptionName[]>> = {
  reassign: ["templateIdentifier", ...ofFileChannels],
  reprocess: ofRequest.filter((name) => !ofFileChannels.includes(name)),
  correct_request: ofRequest,
  simulate_request: ofRequest,
  correct_xml: ["payload"],
  resend: ["to"],
};

/** The others either render nothing, or start a new request, which takes the current configuration. */
export const takesResolutionMode = (action: ProcessAction): boolean =>
  ["retry", "regenerate", "reassign"].includes(action);

export const holdsJson = (name: OptionName): boolean => ["renderData", "metadata", "payload"].includes(name);

export function inheritedFrom(process: ShownProcess, payload: string): Required<OptionTexts> {
  return {
    renderData: payload,
    payload,
    metadata: process.metadataText,
    templateIdentifier: process.template,
    format: process.format,
    externalId: process.externalId ?? "",
    ...perChannelOption((field) => process[field] ?? ""),
    comment: process.comment ?? "",
    to: process.sendTo ?? "",
  };
}

export class InvalidJson extends WordedError {
  constructor(
    readonly option: OptionName,
    cause: unknown,
    text: string,
  ) {
    super(describeJsonError(cause instanceof Error ? cause.message : String(cause), text));
  }
}

function valueOfOption(name: OptionName, text: string): unknown {
  if (!holdsJson(name)) return text;
  try {
    return parse(name === "metadata" ? text.trim() || "{}" : text);
  } catch (error) {
    throw new InvalidJson(name, error, text);
  }
}

/** Only what was changed, so that the confirmation shows just that. `correct_xml` always needs its payload. */
export function changedOptions(names: OptionName[], typed: OptionTexts, inherited: OptionTexts): ActionOptions {
  // A field does not keep the kind of a line break.
  const lines = (text = ""): string => text.replaceAll("\r\n", "\n");
  const changed = names.filter((name) => name === "payload" || lines(typed[name]) !== lines(inherited[name]));
  return Object.fromEntries(changed.map((name) => [name, valueOfOption(name, typed[name] ?? "")]));
}

/** A simulation and a correction of one request share their input, so that what was tried can be applied. */
export function keptNameOf({ action, ids }: Pick<ActionRequest, "action" | "ids">): KeptName {
  return ["action", action === "simulate_request" ? "correct_request" : action, ...(ids ?? [])];
}
