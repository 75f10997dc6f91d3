import * as z from "zod";
import type { DocumentChanges } from "../../../contracts/documents.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import type { Routes } from "../../../kernel/http/app-routes.ts";
import { contentChunk } from "../../../kernel/http/byte-responses.ts";
import type { BrowserCall, Call } from "../../../kernel/services.ts";
import { checkMayFetch, hashesOf, type VersionDraft, versionIdInput } from "../../configuration/index.ts";
import { changedWordFile, type ItemPair, listPairs, loadPair, readSide, viewPair } from "./item-pair.ts";
import { tryData } from "./try-data.ts";
import { tryMail } from "./try-mail.ts";
import { tryPages } from "./try-pages.ts";

const trialInput = z.strictObject({ testDataId: versionIdInput.optional() });

const pairAt = (call: BrowserCall, { id, index }: { id: string; index: string }): Promise<ItemPair> =>
  loadPair(call, id, Number(index));

async function listWording(call: Call, pair: ItemPair): Promise<DocumentChanges> {
  const slot = changedWordFile(pair);
  async function read(side: VersionDraft | null): Promise<Uint8Array | undefined> {
    const file = slot && side?.files[slot];
    return side && file ? readSide(call, pair, side, file.sha256) : undefined;
  }
  const [original, draft] = await Promise.all([read(pair.shownBefore), read(pair.after)]);
  if (original && draft) return call.documents.listChanges({ original, draft });
  const docx = original ?? draft;
  if (docx) return call.documents.listWholeFile({ docx, side: original ? "before" : "after" });
  throw new ImprimaturError("NOT_FOUND", say("noWordChange"), say("reloadProposal"));
}

/** What the review screen loads about each item that a proposal changes. */
export const itemReviewRoutes = {
  "GET /proposals/:id/items": async ({ call, params }) => (await listPairs(call, params.id)).map(viewPair),
  "GET /proposals/:id/items/:index/content/:sha256/:offset": async ({ call, params }) => {
    const { sha256, offset } = params;
    const pair = await pairAt(call, params);
    const isProposed = pair.after !== null && hashesOf(pair.after).includes(sha256);
    const side = checkMayFetch(call, isProposed ? pair.after : pair.shownBefore, sha256);
    return contentChunk(await readSide(call, pair, side, sha256), offset);
  },
  "GET /proposals/:id/items/:index/wording": async ({ call, params }) => listWording(call, await pairAt(call, params)),
  "POST /proposals/:id/items/:index/pages": async ({ call, params, body }) => {
    const { testDataId } = await body(trialInput);
    return tryPages(call, await pairAt(call, params), testDataId);
  },
  "POST /proposals/:id/items/:index/mail": async ({ call, params, body }) => {
    const { testDataId } = await body(trialInput);
    return tryMail(call, await pairAt(call, params), testDataId);
  },
  "GET /proposals/:id/items/:index/data": async ({ call, params }) => tryData(call, await pairAt(call, params)),
} satisfies Routes;
