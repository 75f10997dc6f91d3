import type { EngineForecast } from "../../../contracts/engines.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { atPlace, type Finding } from "../../../contracts/findings.ts";
import type { AddressWindow } from "../../../contracts/page-diff.ts";
import { say, worded } from "../../../contracts/said.ts";
import type { FieldSchema } from "../../../contracts/template-analysis.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { type Artifact, loadReady, readContent } from "../../artifacts/index.ts";
import { defaultBrand } from "../../configuration/index.ts";
import {
  fillContext,
  fillDocument,
  forecastEngine,
  previewSetting,
  Resolver,
  routeTemplate,
  templateSource,
} from "../../rendering/index.ts";
import type { Comparison } from "../comparisons/records.ts";
import { readReport } from "../comparisons/reports.ts";
import { previewRequestOf } from "../edits/cases.ts";
import { caseOf, type OpenEdit } from "../edits/load-edit.ts";
import type { TestCase } from "../edits/records.ts";
import { isSharedFile } from "../edits/shared-files.ts";
import { pdfOf } from "./diff.ts";

export interface DraftCheck {
  fields: FieldSchema;
  findings: Finding[];
  engine?: EngineForecast | undefined;
}

const severities = ["error", "warning", "info"];

/** Cases share most of their findings. Each is given once, the gravest first. */
function merge(findings: Finding[]): Finding[] {
  const distinct = new Map(findings.map((finding) => [`${finding.place} ${finding.message}`, finding]));
  return [...distinct.values()].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}

/** A file that is in no edit has no data to be held against, and uses the default brand's items. */
export async function checkFile(call: Call, file: Artifact): Promise<DraftCheck> {
  const resolver = new Resolver(call, previewSetting(call, { subTenant: null }, defaultBrand));
  const [template, context] = await Promise.all([
    readContent(call, file),
    fillContext(resolver, { data: "{}", now: isoTime(call.clock.now()) }),
  ]);
  const check = await resolver.run((known) =>
    call.documents.analyseTemplate({ template, ...context, ...known, cases: [] }),
  );
  return { ...check, engine: await forecastEngine(resolver, { docx: template }) };
}

async function checkTags(
  call: Call,
  edit: OpenEdit,
  docx: Uint8Array,
  testCase: TestCase,
): Promise<DraftCheck & { hasLetterhead: boolean }> {
  const request = await previewRequestOf(call, edit, testCase, docx);
  const { resolver, input: mapped, notes } = await routeTemplate(call, request);
  const input = mapped ?? { data: "{}", now: edit.fixedDate };
  const source = await templateSource(resolver, request.template, request.docx);
  const refusals = notes.refusal ? [notes.refusal] : [];
  const context = await fillContext(resolver, input, mapped && request.template).catch((error: unknown) => {
    if (!(error instanceof ImprimaturError)) throw error;
    refusals.push(error);
    return fillContext(resolver, input);
  });
  const cases = mapped ? [{ name: testCase.name, data: mapped.data }] : [];
  const { fields, findings } = await resolver.run((known) =>
    call.documents.analyseTemplate({ ...source, ...context, ...known, cases }),
  );
  const place = atPlace(say("testCase", { name: testCase.name }));
  const refused = refusals.map(({ code, said }): Finding => ({ severity: "error", code, ...worded(said), ...place }));
  return { fields, findings: [...refused, ...findings], hasLetterhead: source.letterhead !== undefined };
}

export interface Rendered {
  comparison: Comparison;
  addressWindow?: AddressWindow | undefined;
}

async function checkPages(
  call: Call,
  edit: OpenEdit,
  docx: Uint8Array,
  { comparison, addressWindow }: Rendered,
  testCase: TestCase,
): Promise<Finding[]> {
  const { caseId, name } = testCase;
  const [original, draft] = comparison.steps.filter((step) => step.caseId === caseId);
  const id = pdfOf(comparison, caseId, "draft");
  if (!id) {
    const { code, message, said } = draft?.error ?? { code: "NOT_RENDERED", ...worded(say("notRendered")) };
    return [{ severity: "error", code, message, said, ...atPlace(say("testCase", { name })) }];
  }
  const pdf = await readContent(call, await loadReady(call, id));
  const pagesBefore = original?.pageCount ?? undefined;
  const { warnings, dependencies } = await readReport(call, id);
  const request = await previewRequestOf(call, edit, testCase, docx);
  // The edited item is not pinned, since its draft stands in for it.
  const setting = { ...request.setting, pinned: dependencies.filter((one) => one.id !== edit.template.id) };
  const { resolver, input } = await routeTemplate(call, { ...request, setting });
  // A mapping that has begun to fail since the pages were made is among the findings on the tags.
  if (!input) return [];
  const { docx: filled } = await fillDocument(resolver, {
    ...input,
    template: request.template,
    docx: request.docx,
    format: "pdf",
  });
  const onPages = await call.documents.checkPages({ pdf, filled, pagesBefore, addressWindow });
  // Only the converter knows which fonts it has.
  const fonts = warnings.filter(({ code }) => code.startsWith("FONT_"));
  return [
    ...onPages.map((finding) => ({
      ...finding,
      caseId,
      ...atPlace(say("caseAt", { name, place: finding.saidPlace ?? finding.place })),
    })),
    ...fonts.map((warning): Finding => ({ ...warning, severity: "warning", ...atPlace(say("fontsPlace")) })),
  ];
}

/** Holds a draft against the edit's cases and, with a comparison, looks at that comparison's pages too. */
export async function checkDraft(call: Call, edit: OpenEdit, file: Artifact, rendered?: Rendered): Promise<DraftCheck> {
  const docx = await readContent(call, file);
  const cases = rendered?.comparison.cases.map(({ caseId }) => caseOf(edit, caseId)) ?? edit.cases;
  const checks = await Promise.all(cases.map((testCase) => checkTags(call, edit, docx, testCase)));
  const findings = checks.flatMap((check) => check.findings);
  if (!isSharedFile(edit.template) && checks.some(({ hasLetterhead }) => hasLetterhead)) {
    const changes = await call.documents.listChanges({ original: await readContent(call, edit.original), draft: docx });
    findings.push(...(await call.documents.findChangesUnderLetterhead({ changes })));
  }
  if (rendered)
    findings.push(...(await Promise.all(cases.map((one) => checkPages(call, edit, docx, rendered, one)))).flat());
  return { fields: checks[0]?.fields ?? {}, findings: merge(findings) };
}

/** The engine that the edit's template would get with this draft. */
export async function forecastEngineOfDraft(call: Call, edit: OpenEdit, file: Artifact): Promise<DraftCheck["engine"]> {
  const [testCase] = edit.cases;
  if (!testCase) return undefined;
  const request = await previewRequestOf(call, edit, testCase, await readContent(call, file));
  return forecastEngine((await routeTemplate(call, request)).resolver, request);
}
