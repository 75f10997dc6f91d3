import type { TestRenderingView } from "../../../contracts/app/configuration.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { callLimits, editLimits } from "../../../contracts/limits.ts";
import { inField, say } from "../../../contracts/said.ts";
import { SECOND } from "../../../contracts/units.ts";
import { checkReach } from "../../../kernel/access.ts";
import type { Call } from "../../../kernel/services.ts";
import { waitUntil } from "../../../kernel/time.ts";
import { type Contents, hashesOf, loadItem } from "../../configuration/index.ts";
import type { Override, PreviewRequest, RenderSetting } from "../../rendering/index.ts";
import {
  readRenderingPart,
  renderingPartKey,
  type TestRendering,
  type TestRenderingOutcome,
  testRenderings,
} from "./records.ts";

export function failure(error: TestRenderingOutcome["errors"][number]): TestRenderingOutcome {
  return { pages: [], warnings: [], dependencies: [], errors: [error], pdfArtifactId: null };
}

const timedOut = new ImprimaturError("RENDER_FAILED", say("renderingLost"), say("startAgain"));

export function settingOfRendering({ actor }: Call, rendering: TestRendering): RenderSetting {
  const { tenantId, subTenant, template, assuming, holder, outcome } = rendering;
  return {
    tenantId,
    subTenant,
    brandIdentifier: outcome?.production?.brandIdentifier ?? rendering.brandIdentifier ?? template.brandIdentifier,
    timeZone: actor.tenant.timeZone,
    assuming,
    hidesSecrets: holder.isConnection,
  };
}

/** The unsaved versions that a rendering shows, with their content. */
export function readOverrides({ temporary }: Call, rendering: TestRendering): Promise<Override[]> {
  return Promise.all(
    rendering.assuming.map(async (version) => {
      const contents: Contents = {};
      for (const sha256 of hashesOf(version)) {
        const bytes = await temporary.get(renderingPartKey(rendering, sha256));
        if (bytes) contents[sha256] = bytes;
      }
      return { version, contents };
    }),
  );
}

export async function requestOfRendering(call: Call, rendering: TestRendering): Promise<PreviewRequest> {
  const { template, mapped, now } = rendering;
  return {
    setting: settingOfRendering(call, rendering),
    template,
    data: new TextDecoder().decode(await readRenderingPart(call, rendering, "data")),
    mapped,
    brandIdentifier: rendering.brandIdentifier ?? undefined,
    now,
    overrides: await readOverrides(call, rendering),
  };
}

/** A connection finds only its own. A browser session finds all of its user's, since it reviews proposals. */
export async function loadRendering(call: Call, id: string): Promise<TestRendering> {
  const { store, actor, clock } = call;
  const rendering = await store.get(testRenderings, { userId: actor.userId, id });
  if (!rendering || (actor.connection && actor.connection.id !== rendering.holder.id)) {
    throw new ImprimaturError("NOT_FOUND", say("noTestRendering", { id }), say("startNewOne"));
  }
  checkReach(call, { subTenant: rendering.subTenant, subTenantDefault: false }, "read", "this rendering");
  await Promise.all(rendering.restsOn.map((item) => loadItem(call, item, "read")));
  const isLost = !rendering.outcome && clock.now() >= rendering.createdAt + editLimits.stepMs;
  return isLost ? { ...rendering, outcome: failure(timedOut.withCodes()) } : rendering;
}

/** The rendering as soon as it has ended, or as it is when a call can wait no longer. */
export function awaitRendering(call: Call, id: string): Promise<TestRendering> {
  const hasEnded = ({ outcome }: TestRendering): boolean => outcome !== null;
  return waitUntil(() => loadRendering(call, id), hasEnded, callLimits.waitSeconds * SECOND);
}

export function viewRendering({ id, outcome }: TestRendering): TestRenderingView {
  const { pages = [], warnings = [], errors = [], production = null } = outcome ?? {};
  const ended = errors.length > 0 ? "failed" : "completed";
  return { renderId: id, status: outcome ? ended : "rendering", pages, warnings, errors, production };
}

export function outcomeOf({ outcome }: TestRendering): TestRenderingOutcome {
  if (!outcome) throw new ImprimaturError("CONFLICT", say("renderingUnderWay"), say("askAgain"));
  return outcome;
}

export function checkHasPage(rendering: TestRendering, page: number): void {
  const outcome = outcomeOf(rendering);
  if (page <= outcome.pages.length) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField("page", say("renderingLacksPage", { page })),
    say("chooseOfPages", { count: outcome.pages.length }),
  );
}

export async function drawRenderedPage(call: Call, rendering: TestRendering, page: number): Promise<Uint8Array> {
  checkHasPage(rendering, page);
  return (await call.documents.drawPage({ pdf: await readRenderingPart(call, rendering, "pdf"), page })).png;
}
