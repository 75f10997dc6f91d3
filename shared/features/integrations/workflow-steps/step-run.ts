import type { StepFailure } from "../../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { withResources } from "../../../contracts/resources.ts";
import { type Said, saidIn, WordedError } from "../../../contracts/said.ts";
import { type JsonObject, jsonText, parseJson } from "../../../kernel/json.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import type { NamedText } from "../../../ports/documents.ts";
import type { Sender } from "../destinations.ts";
import { hideSecrets } from "../secrets.ts";

/** What each kind of step works with. It writes into `trace` as it goes, so a failure leaves what came before it. */
export interface StepRun {
  services: BusinessServices;
  /** Where the workflow belongs, which decides the MCP servers that it can name. */
  owner: Sender;
  /** JSON text. */
  data: string;
  isSheetRow?: boolean | undefined;
  vars: JsonObject;
  timeZone: string;
  timeoutMs: number;
  trace: { request: string | null; response: string | null; secrets: string[] };
}

export class StepFailed extends WordedError {
  constructor(
    readonly kind: StepFailure["kind"],
    message: Said,
  ) {
    super(message);
  }
}

/** Gives JSON text, or nothing when the expression selects nothing. */
export async function evaluateForStep(
  run: StepRun,
  source: NamedText,
  bindings: JsonObject = {},
): Promise<string | undefined> {
  const { services, data, isSheetRow, vars, timeoutMs } = run;
  const variables = jsonText({ vars, ...bindings });
  return (await services.documents.evaluateExpression({ ...source, data, isSheetRow, variables, timeoutMs })).json;
}

/** A tag without a value fails the step: a request with a gap in it would ask for something else than was meant. */
export async function fillTags(run: StepRun, texts: (NamedText & { kind: "text" | "url" })[]): Promise<string[]> {
  const { services, data, vars, timeZone } = run;
  const request = {
    data,
    timeZone,
    now: isoTime(services.clock.now()),
    variables: jsonText({ vars }),
    texts: texts.map((text) => ({ ...text, syntax: "angle" as const })),
  };
  const filled = await withResources(
    (known) => services.documents.fillTexts({ ...request, ...known }),
    async () => undefined,
  );
  const [warning] = filled.warnings;
  if (warning) throw new StepFailed("input", saidIn(warning));
  return filled.texts;
}

/** Undefined for text that is not JSON. */
export function tryParseJson(text: string): { value: unknown } | undefined {
  try {
    return { value: parseJson(text, "The answer") };
  } catch (error) {
    if (error instanceof ImprimaturError) return undefined;
    throw error;
  }
}

/** A secret shorter than this turns up in honest data too, where hiding it would falsify a document. */
const distinctSecretLength = 8;

/** An answer as a step's result: JSON if it is that, or else text. */
export function resultOf({ trace }: StepRun, answer: string): unknown {
  const distinct = trace.secrets.filter(({ length }) => length >= distinctSecretLength);
  const text = hideSecrets(answer, distinct);
  return (tryParseJson(text) ?? { value: text || null }).value;
}
