import { request } from "node:http";
import { afterAll, expect, it } from "vitest";
import { listen } from "../../../functions/cli/serve/listen.ts";
import { KiB } from "../../../shared/contracts/units.ts";
import { createSite, limitBody, readJson } from "../../../shared/kernel/http/site.ts";
import { readSettings } from "../../../shared/runtime/settings.ts";

const logged: string[] = [];
const note = (_fields, message: string) => void logged.push(message);
const site = createSite({ settings: readSettings({}), log: { info: note, warn: note, error: note } })
  .use(limitBody(KiB))
  .post("/", async (c) => c.json(await readJson(c)));

let arrived = (_call) => {};
const { url, close } = await listen(
  {
    fetch(given, env) {
      const answer = site.fetch(given, env);
      arrived({ answer, incoming: env.incoming });
      return answer;
    },
  },
  0,
);
afterAll(close);

/** Sends the first byte of a body, and gives the call once the server has it. */
async function beginPost(headers: object) {
  const call = new Promise((resolve) => {
    arrived = resolve;
  });
  const sending = request(url, { method: "POST", headers }).on("error", () => {});
  sending.write("{");
  return { sending, ...(await call) };
}

it("refuses a body by its length without beginning to read it, which would keep the server from draining it", async () => {
  const { sending, answer, incoming } = await beginPost({ "Content-Length": KiB + 1 });
  const { status, headers } = await answer;
  // Node's word for a stream that has never had a reader is null.
  expect([status, headers.get("Connection"), incoming.readableFlowing]).toEqual([413, null, null]);
  sending.destroy();
});

it.each([{ "Content-Length": KiB }, { "Transfer-Encoding": "chunked" }])(
  "logs no failure when a client hangs up in a body with %o",
  async (headers) => {
    const { sending, answer } = await beginPost(headers);
    sending.destroy();
    expect([(await answer).status, logged]).toEqual([400, []]);
  },
);
