import { MIMEType } from "node:util";
import type { Context } from "hono";
import * as z from "zod";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { xlsxType } from "../../../contracts/files.ts";
import { processLimits } from "../../../contracts/limits.ts";
import { readBody } from "../../../kernel/http/site.ts";
import { jsonText } from "../../../kernel/json.ts";
import { parseInput } from "../../../kernel/parse-input.ts";
import type { BusinessServices } from "../../../kernel/services.ts";
import { coerceArguments } from "../../../kernel/tools/coerce-arguments.ts";
import { toJsonSchema } from "../../../kernel/tools/json-schema.ts";
import type { Converter } from "../../../ports/converter.ts";
import type { Submitter } from "../requests.ts";

export interface ApiCall extends BusinessServices {
  submitter: Submitter;
  origin: string;
  header: (name: string) => string | undefined;
  /** The converter of this same program. Undefined on AWS. */
  nearConverter: Converter | undefined;
}

interface EndpointFacts {
  name: string;
  method: "get" | "post" | "put";
  /** As OpenAPI writes it: `/api/documents/{id}`. */
  path: string;
  summary: string;
  status: 200 | 201;
  /** The endpoint takes an `Idempotency-Key`. */
  idempotent?: true;
  /** Parameters that the path does not name belong to the query. */
  parameters: z.ZodObject;
  body: z.ZodType;
  /** The body may also be a CSV or XLSX file. What would have stood beside it in JSON is then this query. */
  upload?: z.ZodType;
  /** Left out, the answer is a file. */
  output?: z.ZodType;
  /** What the OpenAPI document says besides: request headers with their descriptions, and answers by status. */
  headers?: Record<string, string>;
  otherAnswers?: Record<number, OtherAnswer>;
}

export interface OtherAnswer {
  description: string;
  /** The schema of its JSON, or the types of file that it can be. */
  content: z.ZodType | string[];
}

/** One declaration gives both a route and its entry in the OpenAPI document. */
export interface Endpoint extends EndpointFacts {
  handle: (c: Context, call: ApiCall) => Promise<Response>;
}

export const idempotencyKeyInput = z.string().min(1).max(processLimits.idempotencyKeyLength);

export const nothing = z.object({});

export const uploadTypes = ["text/csv", "text/tab-separated-values", xlsxType];

export interface Uploaded<Query> {
  bytes: Uint8Array;
  charset: string | undefined;
  query: Query;
}

/** Were it passed over, `?output=pdf` beside JSON would send every letter by itself. */
function checkNoQuery(c: Context): void {
  if (Object.keys(c.req.query()).length === 0) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    "The query is read only beside a file, and the Content-Type names none.",
    `With JSON, put these fields into the body. Send a file as one of ${uploadTypes.join(", ")}.`,
  );
}

/** Undefined unless the body is a file. Any other type counts as JSON, since curl calls that a form. */
async function readUpload<Query>(
  c: Context,
  schema: z.ZodType<Query> | undefined,
): Promise<Uploaded<Query> | undefined> {
  const type = c.req.header("Content-Type") ?? "";
  if (!schema || !uploadTypes.includes(type.replace(/;.*/, "").trim().toLowerCase())) return undefined;
  return {
    query: parseInput(schema, coerceArguments(c.req.query(), toJsonSchema(schema, "input"))),
    charset: new MIMEType(type).params.get("charset") ?? undefined,
    bytes: new Uint8Array(await c.req.arrayBuffer()),
  };
}

interface EndpointDeclaration<Parameters extends z.ZodObject, Body, Output, Query> extends EndpointFacts {
  parameters: Parameters;
  body: z.ZodType<Body>;
  upload?: z.ZodType<Query>;
  /** Runs in place of `run` when the body is a file. */
  receive?: (
    input: { parameters: z.output<Parameters>; file: Uploaded<Query> },
    call: ApiCall,
  ) => Promise<NoInfer<Output>>;
  output?: z.ZodType<Output>;
  run: (input: { parameters: z.output<Parameters>; body: Body }, call: ApiCall) => Promise<NoInfer<Output> | Response>;
}

export function defineEndpoint<Parameters extends z.ZodObject, Body, Output, Query = never>({
  run,
  receive,
  ...facts
}: EndpointDeclaration<Parameters, Body, Output, Query>): Endpoint {
  const parametersSchema = toJsonSchema(facts.parameters, "input");
  return {
    ...facts,
    async handle(c, call) {
      const given = coerceArguments({ ...c.req.query(), ...c.req.param() }, parametersSchema);
      const parameters = parseInput(facts.parameters, given);
      const file = await readUpload(c, facts.upload);
      if (facts.upload && !file) checkNoQuery(c);
      const result = await (file && receive
        ? receive({ parameters, file }, call)
        : run({ parameters, body: await readBody(c, facts.body) }, call));
      if (result instanceof Response) return result;
      const headers = { "Content-Type": "application/json" };
      return new Response(jsonText(facts.output?.parse(result)), { status: facts.status, headers });
    },
  };
}
