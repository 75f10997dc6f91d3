import type * as z from "zod";
import { type ItemTrial, type TrialData, type TriedDataItem, trialKinds } from "../../../contracts/app/workbench.ts";
import { docxType } from "../../../contracts/files.ts";
import { say } from "../../../contracts/said.ts";
import type { Call } from "../../../kernel/services.ts";
import {
  type ConfigurationType,
  dataMappings,
  dataValidators,
  draftVersion,
  emailTemplates,
  type NewFile,
  readNotices,
  templates,
  type Version,
  versionIdInput,
  wrongField,
} from "../../configuration/index.ts";
import { channels } from "../../integrations/index.ts";
import { fillDocument, type Override, type Rehearsed, runValidator, withOverrides } from "../../rendering/index.ts";
import type { PreparedChange } from "../change.ts";
import { asVersion } from "../impact.ts";
import { chooseTarget, orderFor, verdictAfterRehearsal } from "../item-reviews/try-data.ts";
import { findFramed } from "../item-reviews/try-mail.ts";
import { requestsWith } from "../item-reviews/try-request.ts";
import { prepareEdit } from "../prepare-edit.ts";
import { fieldsInput, readChangedFields } from "../read-fields.ts";
import { orderWith, sampleInput } from "../test-renderings/sample.ts";
import { startRendering } from "../test-renderings/start-rendering.ts";

export const unsavedInput = fieldsInput.extend({ id: versionIdInput.optional(), sample: sampleInput });
type Unsaved = z.output<typeof unsavedInput>;

const tagPrefixes = { component: "ref", image: "image", qr: "qr", chart: "chart" };

/** Checks the item as saving would. What is scheduled for it is left alone. */
export async function prepareUnsaved(
  call: Call,
  type: ConfigurationType,
  input: Omit<Unsaved, "sample">,
): Promise<PreparedChange> {
  return prepareEdit(call, type, input.id, await readChangedFields(call, type, input), { scheduled: "keep" });
}

/** The item as if it were in force and switched on. */
export async function assumeUnsaved(call: Call, type: ConfigurationType, input: Unsaved): Promise<Override> {
  const { change, contents } = await prepareUnsaved(call, type, input);
  return { version: asVersion({ ...change.item, active: true }), contents };
}

/** A template or mail that exists only to show the item in. */
function standIn(
  { tenantId, subTenant, identifier }: Version,
  type: ConfigurationType,
  fields: Record<string, unknown>,
  files: Record<string, NewFile> = {},
): Override {
  const { draft, contents } = draftVersion(tenantId, type, { identifier, subTenant, fields, files });
  return { version: asVersion(draft), contents };
}

async function pageAround(call: Call, type: ConfigurationType, item: Version): Promise<Override> {
  const prefix = Object.entries(tagPrefixes).find(([kind]) => kind === type.resource?.kind)?.[1];
  const markdown = `<<${prefix}:${item.identifier}>>`;
  const { docx: bytes, syntax } = await call.documents.createDraft({ markdown, preset: "blank" });
  const file = { fileName: "trial.docx", mimeType: docxType, bytes };
  return standIn(item, templates, { syntax, brandLayoutDisabled: true }, { file });
}

async function tryOnPages(call: Call, type: ConfigurationType, item: Override, sample: TrialData): Promise<string> {
  const { subTenant, brandIdentifier } = item.version;
  const shown = type === templates ? item : await pageAround(call, type, item.version);
  const assuming = [...new Set([item, shown])];
  const order = { template: shown.version, assuming, subTenant, brandIdentifier, ...orderWith(sample) };
  return (await startRendering(call, order)).id;
}

/** Fills an e-mail template, or a mail inside a frame. */
export async function fillUnsavedMail(call: Call, item: Override, sample: TrialData): Promise<Rehearsed> {
  const { version } = item;
  const overrides = [item];
  let template = version.type === emailTemplates.name ? version : await findFramed(call, version);
  if (!template) {
    const mail = standIn(version, emailTemplates, { standardEmailTemplate: version.identifier, body: "…", text: "…" });
    overrides.push(mail);
    template = mail.version;
  }
  // Its documents are filled too, since a fault in one of them holds the mail.
  const tryRequest = requestsWith(call, version, sample, fillDocument);
  return tryRequest({
    order: { template: template.identifier, emailServer: "preview" },
    overrides,
    showing: { template, brandIdentifier: version.brandIdentifier },
  });
}

async function tryOnData(
  call: Call,
  type: ConfigurationType,
  item: Override,
  sample: TrialData,
): Promise<TriedDataItem> {
  const { version } = item;
  const target = sample.requestedAs
    ? { type: templates.name, identifier: sample.requestedAs }
    : await chooseTarget(withOverrides(call, [item]), { item: version, before: null, after: version });
  // A mapping that is being tried must run, whatever the data is marked as.
  const mapped = sample.mapped && type !== dataMappings;
  const rehearsed = await requestsWith(call, version, { ...sample, mapped })({
    order: orderFor(target),
    overrides: [item],
  });
  const { resolver, input, forecast } = rehearsed;
  // A validator is judged by itself, so that it can be tried before it is assigned to anything.
  const validators = input && type === dataValidators ? await runValidator(resolver, version, input) : [];
  return {
    kind: "data",
    template: target?.identifier ?? null,
    verdict: verdictAfterRehearsal(version, { ...rehearsed, validators }),
    output: input?.data ?? null,
    production: forecast,
  };
}

export async function tryUnsaved(call: Call, type: ConfigurationType, input: Unsaved): Promise<ItemTrial> {
  const kind = trialKinds[type.name];
  if (!kind) throw wrongField("type", say("cannotBeTried", { name: type.name }));
  const { sample } = input;
  const item = await assumeUnsaved(call, type, input);
  const notices = await readNotices(call, item.version, item.contents);
  if (kind === "pages") return { kind, notices, renderId: await tryOnPages(call, type, item, sample) };
  if (kind === "mail") {
    const { mail, forecast: production, warnings } = await fillUnsavedMail(call, item, sample);
    const { warnings: _, ...parts } = mail ?? {};
    const mailServers = [...new Set((await channels.emailServer.list(call)).map(({ identifier }) => identifier))];
    // The filled mail also shows a tag that prints something other than an address.
    const onFilled = mail && emailTemplates.notices?.(parts);
    return { kind, notices: onFilled ?? notices, parts: mail ? parts : null, production, warnings, mailServers };
  }
  return { ...(await tryOnData(call, type, item, sample)), notices };
}
