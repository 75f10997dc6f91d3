import { ImprimaturError } from "../../../contracts/errors.ts";
import { processActionLimits } from "../../../contracts/limits.ts";
import { inField, say, sentences } from "../../../contracts/said.ts";
import type { Call } from "../../../kernel/services.ts";
import { loadProcess, type ParsedFilters, type Process, reachOf, stretchesOf } from "../../processes/index.ts";
import type { ActionInput } from "./action-input.ts";
import { actions, obstacleToAction } from "./actions/index.ts";

interface Selection {
  selected: Process[];
  moreRemain: boolean;
}

async function byIds(call: Call, { processType, action, reason }: ActionInput, ids: number[]): Promise<Selection> {
  const selected = await Promise.all([...new Set(ids)].map((id) => loadProcess(call, id, processType)));
  for (const process of selected) {
    const obstacle = obstacleToAction(action, process, reason);
    if (!obstacle) continue;
    throw new ImprimaturError(
      process.anonymized ? "RESOURCE_EXPIRED" : "CONFLICT",
      say("actionDoesNotApply", { processType, id: process.id, obstacle, action }),
      say("leaveProcessOut"),
    );
  }
  return { selected, moreRemain: false };
}

async function byFilters(call: Call, input: ActionInput, filters: ParsedFilters): Promise<Selection> {
  const { processType, action, reason, includeUnknownOutcomes } = input;
  const { ids: most, stretches } = processActionLimits;
  const fits = (process: Process): boolean =>
    !obstacleToAction(action, process, reason) && (includeUnknownOutcomes || !process.failure?.outcomeUnknown);
  const search = {
    reach: reachOf(call.actor),
    processType,
    filters: { ...actions[action].implies?.(filters), ...filters },
  };
  const found: Process[] = [];
  let read = 0;
  for await (const { isLast, load } of stretchesOf(call, search, most + 1)) {
    found.push(...(await load()).filter(fits));
    if (!isLast && found.length <= most && ++read < stretches) continue;
    if (found.length > 0) return { selected: found.slice(0, most), moreRemain: found.length > most || !isLast };
    break;
  }
  throw new ImprimaturError(
    "NOT_FOUND",
    inField("filters", say("noneAllows", { processType, action })),
    sentences(say("checkFilters"), say("includeUnknown")),
  );
}

export async function selectProcesses(call: Call, input: ActionInput): Promise<Selection> {
  const { ids, filters, action } = input;
  if (actions[action].single && new Set(ids).size !== 1) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("ids", say("takesOneProcess", { action })),
      say("nameOneProcess"),
    );
  }
  if (ids && !filters) return byIds(call, input, ids);
  if (filters && !ids) return byFilters(call, input, filters);
  throw new ImprimaturError("INVALID_INPUT", say("idsOrFilters"), say("passOneOfThem"));
}
