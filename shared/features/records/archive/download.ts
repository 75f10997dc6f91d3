import * as z from "zod";
import type { ArchiveDownload } from "../../../contracts/archive.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { archiveLimits, artifactLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { checkUndelegated } from "../../../kernel/access.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BrowserCall, Call } from "../../../kernel/services.ts";
import type { Transaction } from "../../../kernel/store/store.ts";
import { audit } from "../../audit/index.ts";
import { loadKept } from "./load-entry.ts";
import { type ArchivedFile, archiveKeyOf } from "./records.ts";

export function logDownload(transaction: Transaction, { actor }: Call, { id }: ArchivedFile, result?: string): void {
  audit(transaction, actor, { action: "download_archive_file", target: id, result });
}

async function reportDamage(call: Call, entry: ArchivedFile, finding: "missing" | "tampered"): Promise<never> {
  const { tenantId, id, fileName } = entry;
  call.log.error({ tenantId, entryId: id, finding }, "An archived file is not as it was stored");
  await call.store.transact(async (transaction) => logDownload(transaction, call, entry, finding));
  const what = finding === "missing" ? say("missingFromStorage") : say("changedInStorage");
  throw new ImprimaturError("CONFLICT", say("archivedFileProblem", { fileName, id, what }), say("askForRestore"));
}

/** Only ever gives the bytes that were archived. The caller logs the download. */
export async function readOriginal(call: Call, entry: ArchivedFile): Promise<Uint8Array> {
  const bytes = await call.archive.get(archiveKeyOf(entry));
  if (!bytes) return reportDamage(call, entry, "missing");
  return sha256(bytes) === entry.sha256 ? bytes : reportDamage(call, entry, "tampered");
}

/** A browser's download takes many requests. The ticket shows that this one was checked and logged. */
const tickets = { purpose: "archive-download", claims: z.object({ sessionId: z.string(), entryId: z.string() }) };

export async function beginDownload(call: BrowserCall, entryId: string): Promise<ArchiveDownload> {
  const { actor, signer, store, clock } = call;
  const entry = await loadKept(call, entryId);
  checkUndelegated(actor, "download from the archive");
  await readOriginal(call, entry);
  await store.transact(async (transaction) => logDownload(transaction, call, entry));
  const claims = { sessionId: actor.session.id, entryId };
  return { ticket: await signer.sign(tickets, claims, clock.now() + archiveLimits.downloadMs) };
}

export async function downloadChunk(
  call: BrowserCall,
  { id, offset, ticket = "" }: { id: string; offset: string; ticket: string | undefined },
): Promise<Uint8Array> {
  const entry = await loadKept(call, id);
  const claims = await call.signer.verify(tickets, ticket);
  if (claims?.entryId !== id || claims.sessionId !== call.actor.session.id) {
    throw new ImprimaturError("ACCESS_DENIED", say("downloadEnded"), say("beginAgain"));
  }
  const start = parseInput(z.coerce.number().int().min(0).lt(entry.size), offset, ["offset"]);
  const chunk = await call.archive.get(archiveKeyOf(entry), { start, end: start + artifactLimits.browserChunkBytes });
  return chunk ?? reportDamage(call, entry, "missing");
}
