import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { configurationLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import type { BusinessServices } from "../../kernel/services.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { defineSweeper } from "../../kernel/store/sweep.ts";
import { tableLimits } from "../../ports/table.ts";
import { contentKey, hashesOf } from "./content.ts";
import { type ItemRef, itemRefSchema, versions } from "./records.ts";
import type { Contents } from "./version-input.ts";

/** What was stored for an item lately. A save or import that fails leaves some of it without a version. */
const stagedContents = defineRecord({
  name: "staged-contents",
  nature: "business",
  schema: itemRefSchema.extend({
    hashes: z.array(z.string()),
    dueAt: z.number(),
    /** Until then the sweep may be deleting these, and would delete a new copy of one too. */
    clearingUntil: z.number(),
  }),
  partition: ["tenantId", "type", "identifier", "brandIdentifier", "subTenant"],
  sort: [],
  dueAt: ({ dueAt }) => dueAt,
  isHousekeeping: () => true,
});

interface Staging {
  item: ItemRef;
  contents: Contents;
}

async function noteStaged(transaction: Transaction<Nature>, { item, contents }: Staging): Promise<void> {
  const { hashes = [], clearingUntil = 0 } = (await transaction.get(stagedContents, item)) ?? {};
  if (transaction.now < clearingUntil) {
    throw new ImprimaturError("CONFLICT", say("beingTidied", { name: item.identifier }), say("saveInAMoment"));
  }
  transaction.put(stagedContents, {
    ...item,
    // The cap keeps a hundred of these records within the size of one transaction.
    hashes: [...new Set([...hashes, ...Object.keys(contents)])].slice(-configurationLimits.stagedHashes),
    dueAt: transaction.now + configurationLimits.stagingMs,
    clearingUntil: 0,
  });
}

/** Puts fields and files into permanent storage. Until a version names them, nothing reads them. */
export async function stageAllContents({ store, permanent }: BusinessServices, all: Staging[]): Promise<void> {
  for (let first = 0; first < all.length; first += tableLimits.transactionRows) {
    await store.transact(async (transaction) => {
      // In turn, since several versions of one item add to the same record.
      for (const one of all.slice(first, first + tableLimits.transactionRows)) await noteStaged(transaction, one);
    });
  }
  await Promise.all(
    all.flatMap(({ item, contents }) =>
      Object.entries(contents).map(([sha256, bytes]) => permanent.put(contentKey(item, sha256), bytes)),
    ),
  );
}

export function stageContents(services: BusinessServices, item: ItemRef, contents: Contents): Promise<void> {
  return stageAllContents(services, [{ item, contents }]);
}

export const stagedContentsSweeper = defineSweeper(stagedContents, {
  async due(services, staged) {
    const { store, permanent } = services;
    const orphans = new Set(staged.hashes);
    const startingWith = [staged.identifier, staged.brandIdentifier, staged.subTenant];
    for await (const version of store.list(versions, staged, { startingWith, descending: true })) {
      for (const hash of hashesOf(version)) orphans.delete(hash);
      if (orphans.size === 0) break;
    }
    /** False if something was staged meanwhile, which has put the due time off. */
    const moveOn = (isDone: boolean): Promise<boolean> =>
      store.transact(async (transaction) => {
        if ((await transaction.get(stagedContents, staged))?.dueAt !== staged.dueAt) return false;
        if (isDone) transaction.remove(stagedContents, staged);
        else
          transaction.put(stagedContents, {
            ...staged,
            clearingUntil: transaction.now + configurationLimits.clearingMs,
          });
        return true;
      });
    if (orphans.size > 0) {
      if (!(await moveOn(false))) return;
      await Promise.all([...orphans].map((hash) => permanent.remove(contentKey(staged, hash))));
    }
    await moveOn(true);
  },
});
