import type { ResumedInput } from "../../../contracts/app/open-work.ts";
import type { DocumentChanges } from "../../../contracts/documents.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { docxType, pdfType } from "../../../contracts/files.ts";
import { inField, say } from "../../../contracts/said.ts";
import { checkAccess } from "../../../kernel/access.ts";
import { sha256 } from "../../../kernel/ids.ts";
import type { Call } from "../../../kernel/services.ts";
import { type Artifact, readContent, readLedger, readPart } from "../../artifacts/index.ts";
import { casePart } from "../edits/cases.ts";
import {
  checkTemplateUnchanged,
  editEnded,
  loadEditRecord,
  type OpenEdit,
  templateEditing,
} from "../edits/load-edit.ts";
import type { TestCase } from "../edits/records.ts";
import { type FoundEdit, type FoundFile, surveyWork, type WorkSurvey } from "./survey.ts";

export interface ResumptionChoice {
  editId: string;
  draftArtifactId: string | null;
}

/** Everything that resuming an edit would copy. */
export interface Resumption {
  edit: OpenEdit;
  cases: (TestCase & { bytes: Uint8Array })[];
  /** Besides the original. */
  files: { role: ResumedInput["role"]; file: Artifact }[];
  expiresAt: number;
}

/** An edit's drafts, and the Word files that its connection uploaded, whether the edit got to use them or not. */
export function draftsOf({ files }: WorkSurvey, found: FoundEdit): FoundFile[] {
  const { edit } = found;
  const isAtHand = (file: FoundFile): boolean =>
    found.files.includes(file) || (file.holderId === edit.connectionId && file.origin === "upload");
  return files
    .filter((file) => isAtHand(file) && file.id !== edit.original.id)
    .filter(({ mimeType, state, isReadable }) => mimeType === docxType && state === "ready" && isReadable);
}

/** A part of an earlier file, if it still has the hash that was recorded. */
export async function readIntact(call: Call, file: Artifact, part: string, hash: string): Promise<Uint8Array> {
  const bytes = await readPart(call, file, part);
  if (sha256(bytes) === hash) return bytes;
  throw new ImprimaturError("CONFLICT", say("editFileDamaged", { id: file.id }), say("discardAndBegin"));
}

async function checkResumable(call: Call, { edit, status, thisConnection, files }: FoundEdit): Promise<void> {
  if (thisConnection) {
    throw new ImprimaturError("CONFLICT", say("ownEdit"), say("goOnWithIt"));
  }
  if (status === "unavailable" || files.some(({ isReadable }) => !isReadable)) {
    throw new ImprimaturError("ACCESS_DENIED", say("editRightsLost"), say("discardEdit"));
  }
  if (edit.userSubTenant !== call.actor.subTenant) {
    throw new ImprimaturError("CONFLICT", say("subTenantChanged"), say("beginNewEdit"));
  }
  await checkTemplateUnchanged(call, edit);
  const ledger = await readLedger(call.store, call.actor, call.clock.now());
  ledger.checkIdle(ledger.entries.filter(({ editId }) => editId === edit.id));
}

/** Checks rights, hashes and expiry as they are now. */
export async function planResumption(call: Call, { editId, draftArtifactId }: ResumptionChoice): Promise<Resumption> {
  checkAccess(call, templateEditing);
  const [{ id }, survey] = await Promise.all([loadEditRecord(call, editId), surveyWork(call)]);
  const found = survey.edits.find(({ edit }) => edit.id === id);
  if (!found) throw editEnded(id);
  await checkResumable(call, found);
  const { edit } = found;

  const draft = draftsOf(survey, found).filter((file) => file.id === draftArtifactId);
  if (draftArtifactId !== null && draft.length === 0) {
    throw new ImprimaturError(
      "NOT_FOUND",
      inField("draftArtifactId", say("draftEnded", { draftArtifactId })),
      say("chooseOtherDraft"),
    );
  }
  const caseFiles = found.files.filter((file) => edit.cases.some((one) => one.testDataArtifactId === file.id));
  const overlays = found.files.filter(({ mimeType, origin }) => mimeType === pdfType && origin !== "preview");
  const files = [
    ...draft.map((file) => ({ role: "draft" as const, file })),
    ...caseFiles.map((file) => ({ role: "case_file" as const, file })),
    ...overlays.map((file) => ({ role: "overlay" as const, file })),
  ];
  const cases = await Promise.all(
    edit.cases.map(async (one) => ({
      ...one,
      bytes: await readIntact(call, edit.original, casePart(one), one.sha256),
    })),
  );
  return { edit, cases, files, expiresAt: Math.min(edit.expiresAt, ...files.map(({ file }) => file.expiresAt)) };
}

/** What a draft changes in the original. It takes the rights that resuming with that draft takes. */
export async function listDraftChanges(call: Call, editId: string, draftArtifactId: string): Promise<DocumentChanges> {
  const { edit, files } = await planResumption(call, { editId, draftArtifactId });
  const chosen = files.find(({ role }) => role === "draft")?.file ?? edit.original;
  const [original, draft] = await Promise.all([readContent(call, edit.original), readContent(call, chosen)]);
  return call.documents.listChanges({ original, draft });
}

export function inputsOf({ edit, cases, files }: Resumption): ResumedInput[] {
  return [
    ...[{ role: "original" as const, file: edit.original }, ...files].map(({ role, file }) => ({
      role,
      name: file.fileName,
      size: file.size,
      sha256: file.sha256,
    })),
    ...cases.map(({ name, bytes, sha256 }) => ({ role: "case" as const, name, size: bytes.length, sha256 })),
  ];
}
