import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { fileKinds, mimeTypes } from "../../contracts/files.ts";
import { asSentence, inField, type Said, say } from "../../contracts/said.ts";
import type { TaggedSource } from "../../contracts/template-analysis.ts";
import type { JsonObject } from "../../kernel/json.ts";
import { parseInput } from "../../kernel/parse-input.ts";
import type { Services } from "../../kernel/services.ts";
import { type ConfigurationType, type FieldContent, inputOfSlot } from "./configuration-type.ts";
import { noteOf } from "./field.ts";
import { commonInput, type NewFile, type VersionInput } from "./version-input.ts";

export function wrongField(name: string, problem: Said, nextStep = say("correctAndRetry")): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", inField(name, asSentence(problem)), nextStep);
}

/** Puts a field's name before whatever the work is refused with. */
export function blaming<Result>(name: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    if (!(error instanceof ImprimaturError) || error.message.startsWith(`${name}:`)) throw error;
    throw new ImprimaturError(error.code, inField(name, error.said), error.saidNext, error.missingScopes);
  });
}

async function checkFiles(
  { documents }: Services,
  type: ConfigurationType,
  files: Record<string, NewFile>,
): Promise<void> {
  for (const [slot, { required }] of Object.entries(type.files)) {
    if (required && !files[slot])
      throw wrongField(inputOfSlot(slot), "Required", "Upload the file and name it here.").shownAs(
        inField(inputOfSlot(slot), say("fileNeeded")),
      );
  }
  for (const [slot, { fileName, mimeType, bytes }] of Object.entries(files)) {
    if (!Object.hasOwn(type.files, slot)) throw wrongField(slot, say("noSuchSlot", { singular: type.singular }));
    const kinds = type.files[slot]?.kinds ?? [];
    const known = mimeTypes.find((candidate) => candidate === mimeType);
    if (!known || !kinds.includes(fileKinds[known])) {
      throw wrongField(
        inputOfSlot(slot),
        `${fileName} is no ${kinds.join(" or ").toUpperCase()}`,
        "Name another file.",
      ).shownAs(
        inField(inputOfSlot(slot), say("wrongFileKind", { name: fileName, kinds: kinds.join("/").toUpperCase() })),
      );
    }
    await blaming(inputOfSlot(slot), documents.inspect({ bytes, kind: fileKinds[known] }));
  }
}

/** Everything in a version that has tags, by input field. A template's own file is not among them. */
export function sourcesOf(type: ConfigurationType, content: FieldContent): Record<string, TaggedSource> {
  const kinds = { line: "text", text: "text", html: "html", condition: "condition" } as const;
  const sources: Record<string, TaggedSource> = {};
  for (const [name, schema] of Object.entries(type.fields.shape)) {
    const kind = Object.entries(kinds).find(([notation]) => notation === noteOf(schema).holds)?.[1];
    const value = content.fields[name];
    if (kind && typeof value === "string" && value.trim())
      sources[name] = { kind, name: say("theSetting", { name }), content: value };
  }
  return { ...sources, ...type.sources?.(content) };
}

/** The fields as callers give them. */
export function inputShapeOf(type: ConfigurationType): Record<string, z.ZodType> {
  return Object.fromEntries(
    Object.entries(type.fields.shape).map(([name, schema]) => [
      name,
      noteOf(schema).derived ? schema.optional() : schema,
    ]),
  );
}

/**
 * Refuses a version that could not work: a wrong field or file, a broken tag or expression. Gives it with its derived
 * fields. Whether the items that it names exist is for `checkReferences`.
 */
export async function checkVersion(
  services: Services,
  type: ConfigurationType,
  input: VersionInput<unknown>,
): Promise<VersionInput> {
  const { documents } = services;
  const { files = {} } = input;
  const common = parseInput(commonInput, input);
  const given: JsonObject = parseInput(z.strictObject(inputShapeOf(type)), input.fields);
  await checkFiles(services, type, files);
  const bytes = Object.fromEntries(Object.entries(files).map(([slot, file]) => [slot, file.bytes]));
  const deriving = type.derive?.(documents, { ...common, fields: given, files: bytes });
  const derived = deriving && (await blaming(Object.keys(type.files).map(inputOfSlot).join(", "), deriving));
  const content = { ...common, fields: parseInput(type.fields, { ...given, ...derived }), files: bytes };

  for (const [name, problem] of Object.entries(type.problems?.(content) ?? {})) {
    if (problem) throw wrongField(name, problem);
  }
  for (const [name, source] of Object.entries(sourcesOf(type, content))) {
    await blaming(name, documents.checkSource(source));
  }
  for (const [name, schema] of Object.entries(type.fields.shape)) {
    const code = content.fields[name];
    if (noteOf(schema).holds !== "jsonata" || typeof code !== "string") continue;
    await blaming(name, documents.checkExpression({ name: say("theSetting", { name }), content: code }));
  }
  return { ...common, fields: content.fields, files };
}
