import { isDeepStrictEqual } from "node:util";
import { sha256 } from "../../../kernel/ids.ts";
import type { RenderServices } from "../../../kernel/services.ts";
import type { Process } from "../../processes/index.ts";
import {
  type Dependency,
  type FilledDocument,
  hasSameEngine,
  ownFontsFor,
  type RenderRequest,
  type Resolver,
} from "../../rendering/index.ts";

export interface PagesOnRecord {
  pageCount: number;
  /** The engine and the fonts that made them. */
  setWith: Dependency[];
}

/**
 * Production has usually made a request's present document already. Its page count stands in for a conversion if it had
 * no warning, and was made of this very data, from the same versions, by the same engine and with the same fonts.
 */
export async function findPagesOnRecord(
  services: RenderServices,
  resolver: Resolver,
  { template, data, vars = {} }: Omit<RenderRequest, "setting">,
  { filled, made }: { filled: FilledDocument; made: readonly Process[] },
): Promise<PagesOnRecord | undefined> {
  const document = made.find((one) => one.type === "document" && one.template === template.identifier);
  // A document may have seen only some of the `$vars` that a replay is given.
  if (!document?.file?.pages || document.warnings.length + Object.keys(vars).length > 0) return undefined;
  const { parts, versions } = document;
  const hasSameVersions = (): boolean =>
    resolver.dependencies().every((now) => versions.some((then) => isDeepStrictEqual(now, then)));
  if (parts.data !== sha256(data) || !hasSameVersions()) return undefined;
  await ownFontsFor(resolver, filled.docx);
  const setWith = versions.filter(({ type }) => ["converter", "fonts"].includes(type));
  const hasLostFont = setWith.some(
    (then) => then.id !== null && !resolver.dependencies().some((now) => isDeepStrictEqual(now, then)),
  );
  if (hasLostFont || !hasSameVersions() || !(await hasSameEngine(services, versions))) return undefined;
  return { pageCount: document.file.pages, setWith };
}
