import * as z from "zod";
import { scheduledChoices } from "../../../contracts/app/configuration.ts";
import { activations, type ImportAction, importActions, stateChoices } from "../../../contracts/app/transfer.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { transferLimits } from "../../../contracts/limits.ts";
import { inField, instead, saidIn, say } from "../../../contracts/said.ts";
import { sha256Input } from "../../../kernel/chunking.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { categories } from "./format.ts";
import {
  actionsFor,
  checkBrought,
  type ImportPlan,
  importOptions,
  type ParsedImportOptions,
  type PlannedItem,
  planImport,
  plannedItemSchema,
} from "./plan-import.ts";

const choice = z.strictObject({
  category: z.enum(categories.map(({ category }) => category)),
  index: z.int().min(0),
  action: z.enum(importActions),
});

export const importInput = z.strictObject({
  ...importOptions,
  previewSha256: sha256Input.describe("From the preview with the same options."),
  selection: z.array(choice).max(transferLimits.versions).describe("One of its allowedActions for every item."),
  scheduled: z
    .enum(scheduledChoices)
    .optional()
    .describe("Needed to overwrite an item that has scheduled versions here: keep them, or cancel them. Ask the user."),
});
export type ImportInput = z.output<typeof importInput>;

/** Everything that an import would do. */
export const importSchema = z.object({
  artifactId: z.string(),
  active: z.enum(activations),
  states: z.enum(stateChoices).optional(),
  activeFrom: z.number().optional(),
  scheduled: z.enum(scheduledChoices).optional(),
  previewSha256: z.string(),
  file: z.object({ fileName: z.string(), size: z.int(), sha256: z.string() }),
  items: z.array(plannedItemSchema.extend({ action: z.enum(importActions) })),
});
export type Import = z.infer<typeof importSchema>;

/** Plans again, and refuses unless that gives what the preview showed. */
export async function planAsPreviewed(
  call: Call,
  previewed: ParsedImportOptions & { previewSha256: string },
): Promise<ImportPlan> {
  const plan = await planImport(call, previewed);
  if (plan.previewSha256 === previewed.previewSha256) return plan;
  throw new ImprimaturError("CONFLICT", say("importChanged"), say("previewAgain"));
}

const placeOf = ({ category, index }: { category: string; index: number }): string => `${category}[${index}]`;

function wrongSelection(problem: string): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", `selection: ${problem}.`, say("chooseForEach"));
}

function actionOf(item: PlannedItem, selection: ImportInput["selection"]): ImportAction {
  const what = `${placeOf(item)} (${item.draft.identifier})`;
  const [chosen, again] = selection.filter((one) => placeOf(one) === placeOf(item));
  if (!chosen || again) throw wrongSelection(`${what} ${again ? "is there twice" : "is missing"}`);
  if (actionsFor(item).includes(chosen.action)) return chosen.action;
  if (item.refusal)
    throw ImprimaturError.from({
      ...item.refusal,
      said: say("about", { subject: item.entry, problem: saidIn(item.refusal) }),
    });
  throw wrongSelection(`${what} ${item.existing ? "exists" : "is new"}, and allows ${actionsFor(item).join(" or ")}`);
}

/** An import replaces an item whole, so a version that is scheduled here would undo it on its date. */
function checkScheduleDecided({ draft, history, scheduled }: PlannedItem, choice: ImportInput["scheduled"]): void {
  if (history !== null || choice === "cancel") return;
  const open = scheduled.find(({ activeFrom }) => choice === undefined || activeFrom === draft.activeFrom);
  if (!open) return;
  const keeping = choice ? "The import has one for the same time, so skip that" : 'Pass scheduled: "keep" to let it';
  throw new ImprimaturError(
    "CONFLICT",
    inField(
      "scheduled",
      say("takesOver", { version: open.version, name: draft.identifier, at: isoTime(open.activeFrom) }),
    ),
    instead(
      `${keeping}, or pass scheduled: "cancel" to call it off.`,
      say(choice ? "sameTimeInImport" : "chooseForScheduled"),
    ),
  );
}

export async function chooseImport(call: Call, { selection, ...options }: ImportInput): Promise<Import> {
  const plan = await planAsPreviewed(call, options);
  const unknown = selection.find((one) => !plan.items.some((item) => placeOf(item) === placeOf(one)));
  if (unknown) throw wrongSelection(`the ZIP has no ${placeOf(unknown)}`);
  const items = plan.items.map((item) => ({ ...item, action: actionOf(item, selection) }));
  const taken = items.filter(({ action }) => action !== "skip");
  for (const item of taken) checkBrought(item, taken, say("lackedAsSkipped", { entry: item.entry }));
  for (const item of taken) checkScheduleDecided(item, options.scheduled);
  return importSchema.parse({ ...options, file: plan.file, items });
}
