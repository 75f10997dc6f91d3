import type { PageSize } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { artifactLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import { newId, sha256 } from "../../kernel/ids.ts";
import { fingerprint } from "../../kernel/json.ts";
import type { Call } from "../../kernel/services.ts";
import type { Transaction } from "../../kernel/store/store.ts";
import { itemRefSchema } from "../configuration/index.ts";
import { deleteContent, putPart } from "./content.ts";
import { changeLedger } from "./ledger.ts";
import { holderOf, withEntry } from "./load-artifact.ts";
import { type Artifact, type FileRecord, files, type LedgerEntry, type Rights } from "./records.ts";
import { drawOnReservation } from "./reservations.ts";

interface Provenance {
  origin: LedgerEntry["origin"];
  editId?: string | undefined;
  /** The new file ends with these and inherits their rights. */
  sources?: readonly Artifact[] | undefined;
  rights?: Partial<Rights> | undefined;
  withheld?: boolean | undefined;
  /** When it must end at the latest, for a reason besides its sources. */
  notAfter?: number | undefined;
  /** Takes its quota from this reservation. */
  reservationId?: string | undefined;
}

export interface NewArtifact extends Provenance, Pick<FileRecord, "fileName" | "mimeType"> {
  bytes: Uint8Array;
  pages?: PageSize[] | undefined;
  /** Made once the file has its id and expiry. */
  parts?: ((artifact: Artifact) => Record<string, Uint8Array>) | undefined;
}

type Description = Provenance & Pick<FileRecord, "fileName" | "mimeType" | "size" | "sha256" | "state" | "pages">;

function distinct<Value>(values: Value[]): Value[] {
  return [...new Map(values.map((value) => [fingerprint(value), value])).values()];
}

function inheritRights({ rights, sources = [] }: Pick<Provenance, "rights" | "sources">): Rights {
  const all = [rights ?? {}, ...sources.map((source) => source.rights)];
  return {
    requirements: distinct(all.flatMap(({ requirements = [] }) => requirements)),
    items: distinct(all.flatMap(({ items = [] }) => items.map((item) => itemRefSchema.parse(item)))),
  };
}

/** For a file that has been given further parts: its readers now need the rights to where those came from too. */
export async function requireRightsOf(
  transaction: Transaction,
  file: Artifact,
  { rights, sources = [] }: Pick<Provenance, "rights" | "sources">,
): Promise<void> {
  const current = (await transaction.get(files, file)) ?? file;
  transaction.put(files, {
    ...current,
    rights: inheritRights({ rights, sources: [{ ...file, ...current }, ...sources] }),
  });
}

/** For a stored file that is to be copied, before it is read. */
export function checkCopySize({ fileName, size }: Pick<FileRecord, "fileName" | "size">): void {
  if (size <= artifactLimits.fileBytes) return;
  throw new ImprimaturError(
    "LIMIT_EXCEEDED",
    say("largeTemporaryFile", { size: formatBytes(artifactLimits.fileBytes), fileName, size2: size }),
    say("downloadInBrowser"),
  );
}

/** Takes the quota and records the file before any content is written, so the sweep knows of every blob. */
export function admitFile({ store, actor }: Call, description: Description): Promise<Artifact> {
  const { size, origin, editId = null, sources = [], reservationId, notAfter = Infinity } = description;
  if (size > artifactLimits.fileBytes) {
    throw new ImprimaturError(
      "LIMIT_EXCEEDED",
      say("largeFile", { size: formatBytes(artifactLimits.fileBytes), name: description.fileName, number: size }),
      say("compressPictures"),
    );
  }
  return store.transact(async (transaction) => {
    const { now } = transaction;
    const holder = holderOf(actor);
    const ends = [now + artifactLimits.lifetimeMs, notAfter, ...[holder, ...sources].map((one) => one.expiresAt)];
    const { fileName, mimeType, state, pages, withheld = false } = description;
    const file: FileRecord = {
      tenantId: actor.tenantId,
      userId: actor.userId,
      id: newId("art", now),
      holderId: holder.id,
      heldBy: actor.connection ? "connection" : "session",
      fileName,
      mimeType,
      size,
      sha256: description.sha256,
      state,
      pages,
      withheld,
      chunks: [],
      rights: inheritRights(description),
      createdAt: now,
      expiresAt: Math.min(...ends),
      swept: false,
    };
    const entry: LedgerEntry = {
      id: file.id,
      origin,
      bytes: size,
      files: 1,
      expiresAt: file.expiresAt,
      busyUntil: state === "making" ? now + artifactLimits.makingMs : 0,
      sources: sources.map(({ id }) => id),
      editId,
      usedBy: [],
    };
    await changeLedger(transaction, actor, (ledger) => {
      if (reservationId) drawOnReservation(ledger, reservationId, size);
      ledger.add(entry);
      if (editId) for (const { id } of sources) ledger.markUsed(id, editId);
    });
    transaction.put(files, file);
    return withEntry(file, entry);
  });
}

/** Ends a file that never became ready. */
export async function abandon(call: Call, file: FileRecord): Promise<void> {
  const ended = await call.store.transact(async (transaction) =>
    (await transaction.get(files, file))?.state === "ready"
      ? []
      : [file, ...(await changeLedger(transaction, file, (ledger) => ledger.end([file.id])))],
  );
  await deleteContent(call, file, ended);
}

/** Stores a file that the server made. It becomes ready in one transaction with what `commit` writes, or not at all. */
export async function storeArtifact<Result>(
  call: Call,
  { bytes, parts, pages, ...description }: NewArtifact,
  commit: (transaction: Transaction, artifact: Artifact) => Promise<Result> | Result,
): Promise<Result> {
  const measured = { size: bytes.length, sha256: sha256(bytes), pages: pages ?? null };
  const making = await admitFile(call, { ...description, ...measured, state: "making" });
  try {
    const all = Object.entries({ ...parts?.(making), content: bytes });
    await Promise.all(all.map(([part, content]) => putPart(call, making, part, content)));
    return await call.store.transact(async (transaction) => {
      const ready: Artifact = { ...making, state: "ready" };
      await transaction.get(files, making);
      transaction.put(files, ready);
      await changeLedger(transaction, making, (ledger) => ledger.change(making.id, { busyUntil: 0 }));
      return commit(transaction, ready);
    });
  } catch (error) {
    await abandon(call, making);
    throw error;
  }
}
