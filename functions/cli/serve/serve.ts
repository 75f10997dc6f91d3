import { setMaxListeners } from "node:events";
import { lockDataFolder, noteServerAddress, removeDrafts } from "../../../shared/adapters/local/index.ts";
import { tuneForBriefWork } from "../../../shared/adapters/workers/index.ts";
import { mcpPath } from "../../../shared/contracts/app/pages.ts";
import { ImprimaturError } from "../../../shared/contracts/errors.ts";
import { noteFallback } from "../../../shared/features/operations/index.ts";
import { createConverter } from "../../../shared/runtime/converter.ts";
import { openLocalRuntime } from "../../../shared/runtime/local.ts";
import { renderingLanes } from "../../../shared/runtime/machine.ts";
import { readSettings } from "../../../shared/runtime/settings.ts";
import { consumeQueues, goingFirst, scheduleSweeps, takeOver } from "./background.ts";
import { listen } from "./listen.ts";
import { createRouter } from "./router.ts";
import { awaitStopSignal } from "./stop-signal.ts";

export interface ServeOptions {
  host: string;
  port: number;
  data: string;
  demo?: boolean;
}

function greeting(url: string, publicOrigin: string | undefined, signIn: string, inboxUrl: string | undefined): string {
  // Without a public address, the server answers only under a loopback name.
  const origin = publicOrigin ?? url.replace(/0\.0\.0\.0|\[::\]/, "127.0.0.1");
  return `Listening on ${url}

  Open       ${origin}
  Sign in    ${signIn}
  MCP        ${origin}${mcpPath}
  Connect    claude mcp add --transport http imprimatur ${origin}${mcpPath}
             Other clients: see Integration, MCP connections.
${inboxUrl ? `  Inbox      ${inboxUrl} shows the demo's mails and webhook deliveries.\n` : ""}`;
}

function checkHost(host: string): void {
  if (["127.0.0.1", "localhost", "::1", "0.0.0.0", "::"].includes(host) || readSettings().publicOrigin) return;
  throw new ImprimaturError(
    "INVALID_INPUT",
    `On ${host}, the server must know the address at which people reach it.`,
    "Set IMPRIMATUR_PUBLIC_URL to the address of your HTTPS proxy.",
  );
}

/** Runs every function in this one process, until it is told to stop. */
export async function serve({ host, port, data, demo }: ServeOptions): Promise<void> {
  checkHost(host);
  tuneForBriefWork();
  let isStopping = false;
  const deliveries = new AbortController();
  // Every delivery under way listens to it.
  setMaxListeners(0, deliveries.signal);
  const stops: (() => unknown)[] = [lockDataFolder(data)];
  const takenOverAt = Date.now();
  try {
    const peers = demo ? await (await import("../demo/peers/index.ts")).startDemoPeers(data) : undefined;
    if (peers) stops.push(peers.close);
    const runtime = await openLocalRuntime(data, {
      peers: peers?.addresses,
      takenOverAt,
      isStopping: () => isStopping,
      cutOff: deliveries.signal,
    });
    const lanes = renderingLanes();
    const converter = createConverter({
      concurrency: lanes,
      onDownload: console.error,
      onDefect: (err) => runtime.business.log.error({ err }, "The typesetter failed"),
      onFallback: (fallback) => noteFallback(runtime.business, fallback),
    });
    stops.push(runtime.close, () => converter.close());
    await takeOver(runtime, runtime.queue);
    const [signIn] = await Promise.all([
      peers
        ? (await import("../demo/index.ts")).prepareDemo(runtime, data, peers)
        : "as a user of `imprimatur user create`",
      converter.warm(),
      runtime.documents.warm(),
    ]);
    const stopped = awaitStopSignal(runtime.business.log, deliveries);
    // These end side by side, so that none takes new work while another finishes.
    const running = [consumeQueues(runtime, runtime.queue, converter, lanes), scheduleSweeps(runtime)];
    // Only a crash leaves drafts, so once is enough.
    removeDrafts(data, takenOverAt, () => !isStopping).catch((error: unknown) =>
      runtime.business.log.error({ err: error }, "Half-written files could not be removed"),
    );
    stops.push(() => Promise.all(running.map((stop) => stop())));
    if (peers) await (await import("../demo/index.ts")).produceDemo(runtime);
    const router = createRouter(runtime, goingFirst(converter, runtime.queue), runtime.metrics);
    const listener = await listen(router, port, host);
    running.push(listener.drain);
    try {
      noteServerAddress(data, listener.url);
    } catch (error) {
      // A full disk must not keep the server from starting.
      runtime.business.log.warn({ err: error }, "The server's address could not be noted");
    }
    console.log(greeting(listener.url, runtime.services.settings.publicOrigin, signIn, peers?.inboxUrl));
    await stopped;
  } finally {
    isStopping = true;
    for (const stop of stops.reverse()) await stop();
  }
}
