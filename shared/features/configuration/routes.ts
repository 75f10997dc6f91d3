import * as z from "zod";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import { checkUndelegated, isAllowed } from "../../kernel/access.ts";
import { guarded, type Routes } from "../../kernel/http/app-routes.ts";
import { contentChunk } from "../../kernel/http/byte-responses.ts";
import { paging, takePage } from "../../kernel/paging.ts";
import { parseInput } from "../../kernel/parse-input.ts";
import type { BrowserCall } from "../../kernel/services.ts";
import type { ConfigurationType } from "./configuration-type.ts";
import { hashesOf, readStored } from "./content.ts";
import { readingConfiguration } from "./entity.ts";
import { viewType } from "./forms.ts";
import { entityFilterShape, listVersionsOfType } from "./list-entities.ts";
import { listVersions, loadVersion } from "./load-version.ts";
import { readNotices } from "./notices.ts";
import type { VersionDraft } from "./records.ts";
import { configurationTypes, entityTypeInput } from "./types/index.ts";
import { viewVersion } from "./views.ts";

const pagingQuery = z.object(paging);
const listQuery = pagingQuery.extend({ ...entityFilterShape, retired: z.boolean().default(false) });

export const typeInPath = ({ type }: { type: string }): ConfigurationType =>
  parseInput(entityTypeInput, type, ["type"]);
export const idInPath = ({ id }: { id: string }): number => parseInput(z.coerce.number().int().min(1), id, ["id"]);

/** An admin who acts as a user sees fields and pictures, but takes no files away. */
export function checkMayFetch({ actor }: BrowserCall, version: VersionDraft | null, sha256: string): VersionDraft {
  if (!version || !hashesOf(version).includes(sha256)) {
    throw new ImprimaturError("NOT_FOUND", say("noContent"), say("reloadPage"));
  }
  const file = Object.values(version.files).find((one) => one.sha256 === sha256);
  if (file && !file.mimeType.startsWith("image/")) checkUndelegated(actor, "transfer files");
  return version;
}

export const configurationRoutes = guarded(readingConfiguration, {
  "GET /configuration": ({ call }) =>
    configurationTypes.filter(({ module }) => isAllowed(call, { scopes: [], module })).map(viewType),
  "GET /configuration/:type": async ({ call, params, query }) => {
    const { items, pagination } = await listVersionsOfType(call, typeInPath(params), query(listQuery));
    return { items: items.map(({ version, item }) => viewVersion(call, version, item)), pagination };
  },
  "GET /configuration/:type/:id": async ({ call, params }) => {
    const { version, item } = await loadVersion(call, typeInPath(params), idInPath(params));
    return { ...viewVersion(call, version, item), notices: await readNotices(call, version) };
  },
  "GET /configuration/:type/:id/history": async ({ call, params, query }) => {
    const { item } = await loadVersion(call, typeInPath(params), idInPath(params));
    const wanted = query(pagingQuery);
    const { items, pagination } = await takePage(listVersions(call, item, wanted.limit + 1), wanted);
    return { items: items.map((version) => viewVersion(call, version, item)), pagination };
  },
  "GET /configuration/:type/:id/content/:sha256/:offset": async ({ call, params }) => {
    const { sha256, offset } = params;
    const { version } = await loadVersion(call, typeInPath(params), idInPath(params));
    return contentChunk(await readStored(call, checkMayFetch(call, version, sha256), sha256), offset);
  },
} satisfies Routes);
