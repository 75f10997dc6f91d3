import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { editLimits } from "../../../contracts/limits.ts";
import { formatBytes } from "../../../contracts/units.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { jsonBytes, parseJson } from "../../../kernel/json.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import { withoutSecrets } from "../../../kernel/redaction.ts";
import type { Call } from "../../../kernel/services.ts";
import { objectOrArray } from "../../../kernel/tools/json-schema.ts";
import { type Artifact, artifactIdInput, loadReady, readContent, readPart } from "../../artifacts/index.ts";
import {
  identifierInput,
  loadVersion,
  readFields,
  testData,
  type Version,
  versionIdInput,
} from "../../configuration/index.ts";
import { type Process, processIdInput } from "../../processes/index.ts";
import { mappedInput, type PreviewRequest, previewSetting, routeTemplate } from "../../rendering/index.ts";
import { caseOf, type OpenEdit, settingOf } from "./load-edit.ts";
import { readProcessCase } from "./process-cases.ts";
import type { TestCase } from "./records.ts";
import { chooseShowcase, isSharedFile, subjectOf } from "./shared-files.ts";
import { overridesFor } from "./unsaved-template.ts";

const nameInput = z
  .string()
  .trim()
  .min(1)
  .max(editLimits.nameLength)
  .refine((name) => !/[\p{Cc}\p{Surrogate}]/u.test(name), inputRule("noControlCharacters"));

const sourceShape = {
  testDataId: versionIdInput.optional().describe("An id of stored test data."),
  testData: objectOrArray.optional().describe("Data for this edit only."),
  testDataArtifactId: artifactIdInput.optional().describe("An uploaded JSON file."),
  processId: processIdInput.optional().describe("A real request or document."),
  mapped: mappedInput,
};

const caseInput = z.strictObject({
  caseId: nameInput,
  name: nameInput,
  ...sourceShape,
  brandIdentifier: identifierInput.optional(),
  shownIn: identifierInput.optional().describe("For a letterhead or component: a template's identifier."),
});

export const casesShape = {
  testCases: z
    .array(caseInput)
    .min(1)
    .max(editLimits.cases)
    .optional()
    .describe(`1 to ${editLimits.cases}, each with its own caseId and name and exactly one source of data.`),
  ...sourceShape,
  testDataName: nameInput.optional().describe("Names a bare testData or testDataArtifactId."),
};

type CasesInput = z.output<z.ZodObject<typeof casesShape>>;
type Source = z.output<z.ZodObject<typeof sourceShape>>;
type CaseInput = Omit<z.output<typeof caseInput>, "name"> & { name?: string | undefined };

/** A case with its data, and where that came from. */
export interface FrozenCase extends TestCase {
  data: unknown;
  bytes: Uint8Array;
  stored?: Version | undefined;
  file?: Artifact | undefined;
  process?: Process | undefined;
}

const sourceNames = "testDataId, testData, testDataArtifactId and processId";

function invalid(message: string): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", message, "Correct the cases and try again.");
}

function countSources(source: Source): number {
  return [source.testDataId, source.testData, source.testDataArtifactId, source.processId].filter(
    (one) => one !== undefined,
  ).length;
}

function listCases({ testCases, testDataName, ...bare }: CasesInput): CaseInput[] {
  if (!testCases) {
    if (countSources(bare) !== 1) throw invalid(`Give testCases, or exactly one of ${sourceNames}.`);
    const { testDataId, testData, testDataArtifactId, processId, mapped } = bare;
    return [{ caseId: "default", name: testDataName, testDataId, testData, testDataArtifactId, processId, mapped }];
  }
  if (countSources(bare) > 0 || testDataName)
    throw invalid("testCases: it cannot be mixed with a bare source of data.");
  if (bare.mapped !== undefined) throw invalid("mapped: with testCases, give it in each case.");
  for (const [index, testCase] of testCases.entries()) {
    if (countSources(testCase) !== 1) throw invalid(`testCases[${index}]: it needs exactly one of ${sourceNames}.`);
    for (const field of ["caseId", "name"] as const) {
      if (testCases.findIndex((other) => other[field] === testCase[field]) < index) {
        throw invalid(`testCases[${index}].${field}: ${testCase[field]} is used twice.`);
      }
    }
  }
  return testCases;
}

