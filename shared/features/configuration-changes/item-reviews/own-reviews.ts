import * as z from "zod";
import type { TrialData } from "../../../contracts/app/workbench.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { configurationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { newId } from "../../../kernel/ids.ts";
import { countAttempt } from "../../../kernel/rate-limit.ts";
import type { Call } from "../../../kernel/services.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { defineSweeper } from "../../../kernel/store/sweep.ts";
import {
  type Contents,
  loadItem,
  readStored,
  type Version,
  type VersionDraft,
  versionDraftSchema,
  versionSchema,
} from "../../configuration/index.ts";
import { renderingStarts } from "../test-renderings/start-rendering.ts";

const ownReviewSchema = z.object({
  tenantId: z.string(),
  userId: z.string(),
  id: z.string(),
  before: versionSchema,
  after: versionDraftSchema,
  mapped: z.boolean().nullable(),
  createdAt: z.number(),
});
type OwnReview = z.infer<typeof ownReviewSchema>;

/** Two versions of an item that a person compares, as if the second were proposed. It may be unsaved. */
const ownReviews = defineRecord({
  name: "own-review",
  nature: "work",
  schema: ownReviewSchema,
  partition: ["userId"],
  sort: ["id"],
  endsAt: ({ createdAt }) => createdAt + configurationLimits.testRenderingMs,
});

const idPrefix = "own";
const folderOf = ({ tenantId, userId, id }: OwnReview): string => `${tenantId}/${userId}/${id}`;

export const isOwnReview = (id: string): boolean => id.startsWith(`${idPrefix}_`);

export const ownReviewSweeper = defineSweeper(ownReviews, {
  ended: ({ temporary }, review) => temporary.removeFolder(folderOf(review)),
});

export async function endReviewsWithData({ store, temporary }: Call, userId: string): Promise<void> {
  for await (const review of store.list(ownReviews, { userId })) {
    if (review.mapped === null) continue;
    await temporary.removeFolder(folderOf(review));
    await store.transact(async (transaction) => transaction.remove(ownReviews, review));
  }
}

interface ReviewOrder {
  before: Version;
  after: VersionDraft;
  /** The content of `after`, unless it is stored. */
  contents?: Contents | undefined;
  sample?: TrialData | undefined;
}

export async function openOwnReview(call: Call, { before, after, contents, sample }: ReviewOrder): Promise<string> {
  const { actor, store, clock, temporary } = call;
  await countAttempt(store, renderingStarts, actor.userId);
  const createdAt = clock.now();
  const review: OwnReview = {
    tenantId: actor.tenantId,
    userId: actor.userId,
    id: newId(idPrefix, createdAt),
    before,
    after,
    mapped: sample?.mapped ?? null,
    createdAt,
  };
  // The record comes first, so that the sweep knows of every blob.
  await store.transact(async (transaction) => transaction.put(ownReviews, review));
  const parts = Object.entries({ ...contents, ...(sample && { data: new TextEncoder().encode(sample.data) }) });
  await Promise.all(parts.map(([part, bytes]) => temporary.put(`${folderOf(review)}/${part}`, bytes)));
  return review.id;
}

async function loadOwnReview(call: Call, id: string): Promise<OwnReview> {
  const review = await call.store.get(ownReviews, { userId: call.actor.userId, id });
  if (!review) throw new ImprimaturError("NOT_FOUND", say("comparisonEnded"), say("startAgain"));
  await loadItem(call, review.before, "read");
  return review;
}

export async function readOwnReview(call: Call, id: string): Promise<ReviewOrder> {
  const review = await loadOwnReview(call, id);
  const { before, after, mapped } = review;
  if (mapped === null) return { before, after };
  const data = new TextDecoder().decode(await call.temporary.get(`${folderOf(review)}/data`));
  return { before, after, sample: { data, mapped } };
}

export async function readOwnContent(call: Call, id: string, sha256: string): Promise<Uint8Array> {
  const review = await loadOwnReview(call, id);
  return (await call.temporary.get(`${folderOf(review)}/${sha256}`)) ?? readStored(call, review.after, sha256);
}
