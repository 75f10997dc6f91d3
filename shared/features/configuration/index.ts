import { describeEntityType } from "./tools/describe-entity-type.ts";
import { getEntityContent } from "./tools/get-entity-content.ts";

export { auditItem } from "./audit-item.ts";
export { changeKindsOf, stakesOfItems } from "./change-kinds.ts";
export { checkBuildsOn, checkSeen, startOf } from "./check-timing.ts";
export { blaming, checkVersion, sourcesOf, wrongField } from "./check-version.ts";
export type { ConfigurationType } from "./configuration-type.ts";
export { inputOfSlot } from "./configuration-type.ts";
export {
  contentKey,
  contentSha256,
  fileOf,
  hashesOf,
  readFields,
  readFile,
  readStored,
  readWhole,
  upgradeFields,
} from "./content.ts";
export {
  compactEntity,
  entityOutput,
  fullEntity,
  readingConfiguration,
  readingContent,
  templateIdInput,
  versionIdInput,
} from "./entity.ts";
export { identifierInput, noteOf } from "./field.ts";
export { viewType } from "./forms.ts";
export { entityFilterShape, listEntities, listVersionsOfType } from "./list-entities.ts";
export { findItem, findVersion, listItems, listVersions, loadItem, loadVersion } from "./load-version.ts";
export { changedParts, readParts } from "./merge-versions.ts";
export { noticesSchema, readNotices } from "./notices.ts";
export { checkPlacing, isSwitchedOff, openSubTenants } from "./open-sub-tenants.ts";
export {
  approvedCaseSchema,
  configurationGuard,
  defaultBrand,
  type Item,
  type ItemRef,
  itemRefSchema,
  readRefSchema,
  storedFileSchema,
  type Version,
  type VersionDraft,
  versionDraftSchema,
  versionRecords,
  versionSchema,
} from "./records.ts";
export {
  checkReferences,
  listAssigned,
  listAssignments,
  type Reference,
  referenceExists,
  referencesOf,
  revisionsOf,
} from "./references.ts";
export {
  chooseVersion,
  isSameItem,
  newestVersionId,
  resolveAll,
  resolveVersion,
  type Setting,
  versionRead,
} from "./resolve.ts";
export { checkMayChange, checkMayRead } from "./rights.ts";
export { addToHistory, addVersion, saveVersion, stageDefaultBrand, stageFile } from "./save-version.ts";
export {
  addFitted,
  addSuccessors,
  carryInto,
  checkStillScheduled,
  effectSchema,
  fitIntoSchedule,
  scheduledInput,
} from "./schedule.ts";
export {
  currentVersion,
  inOrderOfEffect,
  placementOf,
  scheduledVersions,
  stateOf,
  takesEffect,
  versionInForce,
} from "./timeline.ts";
export * from "./types/all.ts";
export { configurationTypes, entityTypeInput, typeNamed, typeNameInput } from "./types/index.ts";
export {
  type Contents,
  commonInput,
  describeFile,
  draftVersion,
  type NewFile,
  type VersionInput,
} from "./version-input.ts";
export { differencesOf, effectOutput, viewDraft, viewEffect, viewScheduled } from "./views.ts";
export {
  cancelVersion,
  checkScheduled,
  deleteContents,
  deleteItem,
  deleteSome,
  retireItem,
  shortenHistory,
} from "./withdraw.ts";
export { outerShapeOf, sharedFields } from "./writable-fields.ts";

export const configurationTools = [getEntityContent, describeEntityType];
export type { FinishingFields } from "./finishing-fields.ts";
export { type ItemsRead, itemsReadSinceChange, noItemsRead } from "./items-read.ts";
export { checkMayFetch, configurationRoutes, idInPath, typeInPath } from "./routes.ts";
export { readSearchPaths, searchFieldReminders, typesWithSearchFields } from "./search-fields.ts";
export { stageAllContents, stageContents, stagedContentsSweeper } from "./staged-contents.ts";
