import type { Passage } from "../../../contracts/findings.ts";
import { say } from "../../../contracts/said.ts";
import type { Call } from "../../../kernel/services.ts";
import { describeFile, readFile, wrongField } from "../../configuration/index.ts";
import { Resolver } from "../../rendering/index.ts";
import { loadRendering, settingOfRendering } from "../test-renderings/load-rendering.ts";
import { readOrder, startRendering } from "../test-renderings/start-rendering.ts";

/**
 * Repeats a rendering with a passage of its template or letterhead shaded. The difference between the two is where that
 * passage fell, however often it is repeated and even if its tags print nothing.
 */
export async function renderShaded(call: Call, renderId: string, passage: Passage): Promise<string> {
  const rendering = await loadRendering(call, renderId);
  const { template, subTenant, brandIdentifier } = rendering;
  if (rendering.assuming.length > 0) throw wrongField("renderId", say("showsUnsaved"));
  const { isInLetterhead } = passage;
  const stored = isInLetterhead ? await new Resolver(call, settingOfRendering(call, rendering)).brand() : template;
  const slot = isInLetterhead ? "layoutFile" : "file";
  const original = stored.files[slot];
  if (!original) throw wrongField("passage", say("noLetterhead"));
  const bytes = await call.documents.shadeParagraphs({ docx: await readFile(call, stored, slot), passage });
  const file = describeFile({ ...original, bytes });
  const version = { ...stored, files: { ...stored.files, [slot]: file } };
  const started = await startRendering(call, {
    ...(await readOrder(call, rendering)),
    template: isInLetterhead ? template : version,
    subTenant,
    brandIdentifier: brandIdentifier ?? undefined,
    assuming: [{ version, contents: { [file.sha256]: bytes } }],
  });
  return started.id;
}
