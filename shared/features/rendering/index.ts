export { checkBrand, listBrandsUsing, previewSetting, previewSubTenant } from "./brands.ts";
export {
  type Dependency,
  defaultBrandMark,
  dependencySchema,
  mergeDependencies,
  type RenderSetting,
  withoutMarked,
} from "./dependencies.ts";
export { type FillInput, fillContext, templateSource } from "./fill-context.ts";
export { defaultFrame, fillEmail } from "./fill-email.ts";
export { renderTexts } from "./fill-texts.ts";
export { findChanged } from "./find-changed.ts";
export { forecastEngine } from "./forecast-engine.ts";
export { fieldAt, findListFields, versionsInAnyBrand } from "./list-fields.ts";
export { ownFontsFor } from "./own-fonts.ts";
export { checkMailSize, readAttachments } from "./pipeline/attachments.ts";
export { chooseBrand } from "./pipeline/choose-brand.ts";
export {
  describeExcess,
  einvoiceFileName,
  fillFileName,
  makeEinvoice,
} from "./pipeline/document-checks.ts";
export { makeDocumentFile } from "./pipeline/document-file.ts";
export { forecastSchema, shortForecast, storedForecastSchema } from "./pipeline/forecast.ts";
export { type GuardInput, requestFacts } from "./pipeline/guards.ts";
export { findHold } from "./pipeline/hold.ts";
export { listApplied, mapData } from "./pipeline/map-data.ts";
export { mapRequestData } from "./pipeline/map-request-data.ts";
export { mappedInput } from "./pipeline/mapped-input.ts";
export { type Override, withOverrides } from "./pipeline/overrides.ts";
export { listPlanned, type PlannedDocument, planRequest, type RequestPlan } from "./pipeline/plan-request.ts";
export { type PreviewRequest, previewTemplate, rehearseTemplate, routeTemplate } from "./pipeline/preview-template.ts";
export { type Rehearsal, type Rehearsed, rehearse } from "./pipeline/rehearse.ts";
export type { MakeDocument } from "./pipeline/rehearse-outputs.ts";
export { describeInvalid, runValidator, validateData } from "./pipeline/validate-data.ts";
export {
  convertDocument,
  type FilledDocument,
  fillDocument,
  hasSameEngine,
  type RenderRequest,
  renderDocument,
} from "./render-document.ts";
export { Resolver, requireVersion, typeOfResource } from "./resolver.ts";
