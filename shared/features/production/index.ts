export { renderingApi } from "./api/routes.ts";
export { batchProposal, proposeBatch } from "./batches/drafts/propose-batch.ts";
export { draftSweeper } from "./batches/drafts/records.ts";
export { samplesTask } from "./batches/drafts/render-samples.ts";
export { eraseListedRows } from "./batches/erase-rows.ts";
export { eraseFromBatch } from "./batches/erasure.ts";
export { laneTask } from "./batches/move-lane.ts";
export { batchRoutes } from "./batches/routes.ts";
export { goesNowhere } from "./batches/row-destinations.ts";
export { viewRowFiles } from "./batches/row-files.ts";
export { countHeldRows, outlineBatch } from "./batches/views.ts";
export { eraseCollectorKey } from "./collectors.ts";
export { callNextTask } from "./engine/admit-call.ts";
export { advanceTask, convertTask, hurryTask } from "./engine/advance.ts";
export { applyOutcome } from "./engine/apply-outcome.ts";
export { callsPerTenant } from "./engine/call-slots.ts";
export { isBegun } from "./engine/claim-step.ts";
export { wake } from "./engine/messages.ts";
export { processSweeper } from "./engine/sweeper.ts";
export { indexingSweeper, indexingTask, planIndexing, searchFieldSweeper, startIndexing } from "./index-earlier.ts";
export {
  checkDestinations,
  checkOrder,
  commentInput,
  metadataInput,
  optionalText,
  orderOf,
  type RequestInput,
  requestShape,
} from "./order.ts";
export { objectOf, readVars } from "./planning/setting.ts";
export { simulateRequest } from "./planning/simulate-request.ts";
export { discardUnlessSaved, stageRequest, stagingSweeper } from "./requests.ts";
export { archiveIfPartlyDelivered, isReleased, renderedAnew, resolveAgain, restart } from "./restart.ts";
export { productionRoutes } from "./routes.ts";
export { submitRequest } from "./submit-request.ts";
export { readMail } from "./workflows/email.ts";
