import * as z from "zod";
import { activations, type ImportAction, type ImportItemView, stateChoices } from "../../../contracts/app/transfer.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { type Said, say } from "../../../contracts/said.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { storedErrorSchema } from "../../../kernel/error-body.ts";
import { fingerprint } from "../../../kernel/json.ts";
import type { Call } from "../../../kernel/services.ts";
import { instantInput } from "../../../kernel/time.ts";
import { type Artifact, artifactIdInput, loadReady } from "../../artifacts/index.ts";
import {
  checkMayChange,
  currentVersion,
  findItem,
  type Reference,
  referenceExists,
  scheduledVersions,
  startOf,
  typeNamed,
  versionSchema,
  viewScheduled,
} from "../../configuration/index.ts";
import { arrivalOf } from "./arrival.ts";
import { type CheckedItem, checkedItemSchema, checkItems, contentText } from "./checked-items.ts";
import { scheduledTime, transferring } from "./format.ts";

export const importOptions = {
  artifactId: artifactIdInput.describe("An exported or uploaded ZIP."),
  active: z.enum(activations).default("default").describe('"default" leaves each item on or off as the ZIP has it.'),
  states: z
    .enum(stateChoices)
    .optional()
    .describe("By default each version keeps its exported status. in_force puts all in force."),
  activeFrom: instantInput
    .optional()
    .describe("ISO time with a zone, when each item's first version takes effect. By default as exported."),
};
export type ParsedImportOptions = z.output<z.ZodObject<typeof importOptions>>;

/** Its `references` are those that the tenant lacks. The import must bring them. */
export const plannedItemSchema = checkedItemSchema.extend({
  existing: z.object({ id: z.int(), version: z.int(), revision: z.int() }).nullable(),
  /** Set if the version only joins the history. Otherwise it takes effect at the time that its `draft` has. */
  history: z.enum(["superseded", "cancelled"]).nullable().default(null),
  /** The time that the ZIP has for it. */
  exportedFor: z.number().nullable().default(null),
  /** The versions of the item that are scheduled in this tenant. */
  scheduled: z.array(versionSchema).default([]),
  /** Why it can only be skipped. */
  refusal: storedErrorSchema.nullable(),
});
export type PlannedItem = z.infer<typeof plannedItemSchema>;

type Arriving = CheckedItem & Pick<PlannedItem, "history">;

export interface ImportPlan {
  file: Artifact;
  /** Over the file, the options and all that was found in the tenant. */
  previewSha256: string;
  items: PlannedItem[];
}

/** Refuses an item that names one which neither the tenant has nor `others` bring. */
export function checkBrought({ references, history }: Arriving, others: readonly Arriving[], lack: Said): void {
  // A version that only joins the history can be named by no version that takes effect.
  const brought = others.filter((other) => history !== null || other.history === null);
  const missing = references.find(
    ({ type, identifier }) => !brought.some(({ draft }) => draft.type === type && draft.identifier === identifier),
  );
  if (!missing) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    say("importLacks", {
      field: missing.field,
      singular: typeNamed(missing.type).singular,
      name: missing.identifier,
      lack,
    }),
    say("importThatToo"),
  );
}

/** Asks storage once for each item that is named, however many name it. */
function existenceIn(call: Call): (reference: Reference) => Promise<boolean> {
  const asked = new Map<string, Promise<boolean>>();
  return (reference) => {
    const key = `${reference.type} ${reference.identifier}`;
    const answer = asked.get(key) ?? referenceExists(call, reference);
    asked.set(key, answer);
    return answer;
  };
}

/** What importing a ZIP would do to the tenant as it is now. */
export async function planImport(call: Call, options: ParsedImportOptions): Promise<ImportPlan> {
  const { artifactId, active, states, activeFrom } = options;
  checkAccess(call, transferring);
  const file = await loadReady(call, artifactId, { field: "artifactId", kinds: ["zip"] });
  const checked = await checkItems(call, file);
  const exists = existenceIn(call);

  const now = call.clock.now();
  const timing = { states, start: startOf(call, activeFrom), now };
  const arriving = checked.map((item) => {
    const { history, activeFrom } = arrivalOf(item, checked, timing);
    const isActive = active === "default" ? item.draft.active : active === "active";
    const draft = { ...item.draft, active: isActive, activeFrom };
    return { ...item, draft, history, exportedFor: item.draft.activeFrom };
  });

  async function plan(item: (typeof arriving)[number]): Promise<PlannedItem> {
    const { draft } = item;
    const planned: PlannedItem = { ...item, existing: null, scheduled: [], refusal: null };
    try {
      // First, so that a confined admin learns nothing of items outside the sub-tenant.
      checkMayChange(call, typeNamed(draft.type), draft);
      const [target, found] = await Promise.all([findItem(call, draft), Promise.all(item.references.map(exists))]);
      const current = target && currentVersion(target, now);
      planned.scheduled = scheduledVersions(target, now);
      if (current) planned.existing = { id: current.id, version: current.version, revision: target.revision };
      planned.references = item.references.filter((_, index) => !found[index]);
      checkBrought(planned, arriving, say("lackedEverywhere"));
    } catch (error) {
      if (!(error instanceof ImprimaturError)) throw error;
      planned.refusal = error.withCodes();
    }
    return planned;
  }

  const items = await Promise.all(arriving.map(plan));
  const found = items.map(({ existing, references, refusal }) => [existing?.revision, references, refusal?.code]);
  // Time alone changes these: a scheduled version comes into force, be it the ZIP's or this tenant's.
  const timed = items
    .filter(({ state, scheduled }) => state !== "in_force" || scheduled.length > 0)
    .map(({ history, draft, scheduled }) => [history, draft.activeFrom, scheduled.map(({ id }) => id)]);
  return { file, items, previewSha256: fingerprint([file.sha256, active, activeFrom, found, ...timed]) };
}

export function actionsFor({ existing, refusal }: PlannedItem): ImportAction[] {
  return refusal ? ["skip"] : [existing ? "overwrite" : "create", "skip"];
}

export function viewItem(item: PlannedItem): ImportItemView {
  const { category, index, version, existing, refusal, draft } = item;
  const { identifier, subTenant, active } = draft;
  const type = typeNamed(draft.type);
  const state = item.history ?? (draft.activeFrom === null ? "in_force" : "scheduled");
  return {
    category,
    index,
    identifier,
    subTenant,
    version,
    active,
    state: item.state,
    activeFrom: scheduledTime(item.state, item.exportedFor),
    becomes: { state, activeFrom: scheduledTime(state, draft.activeFrom) },
    scheduled: item.scheduled.map(viewScheduled),
    label: type.label.one,
    brandIdentifier: type.branded ? draft.brandIdentifier : null,
    content: Object.fromEntries(Object.entries(item.content).map(([name, value]) => [name, contentText(value)])),
    files: Object.values(draft.files),
    existing: existing && { id: existing.id, version: existing.version },
    actions: actionsFor(item),
    notices: active ? item.notices : [],
    problem: refusal?.message ?? null,
    saidProblem: refusal?.said,
  };
}
