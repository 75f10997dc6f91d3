import { getTestRenderPage } from "./test-renderings/tools/get-test-render-page.ts";
import { runTestRender } from "./test-renderings/tools/run-test-render.ts";
import { getConfigurationPreviewPage } from "./tools/get-configuration-preview-page.ts";
import { proposeConfigurationChange } from "./tools/propose-configuration-change.ts";
import { proposeConfigurationVersion } from "./tools/propose-configuration-version.ts";
import { exportConfigurationTool } from "./transfer/tools/export-configuration.ts";
import { previewConfigurationImport } from "./transfer/tools/preview-configuration-import.ts";
import { proposeConfigurationImport } from "./transfer/tools/propose-configuration-import.ts";

export {
  applyChange,
  type Change,
  changeSchema,
  checkStillPossible,
  deadlinesOf,
  type PreparedChange,
} from "./change.ts";
export { asVersion, findAffected, findReplaced } from "./impact.ts";
export { ownReviewSweeper } from "./item-reviews/own-reviews.ts";
export { listProposedItems } from "./item-reviews/proposed-items.ts";
export { itemReviewRoutes } from "./item-reviews/routes.ts";
export { configurationChange, configurationVersion } from "./kinds.ts";
export { type Mention, mentionsOf } from "./mentions.ts";
export {
  draftEdit,
  type FileChanges,
  mergeFiles,
  newPlace,
  prepareEdit,
  readGivenFiles,
  readShared,
} from "./prepare-edit.ts";
export { prepareVersionAction, readContents } from "./prepare-version-action.ts";
export { fieldsInput, readChangedFields } from "./read-fields.ts";
export { configurationRemoval } from "./removal/kind.ts";
export { removalRoutes } from "./removal/routes.ts";
export { configurationChangeRoutes } from "./routes.ts";
export { stageFrozenFields } from "./stage-frozen-fields.ts";
export { testRenderingSweeper } from "./test-renderings/records.ts";
export { testRenderingRoutes } from "./test-renderings/routes.ts";
export { testRenderingTask } from "./test-renderings/run-rendering.ts";
export { configurationImport } from "./transfer/kind.ts";
export { transferRoutes } from "./transfer/routes.ts";
export { eraseTrials } from "./workbench/erase-trials.ts";
export { workbenchRoutes } from "./workbench/routes.ts";

export const configurationChangeTools = [
  proposeConfigurationChange,
  getConfigurationPreviewPage,
  proposeConfigurationVersion,
];

export const testRenderingTools = [runTestRender, getTestRenderPage];

export const transferTools = [exportConfigurationTool, previewConfigurationImport, proposeConfigurationImport];
