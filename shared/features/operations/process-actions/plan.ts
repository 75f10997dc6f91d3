import * as z from "zod";
import type { ProcessActionReview } from "../../../contracts/app/processes.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { processActionLimits } from "../../../contracts/limits.ts";
import { processActions, processTypes, resolutionModes } from "../../../contracts/processes.ts";
import { inField, say } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { isFault } from "../../../contracts/warnings.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { newId } from "../../../kernel/ids.ts";
import { jsonText } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { filterShape, type Process, readingProcesses, summariseProcess, summaryOutput } from "../../processes/index.ts";
import { goesNowhere } from "../../production/index.ts";
import { type Action, destinationsAfter, type Options } from "./action.ts";
import type { ActionInput } from "./action-input.ts";
import { actions } from "./actions/index.ts";
import { selectProcesses } from "./select-processes.ts";

const time = z.string().optional();

/** An action with all that it would do frozen. */
export const planSchema = z.object({
  jobId: z.string(),
  processType: z.enum(processTypes),
  action: z.enum(processActions),
  reason: z.string().nullable(),
  resolutionMode: z.enum(resolutionModes),
  filters: z
    .object({ ...filterShape, createdFrom: time, createdBefore: time, finishedFrom: time, finishedBefore: time })
    .nullable(),
  moreRemain: z.boolean(),
  optionsText: z.string().nullable(),
  inherited: z.object({ profile: z.string(), skipValidation: z.boolean() }).nullable(),
  mayRecompute: z.boolean(),
  mayDeliver: z.boolean(),
  redirects: z.array(z.object({ to: z.string(), ids: z.array(z.int()) })).default([]),
  withFaults: z.int().default(0),
  inNoFile: z.int().default(0),
  alsoEnds: z.array(summaryOutput.pick({ id: true, processType: true, template: true })).default([]),
  items: z.array(
    summaryOutput
      .pick({ id: true, state: true, blocked: true, failureCategory: true, template: true, externalId: true })
      .extend({ outcomeUnknown: z.boolean(), turn: z.int(), retrying: z.boolean().default(false) }),
  ),
});
export type ActionPlan = z.infer<typeof planSchema>;

function checkFits({ action: name, processType, reason, filters, options = {} }: ActionInput): void {
  const action = actions[name];
  if (!action.types.includes(processType)) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("action", say("actionForOthers", { name, types: action.types.join(", "), processType })),
      say("chooseOtherAction"),
    );
  }
  if (action.needsReason && !reason) {
    throw new ImprimaturError("INVALID_INPUT", inField("reason", say("needsReason", { name })), say("sayWhy"));
  }
  if (options.to && filters) {
    const problem = inField("options.to", say("filtersCouldMisdirect"));
    throw new ImprimaturError("INVALID_INPUT", problem, say("nameMails"));
  }
  const known: readonly string[] = action.options;
  const stray = Object.entries(options).find(([option, value]) => value !== undefined && !known.includes(option));
  if (!stray) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField(`options.${stray[0]}`, say("strayOption", { name, known: known.join(", ") || "no options" })),
    say("leaveOptionOut"),
  );
}

function optionsTextOf({ options = {} }: ActionInput): string | null {
  if (Buffer.byteLength(jsonText(options)) > processActionLimits.optionsBytes) {
    const limit = formatBytes(processActionLimits.optionsBytes);
    throw new ImprimaturError(
      "LIMIT_EXCEEDED",
      inField("options", say("largeOptions", { limit })),
      say("sendLessData"),
    );
  }
  return Object.values(options).some((value) => value !== undefined) ? jsonText(options, 2) : null;
}

async function findAlsoEnding({ store }: Call, { endsAlong }: Action, selected: Process[]): Promise<Process[]> {
  const along = await Promise.all(selected.map((process) => endsAlong?.(store, process) ?? []));
  const others = new Map(along.flat().map((process) => [process.id, process]));
  for (const { id } of selected) others.delete(id);
  return [...others.values()];
}

function listRedirects({ sendsTo }: Action, selected: Process[], options: Options): ActionPlan["redirects"] {
  const groups = new Map<string, number[]>();
  for (const process of selected) {
    const to = sendsTo?.(process, options);
    if (to) groups.set(to, [...(groups.get(to) ?? []), process.id]);
  }
  return Array.from(groups, ([to, ids]) => ({ to, ids }));
}

async function countInNoFile(call: Call, selected: Process[], options: Options): Promise<number> {
  const orders = selected.map((process) => ({ ...process, ...destinationsAfter(process, options) }));
  return (await Promise.all(orders.map((order) => goesNowhere(call, order)))).filter(Boolean).length;
}

export async function planAction(call: Call, input: ActionInput): Promise<ActionPlan> {
  checkAccess(call, readingProcesses);
  checkFits(input);
  const optionsText = optionsTextOf(input);
  const action = actions[input.action];
  const { selected, moreRemain } = await selectProcesses(call, input);
  for (const process of selected) await action.check?.(call, process, input.options ?? {});
  const { filters, resolutionMode } = input;
  const timeOf = (at: number | undefined): string | undefined => (at === undefined ? at : isoTime(at));
  return planSchema.parse({
    ...input,
    optionsText,
    moreRemain,
    jobId: newId("job", call.clock.now()),
    reason: input.reason || null,
    filters: filters
      ? {
          ...filters,
          createdFrom: timeOf(filters.createdFrom),
          createdBefore: timeOf(filters.createdBefore),
          finishedFrom: timeOf(filters.finishedFrom),
          finishedBefore: timeOf(filters.finishedBefore),
        }
      : null,
    inherited: input.action === "correct_xml" ? { ...selected[0], ...selected[0]?.einvoice } : null,
    mayRecompute: selected.some((process) => action.mayRecompute(process, resolutionMode)),
    mayDeliver: action.mayDeliver,
    redirects: listRedirects(action, selected, input.options ?? {}),
    withFaults: selected.filter(({ warnings }) => warnings.some(isFault)).length,
    inNoFile: action.mayDeliver ? await countInNoFile(call, selected, input.options ?? {}) : 0,
    alsoEnds: (await findAlsoEnding(call, action, selected)).map(summariseProcess),
    items: selected.map((process) => ({
      ...summariseProcess(process),
      outcomeUnknown: process.failure?.outcomeUnknown ?? false,
      turn: process.turn,
    })),
  });
}

export function reviewOf({ jobId: _, items, ...plan }: ActionPlan): ProcessActionReview {
  return { kind: "process_action", ...plan, items: items.map(({ turn: _turn, ...item }) => item) };
}
