import type { Passage } from "../../../contracts/findings.ts";
import { say } from "../../../contracts/said.ts";
import type { Call } from "../../../kernel/services.ts";
import { describeFile, isSameItem, readFile, wrongField } from "../../configuration/index.ts";
import { Resolver, withOverrides } from "../../rendering/index.ts";
import { loadRendering, readOverrides, settingOfRendering } from "../test-renderings/load-rendering.ts";
import { readOrder, startRendering } from "../test-renderings/start-rendering.ts";

/**
 * Repeats a rendering with a passage of its template or letterhead shaded. The difference between the two is where that
 * passage fell, however often it is repeated and even if its tags print nothing.
 */
export async function renderShaded(call: Call, renderId: string, passage: Passage): Promise<string> {
  const rendering = await loadRendering(call, renderId);
  const { subTenant, brandIdentifier } = rendering;
  const overrides = await readOverrides(call, rendering);
  const assumed = withOverrides(call, overrides);
  // A rendering tells an unsaved template from a stored one by finding that very object among those it assumes.
  const template = rendering.assuming.find((one) => isSameItem(one, rendering.template)) ?? rendering.template;
  const { isInLetterhead } = passage;
  const stored = isInLetterhead ? await new Resolver(assumed, settingOfRendering(call, rendering)).brand() : template;
  const slot = isInLetterhead ? "layoutFile" : "file";
  const original = stored.files[slot];
  if (!original) throw wrongField("passage", say("noLetterhead"));
  const bytes = await call.documents.shadeParagraphs({ docx: await readFile(assumed, stored, slot), passage });
  const file = describeFile({ ...original, bytes });
  const version = { ...stored, files: { ...stored.files, [slot]: file } };
  const own = overrides.find((one) => isSameItem(one.version, stored));
  const shaded = { version, contents: { ...own?.contents, [file.sha256]: bytes } };
  const started = await startRendering(call, {
    ...(await readOrder(call, rendering)),
    template: isInLetterhead ? template : version,
    subTenant,
    brandIdentifier: brandIdentifier ?? undefined,
    assuming: [...overrides.filter((one) => one !== own), shaded],
  });
  return started.id;
}
