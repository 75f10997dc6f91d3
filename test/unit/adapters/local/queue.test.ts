import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { gapMs } from "../../../../shared/adapters/local/group-shares.ts";
import { openTestStorage } from "../../../support/storage.ts";

const log = { info() {}, warn() {}, error() {} };
const from = (group: string, count: number) => Array(count).fill({ task: "step", input: group, group });

async function consume(backlog: object[], consumer: object) {
  const storage = await openTestStorage({ now: () => 1 }, log);
  await storage.queue.send("worker", backlog);
  const stop = storage.queue.consume({ queues: ["worker"], ...consumer });
  onTestFinished(() => stop().then(storage.close));
}

it("serves groups in turn, so a message does not wait for another group's backlog", async () => {
  const served: string[] = [];
  const backlog = [...from("flood", 20), ...from("letter", 1), ...from("other", 2)];
  await consume(backlog, { concurrency: 1, handle: async ({ input }) => void served.push(input) });
  await vi.waitFor(() => expect(served).toHaveLength(23), 20_000);
  expect(served.slice(0, 5)).toEqual(["flood", "letter", "other", "flood", "other"]);
});

it("keeps lanes from a group whose messages all hang", async () => {
  const begun: string[] = [];
  const hanging: (() => void)[] = [];
  async function handle({ input }) {
    begun.push(input);
    if (input === "flood") await new Promise<void>((end) => hanging.push(end));
  }
  await consume([...from("flood", 9), ...from("letter", 9)], { concurrency: 3, perGroup: 2, handle });
  onTestFinished(() => {
    for (const end of hanging) end();
  });
  await vi.waitFor(() => expect(begun).toHaveLength(2 + 9), 20_000);
  expect(hanging).toHaveLength(2);
});

it("has background work that has begun give way until a preview is done", async () => {
  // With the time standing still, background work gets no turn merely for having waited.
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  const { queue, close } = await openTestStorage({ now: () => 1 }, log);
  const events: string[] = [];
  async function handle({ input }) {
    if (input === "replay") {
      await queue.send("interactive", from("preview", 1));
      await vi.waitFor(() => expect(events).toContain("preview begins"), 20_000);
      await queue.giveWay();
      events.push("replay goes on");
    } else {
      events.push("preview begins");
      await sleep(200);
      events.push("preview ends");
      void setImmediate().then(() => now.mockReturnValue(gapMs));
    }
  }
  const stop = queue.consume({ queues: ["interactive", "background"], concurrency: 2, cores: 2, handle });
  onTestFinished(() =>
    stop()
      .then(close)
      .finally(() => now.mockRestore()),
  );
  await queue.send("background", from("replay", 1));
  await vi.waitFor(() => expect(events).toEqual(["preview begins", "preview ends", "replay goes on"]), 20_000);
});

it("has background work give way to a caller's work that is in no message", async () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  const { queue, close } = await openTestStorage({ now: () => 1 }, log);
  const events: string[] = [];
  async function handle() {
    void queue.goFirst(async () => {
      await sleep(200);
      events.push("call ends");
      void setImmediate().then(() => now.mockReturnValue(gapMs));
    });
    await queue.giveWay();
    events.push("replay goes on");
  }
  const stop = queue.consume({ queues: ["background"], concurrency: 1, cores: 1, handle });
  onTestFinished(() =>
    stop()
      .then(close)
      .finally(() => now.mockRestore()),
  );
  await queue.send("background", from("replay", 1));
  await vi.waitFor(() => expect(events).toEqual(["call ends", "replay goes on"]), 20_000);
});
