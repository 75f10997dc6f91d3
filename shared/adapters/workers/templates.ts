import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { PlacedPicture, Syntax, Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { workerLimits } from "../../contracts/limits.ts";
import { type Attempt, type ResourceName, resourceKey } from "../../contracts/resources.ts";
import { openDocxCached, prepareForConversion, readWholeText } from "../../docx/index.ts";
import type { Documents, FillContext, TemplateSource } from "../../ports/documents.ts";
import * as engine from "../../template/index.ts";

/** Large ones cannot pile up, since the pool replaces a worker that has grown. */
const compiled = new LRUCache<string, engine.CompiledTemplate>({ max: workerLimits.cachedTemplates });

export { checkSource } from "../../template/index.ts";

export async function checkTemplate(template: Uint8Array, syntax: Syntax | undefined): Promise<{ syntax: Syntax }> {
  const refuse = (error: unknown): never => {
    throw engine.withAllBrokenTags(error, template, syntax);
  };
  return { syntax: (await compileOnce({ template, syntax }).catch(refuse)).syntax };
}

export const fill: Documents["fill"] = async (request) => {
  const template = await compileOnce(request);
  const answer = await attempt(request, (options) => template.fill(engine.parseData(request.data), options));
  if ("needs" in answer) return answer;
  const warnings = [...answer.warnings];
  const warn = (warning: Warning): number => warnings.push(warning);
  if (!request.forConversion) return { ...answer, docx: engine.withoutCarryRows(answer.docx, warn), warnings };
  const opened = openDocxCached(answer.docx);
  const docx = prepareForConversion(opened, request, warn);
  return { ...answer, docx, warnings, ...(request.reportsContent && { wholeText: readWholeText(opened) }) };
};

/** The detour mends half a surrogate pair, on which `encodeURIComponent` throws. */
const forUrl = (value: string): string => encodeURIComponent(Buffer.from(value).toString());

export const fillTexts: Documents["fillTexts"] = (request) =>
  attempt(request, async (options) => {
    const data = engine.parseData(request.data);
    const filled = await Promise.all(
      request.texts
        .map(({ kind, name, content, syntax }) =>
          engine.compileText(content, { target: kind === "url" ? forUrl : kind, name, syntax }),
        )
        .map((text) => text.fill(data, options)),
    );
    return { texts: filled.map(({ text }) => text), warnings: filled.flatMap(({ warnings }) => warnings) };
  });

export const testConditions: Documents["testConditions"] = (request) =>
  attempt(request, async (options) => {
    const data = engine.parseData(request.data);
    const tested = request.conditions.map(({ name, content, needsFields }) =>
      engine.compileCondition(content, name).test(data, { ...options, needsFields }),
    );
    return { holds: tested.map(({ holds }) => holds), warnings: tested.flatMap(({ warnings }) => warnings) };
  });

export const analyseTemplate: Documents["analyseTemplate"] = ({
  template,
  syntax,
  letterhead,
  cases,
  placing,
  ...context
}) =>
  attempt(context, (options) => engine.analyseTemplate(template, { ...options, syntax, letterhead, cases, placing }));

export const readTemplateFields: Documents["readTemplateFields"] = async (request) => {
  const template = await compileOnce(request);
  return attempt(request, async (options) => ({ fields: await engine.readTemplateFields(template, options) }));
};

export const suggestTestCases: Documents["suggestTestCases"] = async (request) => {
  const { program } = await compileOnce(request);
  const data = engine.parseData(request.data ?? "{}");
  return attempt(request, async (options) => ({ testCases: engine.suggestTestCases(program, data, options) }));
};

export const listFields: Documents["listFields"] = async ({ source, texts, conditions, ...known }) => {
  const programs = [
    source ? (await compileOnce(source)).program : [],
    ...texts.map(
      ({ kind, name, content, syntax }) => engine.compileText(content, { target: kind, name, syntax }).program,
    ),
    ...conditions.map(({ name, content }) => engine.compileCondition(content, name).program),
  ];
  return attempt(known, async (options) => engine.listFields(programs, options));
};

/** Does the work with what is known. If it asked for anything else, its outcome does not count, not even an error. */
async function attempt<Result extends object>(
  { now, timeZone, locale, variables = "{}", resources, absent, optionalFields, reportsContent }: Partial<FillContext>,
  work: (options: engine.FillOptions) => Promise<Result>,
): Promise<Attempt<Result>> {
  const asked = { used: new Map<string, ResourceName>(), missing: new Map<string, ResourceName>() };
  const pictures: PlacedPicture[] = [];
  const listener: engine.FillListener = {
    ...(reportsContent && { picture: (placed) => pictures.push(placed) }),
    lookUp: (name, found) => asked[found ? "used" : "missing"].set(resourceKey(name), name),
  };
  const { brand, vars, invoice, ...bound } = Object(engine.parseData(variables));
  const outcome = await work({
    now,
    timeZone,
    locale,
    resources,
    brand,
    vars,
    invoice,
    bound,
    optionalFields,
    listener,
  }).catch((error: unknown) => {
    if (error instanceof ImprimaturError) return error;
    throw error;
  });

  const missing = [...asked.missing.values()];
  const answered = new Set((absent ?? missing).map(resourceKey));
  const needs = missing.filter((name) => !answered.has(resourceKey(name)));
  if (needs.length > 0) return { needs };
  if (outcome instanceof ImprimaturError) throw outcome;
  return { ...outcome, ...(reportsContent && { pictures }), used: [...asked.used.values()], missing };
}

async function compileOnce({ template: bytes, syntax, letterhead }: TemplateSource): Promise<engine.CompiledTemplate> {
  const hashes = [bytes, letterhead].map((file) => file && createHash("sha256").update(file).digest("hex"));
  const key = `${hashes} ${syntax}`;
  const template = compiled.get(key) ?? (await engine.compileTemplate(bytes, { syntax, letterhead }));
  compiled.set(key, template);
  return template;
}
