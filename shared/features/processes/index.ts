export { type BatchRow, batchRows, freshLane, type Lane, laneOf, lanes, statusOfRow } from "./batch-rows.ts";
export {
  type ContentFolder,
  contentFolder,
  deleteProcessContent,
  erased,
  putFile,
  putProcessContent,
  readPayload,
  readProcessContent,
  readProcessFile,
  readProcessPart,
  readUnlocked,
  storeFromDesk,
  withDesk,
} from "./content.ts";
export { anonymize, clearContent, clearIfErased, deleteCollected, eraseByExternalId } from "./erase.ts";
export { examineProcesses } from "./examine.ts";
export { filePartInput, fileResponse } from "./file-response.ts";
export { jobItems, type StoredJobItem } from "./job-items.ts";
export { headsOfLines } from "./lines.ts";
export {
  findProcesses,
  isWithin,
  listingProcesses,
  loadProcess,
  noSuchProcess,
  processIdInput,
  processTypeInput,
  type Reach,
  reachOf,
  readingProcesses,
} from "./load-process.ts";
export { takeProcessId } from "./process-ids.ts";
export { readRecordedRequest } from "./recorded-request.ts";
export {
  batchSettingsSchema,
  collectedRecords,
  isOnlyAttached,
  isRetrying,
  isUnderWay,
  isWithdrawn,
  type Order,
  orderSchema,
  type Process,
  type ProcessRef,
  processes,
  refusedRecipientSchema,
  untroubled,
} from "./records.ts";
export { applyRetention, countOverdue, noteShorterRetention, retentionSweeper, retentionTask } from "./retention.ts";
export { blankProcess, nextDue, type ProcessWriter, saveProcess } from "./save-process.ts";
export { externalIdInput, filterShape, type ParsedFilters, searchProcesses, stretchesOf } from "./search.ts";
export { addSearchValues, facetOfTerm, facetsOfSearch, failureCategoryOf } from "./search-index.ts";
export {
  addressesIn,
  asRecipients,
  mergeSearchValues,
  recipientsAmong,
  searchTermsOf,
  searchValueSchema,
  valuesOfField,
} from "./search-values.ts";
export { readFinishedDays, readStuck, type StuckTally } from "./tallies.ts";
export { briefly, failureOf, failureOutput, refusedRecipientsOf, summariseProcess, summaryOutput } from "./views.ts";
export { startOfWalk, walkOn, walkPlaceSchema } from "./walk.ts";
export { keptMessage, type Note, readLog, readLoggedCall, shortenMessage } from "./workflow-log.ts";
