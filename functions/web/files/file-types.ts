import { fileKinds, type MimeType } from "../../../shared/contracts/files.ts";

export function extensionsOf(type: MimeType): string[] {
  const kind = fileKinds[type];
  if (kind === "text") return [".txt"];
  return kind === "jpeg" ? [".jpg", ".jpeg"] : [`.${kind}`];
}

/**
 * The type to announce; the server then judges the content. `File.type` is no help, as it depends on the programs
 * installed. Where only one type is taken, the name does not matter.
 */
export function typeOf(fileName: string, accepted: readonly MimeType[]): MimeType | undefined {
  if (accepted.length === 1) return accepted[0];
  return accepted.find((type) => extensionsOf(type).some((ending) => fileName.toLowerCase().endsWith(ending)));
}
