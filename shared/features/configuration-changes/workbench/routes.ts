import * as z from "zod";
import { languages } from "../../../contracts/access.ts";
import { starterNames, trialKinds } from "../../../contracts/app/workbench.ts";
import { textLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { checkAccess, checkUndelegated } from "../../../kernel/access.ts";
import { guarded, type Routes } from "../../../kernel/http/app-routes.ts";
import { pngResponse } from "../../../kernel/http/byte-responses.ts";
import type { BrowserCall, Call } from "../../../kernel/services.ts";
import { artifactIdInput } from "../../artifacts/index.ts";
import {
  identifierInput,
  idInPath,
  isSameItem,
  loadVersion,
  readingConfiguration,
  templates,
  typeInPath,
  type Version,
  versionIdInput,
  wrongField,
} from "../../configuration/index.ts";
import { listWaitingChanges } from "../../proposals/index.ts";
import { openOwnReview } from "../item-reviews/own-reviews.ts";
import { fieldsInput, readUpload } from "../read-fields.ts";
import { sampleInput } from "../test-renderings/sample.ts";
import { drawFirstPage } from "./first-page.ts";
import { checkUpload, checkWithSample, listTemplateFields, placeWarnings } from "./inspect-template.ts";
import { listSamples } from "./samples.ts";
import { sendToSelf } from "./send-to-self.ts";
import { renderShaded } from "./shade-place.ts";
import { makeStarter } from "./starters/make-starter.ts";
import { assumeUnsaved, prepareUnsaved, tryUnsaved, unsavedInput } from "./try-unsaved.ts";
import { listUses } from "./uses.ts";
import { listWording, rewordTemplate } from "./wording.ts";

const wordingInput = z.strictObject({
  paragraphs: z
    .array(z.strictObject({ start: z.int(), text: z.string().max(textLimits.replacementLength) }))
    .min(1)
    .max(textLimits.replacements),
});
const comparisonInput = fieldsInput.extend({ withId: versionIdInput.optional(), sample: sampleInput.optional() });
const checkInput = sampleInput.extend({ renderId: z.string().optional() });
const shadingInput = z.strictObject({
  renderId: z.string(),
  passage: z.strictObject({
    part: z.string(),
    first: z.int().min(1),
    last: z.int().min(1),
    isInLetterhead: z.boolean(),
  }),
});
const starterInput = z.strictObject({ name: z.enum(starterNames), language: z.enum(languages) });

async function templateAt(call: Call, params: { id: string }, purpose?: "change"): Promise<Version> {
  return (await loadVersion(call, templates, idInPath(params), purpose)).version;
}

function checkMayMakeFiles(call: BrowserCall): void {
  checkAccess(call, { scopes: [], role: "template_editor" });
  checkUndelegated(call.actor, "transfer files");
}

/** Nothing here changes configuration. Saving goes through the same routes as any form. */
export const workbenchRoutes = guarded(readingConfiguration, {
  "GET /workbench/templates/:id/samples": async ({ call, params }) => listSamples(call, await templateAt(call, params)),
  "GET /workbench/templates/:id/fields": async ({ call, params }) =>
    listTemplateFields(call, await templateAt(call, params)),
  "GET /workbench/templates/:id/first-page": async ({ call, params }) => {
    const png = await drawFirstPage(call, await templateAt(call, params));
    return png ? pngResponse(png) : new Response(null, { status: 204 });
  },
  "POST /workbench/templates/:id/check": async ({ call, params, body }) =>
    checkWithSample(call, await templateAt(call, params), await body(checkInput)),
  "GET /workbench/templates/:id/wording": async ({ call, params }) => listWording(call, await templateAt(call, params)),
  "POST /workbench/templates/:id/wording": async ({ call, params, body }) => {
    checkMayMakeFiles(call);
    const { paragraphs } = await body(wordingInput);
    return { artifactId: await rewordTemplate(call, await templateAt(call, params, "change"), paragraphs) };
  },
  "POST /workbench/upload-check": async ({ call, body }) => {
    const { artifactId } = await body(z.strictObject({ artifactId: artifactIdInput }));
    return checkUpload(call, (await readUpload(call, artifactId, "artifactId", ["docx"])).bytes);
  },
  "GET /workbench/renderings/:id/findings": ({ call, params }) => placeWarnings(call, params.id),
  "POST /workbench/shaded-renderings": async ({ call, body }) => {
    const { renderId, passage } = await body(shadingInput);
    return { renderId: await renderShaded(call, renderId, passage) };
  },
  "POST /workbench/starters": async ({ call, body }) => {
    checkMayMakeFiles(call);
    return makeStarter(call, await body(starterInput));
  },
  "GET /workbench/:type/:id/uses": async ({ call, params }) =>
    listUses(call, (await loadVersion(call, typeInPath(params), idInPath(params))).version),
  "GET /workbench/:type/:id/waiting": async ({ call, params }) => {
    const { version } = await loadVersion(call, typeInPath(params), idInPath(params));
    return listWaitingChanges(call, (item) => isSameItem({ ...item, tenantId: version.tenantId }, version));
  },
  "POST /workbench/:type/:id/reviews": async ({ call, params, body }) => {
    const [type, id] = [typeInPath(params), idInPath(params)];
    const { withId, sample, ...unsaved } = await body(comparisonInput);
    const { version: before } = await loadVersion(call, type, id);
    if (withId === undefined) {
      const { change, contents } = await prepareUnsaved(call, type, { ...unsaved, id });
      return { id: await openOwnReview(call, { before, after: change.item, contents, sample }) };
    }
    const { version: after } = await loadVersion(call, type, withId);
    if (!isSameItem(before, after)) throw wrongField("withId", say("otherItemsVersion"));
    return { id: await openOwnReview(call, { before, after, sample }) };
  },
  "POST /workbench/:type/trial": async ({ call, params, body }) =>
    tryUnsaved(call, typeInPath(params), await body(unsavedInput)),
  "POST /workbench/:type/test-mail": async ({ call, params, body }) => {
    const type = typeInPath(params);
    if (trialKinds[type.name] !== "mail") throw wrongField("type", say("cannotBeSent", { name: type.name }));
    const { emailServer, ...unsaved } = await body(unsavedInput.extend({ emailServer: identifierInput }));
    return sendToSelf(call, await assumeUnsaved(call, type, unsaved), unsaved.sample, emailServer);
  },
} satisfies Routes);
