import type { Resource } from "../../contracts/resources.ts";
import type { Said } from "../../contracts/said.ts";
import { openDocx } from "../../docx/index.ts";
import { componentName } from "../interpreter/inserted-values.ts";
import { withoutForbidden } from "../interpreter/run.ts";
import { detectSyntax } from "../language/find-tags.ts";
import { flowTexts, readPartText } from "../word/read-tags.ts";
import { compileTextProgram, type TextProgram } from "./text-program.ts";

const compiled = new WeakMap<object, { content: unknown; program: TextProgram }>();

/** A text component, or the words of a Word component with a line for each paragraph. */
export function componentAsText(component: Resource<"component">): TextProgram {
  const { identifier, content } = component;
  const known = compiled.get(component);
  if (known?.content === content) return known.program;
  const program = compilePlainText(typeof content === "string" ? content : wordsOf(content), componentName(identifier));
  compiled.set(component, { content, program });
  return program;
}

/** `name` is what messages call the text. */
export function compilePlainText(source: string, name: Said, syntax = detectSyntax([source])): TextProgram {
  return compileTextProgram({ text: withoutForbidden(source), syntax, isHtml: false, name });
}

function wordsOf(bytes: Uint8Array): string {
  const docx = openDocx(bytes);
  const [body = ""] = flowTexts(readPartText(docx.xml(docx.mainPart)));
  return body.replace(/\n$/, "");
}
