import * as z from "zod";
import { scheduledChoices } from "../../../contracts/app/configuration.ts";
import { artifactLimits } from "../../../contracts/limits.ts";
import { isJsonObject, type JsonObject } from "../../../kernel/json.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import { itemRefSchema, storedFileSchema } from "../../configuration/index.ts";
import { changeSchema } from "../../configuration-changes/index.ts";
import { removeWorkFiles } from "../work-files.ts";

/** A chosen match. It is known by its surroundings, so it can be found again after its item has changed. */
const replacementSchema = z.object({
  matchId: z.string(),
  versionId: z.int(),
  path: z.array(z.string()),
  text: z.string(),
  newText: z.string(),
  allowTags: z.boolean(),
  context: z.string(),
  /** Which it is among those of the same text and context, how many those are, and whether the text stands only once. */
  nth: z.int(),
  twins: z.int(),
  isOnly: z.boolean(),
});
export type Replacement = z.infer<typeof replacementSchema>;

/** Fields and files that a version is given whole. Null takes one away. */
const givenSchema = z.object({
  fields: z.custom<JsonObject>(isJsonObject),
  files: z.record(z.string(), storedFileSchema.nullable()),
});
export type GivenParts = z.infer<typeof givenSchema>;

/** What was asked for an item. Its change is worked out from this, and can be worked out again. */
const wishSchema = givenSchema.extend({
  item: itemRefSchema,
  action: z.enum(["edit", "restore", "cancel"]),
  /** The version that is edited, restored or cancelled. A new item has none. */
  versionId: z.int().nullable(),
  replacements: z.array(replacementSchema),
  /** What an undo sets back in each scheduled version that follows. */
  later: z.array(givenSchema.extend({ versionId: z.int() })),
  /** The cancelled versions that an undo schedules again, each with the version that was left in its place. */
  revived: z.array(z.object({ versionId: z.int(), insteadId: z.int() })),
  scheduled: z.enum(scheduledChoices).optional(),
});
export type Wish = z.infer<typeof wishSchema>;

export const entriesSchema = z.array(z.object({ name: z.string(), wish: wishSchema, change: changeSchema }));
export type SetEntry = z.infer<typeof entriesSchema>[number];

const changeSetSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  id: z.string(),
  connectionId: z.string(),
  /** The sub-tenant that its user was confined to. */
  subTenant: z.string().nullable(),
  title: z.string(),
  /** Names the file with its entries, which outgrow a row. It is null while there are none. */
  entriesSha256: z.string().nullable(),
  bytes: z.int(),
  requests: z.int(),
  /** Its latest check, and the entries which that was given. */
  check: z.object({ id: z.string(), entriesSha256: z.string() }).nullable(),
  appliedProposalId: z.string().nullable(),
  isClosed: z.boolean(),
  expiresAt: z.number(),
  isSwept: z.boolean(),
});
export type ChangeSet = z.infer<typeof changeSetSchema>;

/** It outlives its files, so that a late caller hears that it has ended and not that it never was. */
export const changeSets = defineRecord({
  name: "change-set",
  nature: "work",
  schema: changeSetSchema,
  partition: ["userId"],
  sort: ["id"],
  dueAt: ({ isSwept, expiresAt }) => (isSwept ? null : expiresAt),
  isHousekeeping: () => true,
  endsAt: ({ expiresAt }) => expiresAt + artifactLimits.rememberedMs,
});

/** A listing is no condition of a commit, so the sets that count against a user's limit are named in one row. */
export const openSetLists = defineRecord({
  name: "open-change-sets",
  nature: "work",
  schema: z.object({ userId: z.string(), ids: z.array(z.string()), endsAt: z.number() }),
  partition: ["userId"],
  sort: [],
  endsAt: ({ endsAt }) => endsAt,
});

export const changeSetSweeper = defineSweeper(changeSets, {
  async due(services, set) {
    await removeWorkFiles(services, set);
    await services.store.transact(async (transaction) => {
      const current = await transaction.get(changeSets, set);
      if (current) transaction.put(changeSets, { ...current, isSwept: true });
    });
  },
  ended: removeWorkFiles,
});
