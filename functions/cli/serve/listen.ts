import { once } from "node:events";
import { createServer } from "node:http";
import { isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { ImprimaturError } from "../../../shared/contracts/errors.ts";
import { stopGraceMs } from "../../../shared/contracts/limits.ts";

export interface Listener {
  url: string;
  /** Cuts off the requests in hand. */
  close: () => Promise<void>;
}

interface HttpListener extends Listener {
  /** Takes no more requests, and gives those in hand a few seconds to be answered. */
  drain: () => Promise<void>;
}

/** Port 0 takes any free one. */
export async function listen(app: Pick<Hono, "fetch">, port: number, host = "127.0.0.1"): Promise<HttpListener> {
  const server = createServer(getRequestListener(app.fetch)).listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "EADDRINUSE" || error.code === "EACCES") {
      throw new ImprimaturError(
        "CONFLICT",
        `Port ${port} cannot be used (${error.code}).`,
        "Choose another with --port.",
      );
    }
    throw new ImprimaturError(
      "INVALID_INPUT",
      `${host} is no address of this machine (${error.code}).`,
      "Choose another with --host.",
    );
  });
  const address = server.address();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${typeof address === "object" ? address?.port : port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
    async drain() {
      // A connection that is kept alive becomes idle only once its answer has gone out.
      const closeIdle = setInterval(() => server.closeIdleConnections(), 20);
      const cutOff = setTimeout(() => server.closeAllConnections(), stopGraceMs / 2);
      await once(server.close(), "close");
      clearInterval(closeIdle);
      clearTimeout(cutOff);
    },
  };
}
