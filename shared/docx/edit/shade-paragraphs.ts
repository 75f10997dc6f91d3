import { ImprimaturError } from "../../contracts/errors.ts";
import type { Passage } from "../../contracts/findings.ts";
import { type Patch, patchElement } from "../model/writer.ts";
import { openDocx } from "../package.ts";
import { readParagraphs } from "../paragraphs.ts";

/** No template is likely to have this colour already. */
const shading: Patch = {
  "w:pPr": { "w:shd": { "@w:val": "clear", "@w:color": "auto", "@w:fill": "FE01FD", "@w:themeFill": null } },
};

/** A copy in which a passage is shaded. Shading moves nothing, so its pages differ just where that passage is. */
export function shadeParagraphs(bytes: Uint8Array, { part, first, last }: Passage): Uint8Array {
  const docx = openDocx(bytes);
  const story = docx.stories().find(({ name }) => name === part);
  const paragraphs = story ? readParagraphs(story).slice(first - 1, last) : [];
  if (!story || paragraphs.length === 0)
    throw new ImprimaturError("INVALID_INPUT", "This version has no such paragraph.", "Reload the template.");
  const splices = paragraphs
    .flatMap((paragraph) => [paragraph, ...paragraph.copies])
    .flatMap(({ element }) => patchElement(story, element, shading));
  return docx.saveSpliced(new Map([[part, splices]]));
}
