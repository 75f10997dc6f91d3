import type { Warning } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { atPlace, type Finding } from "../../contracts/findings.ts";
import { inEnglish, saidIn, say, sentences, worded } from "../../contracts/said.ts";
import type { DataCase, TemplateAnalysis } from "../../contracts/template-analysis.ts";
import { openDocx } from "../../docx/index.ts";
import { type CompiledTemplate, compileTemplate, type TemplateOptions } from "../compile-template.ts";
import type { FillOptions } from "../interpreter/fill.ts";
import { missingResource } from "../interpreter/inserted-values.ts";
import { describePlace, describeTag, LocatedError } from "../language/tag.ts";
import { parseData } from "../values/parse-data.ts";
import { findBrokenTags } from "./broken-tags.ts";
import { CaseWatch } from "./case-watch.ts";
import { findLeftovers, findUnsupportedFields } from "./leftovers.ts";
import { placeFindings } from "./place-findings.ts";
import { schemaOf } from "./shape.ts";
import { Survey } from "./survey.ts";
import { Trail } from "./trail.ts";

export interface AnalysisOptions extends TemplateOptions, FillOptions {
  /** Data to try the template with. */
  cases?: DataCase[] | undefined;
  /** Gives each finding its passage and a quote. The warnings of a rendering with the same data become findings too. */
  placing?: { warnings: Warning[] } | undefined;
}

const SEVERITIES = ["error", "warning", "info"];

/** What a template reads, and what is wrong with it. Only a file or a case that cannot be read at all is refused. */
export async function analyseTemplate(bytes: Uint8Array, given: AnalysisOptions = {}): Promise<TemplateAnalysis> {
  const trail = given.placing && new Trail(given.placing.warnings, given.listener);
  const options = { ...given, listener: trail ?? given.listener };
  const docx = openDocx(bytes);
  let findings = findLeftovers(docx);
  if (!options.cases?.length) findings.push(...findUnsupportedFields(docx));
  const survey = new Survey(options);
  let template: CompiledTemplate | undefined;
  try {
    template = await compileTemplate(bytes, options);
    survey.read(template.program);
    findings.push(...(await tryCases(template, survey, options)));
  } catch (error) {
    if (!(error instanceof LocatedError)) throw error;
    findings.push(...findBrokenTags(docx, error, options.syntax).map(findingFor));
  }
  for (const { tag, found, ...name } of survey.references.values()) {
    if (found) continue;
    const { code, problem } = missingResource(name);
    findings.push({
      severity: name.kind === "standardValue" ? "warning" : "error",
      code,
      ...worded(say("tagProblem", { tag: describeTag(tag), problem })),
      ...atPlace(describePlace(tag.place)),
    });
  }
  if (trail) findings = placeFindings({ docx, letterhead: options.letterhead }, findings, trail);
  return {
    syntax: template?.syntax,
    fields: {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "object",
      properties: schemaOf(survey.root).properties ?? {},
    },
    findings: findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)),
    resources: survey.resources,
    lookups: [...survey.lookups],
  };
}

/** A finding that several cases share is given once, with their names. */
async function tryCases(template: CompiledTemplate, survey: Survey, options: AnalysisOptions): Promise<Finding[]> {
  const { cases = [], listener } = options;
  const shared = new Map<string, { finding: Finding; names: string[] }>();
  const reported = [...survey.references.values()]
    .filter(({ found }) => !found)
    .map((name) => inEnglish(missingResource(name).problem));
  for (const { name, data } of cases) {
    const parsed = parseData(data);
    const watch = new CaseWatch(parsed, new Set(survey.root.names()), listener);
    const failure = await template.fill(parsed, { ...options, listener: watch }).then(
      () => [],
      (error: unknown) => {
        if (error instanceof ImprimaturError) return [findingFor(error)];
        throw error;
      },
    );
    for (const finding of [...failure, ...watch.findings()]) {
      if (reported.some((problem) => finding.message.includes(problem))) continue;
      const entry = shared.get(finding.message) ?? { finding, names: [] };
      shared.set(finding.message, entry);
      if (name) entry.names.push(`"${name}"`);
    }
  }
  return Array.from(shared.values(), ({ finding, names }) => {
    const cases = names.length > 0 && say(names.length > 1 ? "inCases" : "inCase", { names: names.join(", ") });
    return { ...finding, ...worded(sentences(saidIn(finding), cases)) };
  });
}

function findingFor(error: ImprimaturError): Finding {
  const place = error instanceof LocatedError ? error.place : undefined;
  return {
    severity: "error",
    code: place && error.code === "INVALID_INPUT" ? "BROKEN_TAG" : error.code,
    ...worded(error.saidInFull),
    ...atPlace(place ? describePlace(place) : say("wholeTemplate")),
  };
}
