import { ImprimaturError } from "../../contracts/errors.ts";
import { artifactKinds } from "../../contracts/files.ts";
import { inField, type Said, say } from "../../contracts/said.ts";
import { type Actor, checkAccess, checkReach } from "../../kernel/access.ts";
import { refusalOf } from "../../kernel/refusal.ts";
import type { Call } from "../../kernel/services.ts";
import type { FileKind } from "../../ports/documents.ts";
import { loadItem } from "../configuration/index.ts";
import { fileEnded, readLedger } from "./ledger.ts";
import { type Artifact, type FileRecord, files, type LedgerEntry, type Rights } from "./records.ts";

export function holderOf({ connection, session }: Actor): { id: string; expiresAt: number } {
  const holder = connection ?? session;
  if (!holder) throw new Error("Only a connection or a browser session can hold files.");
  return holder;
}

export function withEntry(file: FileRecord, { origin, editId, usedBy }: LedgerEntry): Artifact {
  return { ...file, origin, editId, usedBy };
}

/** Any file of the user, also one that has ended or is another connection's. */
export async function loadFileRecord({ store, actor }: Call, id: string): Promise<FileRecord> {
  const file = await store.get(files, { userId: actor.userId, id });
  if (file) return file;
  throw new ImprimaturError("NOT_FOUND", `There is no file ${id}.`, "List the files with get_artifact_status.").shownAs(
    say("fileEnded"),
  );
}

export async function checkRights(call: Call, { requirements, items }: Rights): Promise<void> {
  for (const { subTenant, ...requirement } of requirements) {
    checkAccess(call, requirement);
    if (subTenant !== undefined) checkReach(call, { subTenant, subTenantDefault: false }, "read", "this file");
  }
  await Promise.all(items.map((item) => loadItem(call, item, "read")));
}

/** A live file of the caller's connection, if the caller may still read all that it was made from. */
export async function loadArtifact(call: Call, id: string): Promise<Artifact> {
  const [file, ledger] = await Promise.all([
    loadFileRecord(call, id),
    readLedger(call.store, call.actor, call.clock.now()),
  ]);
  if (file.holderId !== holderOf(call.actor).id) {
    throw new ImprimaturError(
      "ACCESS_DENIED",
      `The file ${id} belongs to another connection.`,
      "The user can resume earlier work in the browser, under Open work. To discard the file, call release_artifact.",
    ).shownAs(say("fileOfOtherSession"));
  }
  const entry = ledger.find(id);
  if (!entry) throw fileEnded(id);
  await checkRights(call, file.rights);
  return withEntry(file, entry);
}

/** A finalised file. `as` names the input field that asked for it, and the kinds that it takes. */
export async function loadReady(
  call: Call,
  id: string,
  as?: { field: string; kinds: readonly FileKind[] },
): Promise<Artifact> {
  const artifact = await loadArtifact(call, id);
  if (artifact.state !== "ready") {
    throw new ImprimaturError("CONFLICT", say("unfinishedFile", { id }), say("uploadRest"));
  }
  const kind = artifactKinds[artifact.mimeType];
  if (as && !as.kinds.includes(kind)) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField(
        as.field,
        say("fileOfOtherKind", {
          fileName: artifact.fileName,
          kind: kind.toUpperCase(),
          kinds: as.kinds.map((one): Said => one.toUpperCase()).reduce((one, other) => say("either", { one, other })),
        }),
      ),
      say("nameOtherFile"),
    );
  }
  return artifact;
}

/** The user's live files, of every connection and whatever the caller's rights to their content. */
export async function listArtifacts({ store, actor, clock }: Call): Promise<Artifact[]> {
  const { entries } = await readLedger(store, actor, clock.now());
  const found = await Promise.all(
    entries.map(async (entry) => {
      const file = await store.get(files, { userId: actor.userId, id: entry.id });
      return file ? [withEntry(file, entry)] : [];
    }),
  );
  return found.flat();
}

/** False where the caller may only discard a file, and must not learn what it is. */
export async function mayRead(call: Call, { rights, heldBy }: FileRecord): Promise<boolean> {
  // No scope was asked for what a person opened in the browser.
  if (heldBy === "session" && call.actor.connection) return false;
  return (await refusalOf(checkRights(call, rights))) === undefined;
}
