import * as z from "zod";
import { inputRule } from "../../contracts/input-rules.ts";
import { say, sentences } from "../../contracts/said.ts";
import { checkAccess } from "../../kernel/access.ts";
import { isJsonObject, type JsonObject, jsonText, parseJson } from "../../kernel/json.ts";
import { parseInput } from "../../kernel/parse-input.ts";
import { redacted } from "../../kernel/redaction.ts";
import type { Call } from "../../kernel/services.ts";
import { coerceArguments } from "../../kernel/tools/coerce-arguments.ts";
import { toJsonSchema } from "../../kernel/tools/json-schema.ts";
import type { FileKind } from "../../ports/documents.ts";
import { artifactIdInput, loadReady, readContent, transferringFiles } from "../artifacts/index.ts";
import {
  blaming,
  type ConfigurationType,
  type NewFile,
  noteOf,
  outerShapeOf,
  wrongField,
} from "../configuration/index.ts";

const jsonObject = z.custom<JsonObject>(isJsonObject, inputRule("jsonObject")).meta({ type: "object" });

export const fieldsInput = z.strictObject({
  fields: jsonObject.optional().describe("As describe_entity_type lists them."),
  fieldsArtifactId: artifactIdInput.optional().describe("In place of fields: an uploaded JSON file, up to 10 MiB."),
});

export async function readUpload(call: Call, id: string, field: string, kinds: readonly FileKind[]): Promise<NewFile> {
  checkAccess(call, transferringFiles);
  const file = await blaming(field, loadReady(call, id, { field, kinds }));
  return { fileName: file.fileName, mimeType: file.mimeType, bytes: await readContent(call, file) };
}

async function readGiven(call: Call, { fields, fieldsArtifactId }: z.output<typeof fieldsInput>): Promise<JsonObject> {
  if (fields && fieldsArtifactId === undefined) return fields;
  if (fields || fieldsArtifactId === undefined) {
    throw wrongField("fields", say("fieldsNeeded"));
  }
  const { bytes } = await readUpload(call, fieldsArtifactId, "fieldsArtifactId", ["json"]);
  return parseInput(jsonObject, parseJson(bytes, "The file of fieldsArtifactId"), ["fieldsArtifactId"]);
}

/** What reading puts in place of secrets and binary data. Written back, it would overwrite them. */
function hasPlaceholder(value: unknown): boolean {
  const text = jsonText(value);
  return text.includes(redacted) || /"\[binary, \d+ characters\]"/.test(text);
}

/** The fields of a change, each known to the type, and mended as a tool's arguments are. A null is kept. */
export async function readChangedFields(
  call: Call,
  type: ConfigurationType,
  input: z.output<typeof fieldsInput>,
): Promise<JsonObject> {
  const own = new Map(Object.entries(type.fields.shape));
  const known = new Map([...Object.entries(outerShapeOf(type)), ...own]);
  const mended = Object.entries(await readGiven(call, input)).map(([name, value]) => {
    const schema = known.get(name);
    if (!schema) {
      const nextStep = sentences(
        say("useKnownFields", { value: [...known.keys()].join(", ") }),
        say("secretsNoConfiguration"),
      );
      throw wrongField(name.slice(0, 100), say("noSuchField", { singular: type.singular }), nextStep);
    }
    if (call.actor.connection && hasPlaceholder(value)) {
      const nextStep = say("keepHiddenField");
      throw wrongField(name, say("holdsRedactionMark"), nextStep);
    }
    const holds = own.has(name) ? noteOf(schema).holds : undefined;
    if (holds === "value") return [name, value];
    if (holds === "settings" && isJsonObject(value)) return [name, jsonText(value)];
    return [name, coerceArguments(value, toJsonSchema(schema, "input"), name)];
  });
  return Object.fromEntries(mended);
}