async function readSource(
  call: Call,
  source: Source,
): Promise<Pick<FrozenCase, "data" | "mapped" | "stored" | "file" | "process">> {
  if (source.processId !== undefined) return readProcessCase(call, source.processId);
  if (source.testDataId !== undefined) {
    const { version } = await loadVersion(call, testData, source.testDataId);
    const { data, mapped } = await readFields(call, testData, version);
    return { data, mapped: source.mapped ?? mapped, stored: version };
  }
  const { mapped = false } = source;
  if (source.testDataArtifactId === undefined) return { data: source.testData, mapped };
  const file = await loadReady(call, source.testDataArtifactId, { field: "testDataArtifactId", kinds: ["json"] });
  const parsed = parseJson(await readContent(call, file), file.fileName);
  return { data: parseInput(objectOrArray, parsed, ["testDataArtifactId"]), mapped, file };
}

export function checkCaseData(cases: readonly { bytes: Uint8Array }[]): void {
  if (cases.reduce((total, { bytes }) => total + bytes.length, 0) <= editLimits.caseDataBytes) return;
  throw new ImprimaturError(
    "LIMIT_EXCEEDED",
    `The cases of an edit have at most ${formatBytes(editLimits.caseDataBytes)} of data together.`,
    "Use fewer or smaller cases.",
  );
}

/** Secrets are taken out here, because a draft could print them onto a page that the assistant sees. */
export async function freezeCases(
  call: Call,
  input: CasesInput & { brandIdentifier?: string | undefined },
  template: Version,
  now: string,
): Promise<FrozenCase[]> {
  const setting = previewSetting(call, template, template.brandIdentifier);
  async function brandOf(bytes: Uint8Array, mapped: boolean): Promise<string> {
    const { resolver } = await routeTemplate(call, {
      setting,
      template,
      overrides: overridesFor(template),
      data: new TextDecoder().decode(bytes),
      mapped,
      now,
    });
    return resolver.setting.brandIdentifier;
  }

  const frozen: FrozenCase[] = [];
  for (const testCase of listCases(input)) {
    const source = await readSource(call, testCase);
    const data = withoutSecrets(source.data);
    const bytes = jsonBytes(data);
    checkCaseData([...frozen, { bytes }]);
    const asked = testCase.brandIdentifier ?? input.brandIdentifier;
    const { shownIn, processId } = testCase;
    if (shownIn !== undefined && !isSharedFile(template))
      throw invalid("shownIn: only a letterhead or component takes it.");
    const wish = { shownIn, brandIdentifier: asked, data: new TextDecoder().decode(bytes), mapped: source.mapped, now };
    const place = isSharedFile(template)
      ? { ...(await chooseShowcase(call, template, wish)), choosesBrand: false }
      : { brandIdentifier: asked ?? (await brandOf(bytes, source.mapped)), choosesBrand: asked === undefined };
    const ownName = processId === undefined ? "Temporary test data" : `Process ${processId}`;
    frozen.push({
      ...source,
      ...place,
      processId,
      caseId: testCase.caseId,
      name: testCase.name ?? source.stored?.identifier ?? source.file?.fileName ?? ownName,
      testDataId: testCase.testDataId ?? null,
      testDataArtifactId: testCase.testDataArtifactId ?? null,
      sha256: sha256(bytes),
      data,
      bytes,
    });
  }
  return frozen;
}

export const casePart = (testCase: TestCase): string => `cases/${testCase.sha256}`;

/** Gives a case's data as JSON text. */
async function readCaseData(call: Call, edit: OpenEdit, testCase: TestCase): Promise<string> {
  return new TextDecoder().decode(await readPart(call, edit.original, casePart(testCase)));
}

/** What a preview of this case is made from. `docx` is the edit's original or a draft. */
export async function previewRequestOf(
  call: Call,
  edit: OpenEdit,
  testCase: TestCase,
  docx: Uint8Array,
): Promise<PreviewRequest> {
  const setting = settingOf(call, edit, testCase.caseId);
  return {
    setting,
    ...(await subjectOf(call, setting, edit.template, testCase, docx)),
    data: await readCaseData(call, edit, testCase),
    mapped: testCase.mapped,
    brandIdentifier: testCase.choosesBrand ? undefined : testCase.brandIdentifier,
    now: edit.fixedDate,
  };
}

/** Gives the named cases, or all of them, in the edit's order. */
export function chooseCases(edit: OpenEdit, caseIds: readonly string[] | undefined): TestCase[] {
  const chosen = caseIds?.map((caseId) => caseOf(edit, caseId));
  return edit.cases.filter((testCase) => chosen?.includes(testCase) ?? true);
}
