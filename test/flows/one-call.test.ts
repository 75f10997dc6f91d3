import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeAll, expect, it } from "vitest";
import { docxType, pdfType } from "../../shared/contracts/files.ts";
import { indexLimits, processLimits } from "../../shared/contracts/limits.ts";
import { MINUTE, SECOND } from "../../shared/contracts/units.ts";
import { findProcesses, readLog } from "../../shared/features/processes/index.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { redeliverySeconds } from "../../shared/ports/queue.ts";
import { paragraphTexts } from "../support/docx.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { byMail, eventually, newProducer, type Producer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
const queued: string[] = [];
const stored: string[] = [];
const usualHooks = {
  converting: async () => {},
  converted: () => {},
  storing: async (_bytes) => {},
  committing: async (_writes) => {},
  sending: (_queue) => {},
  sent: () => {},
};
const hooks = { ...usualHooks };
const server = useServer({
  settings: loopbackAllowed,
  wrapConverter: (converter) => ({
    ...converter,
    convert: (...job) =>
      hooks
        .converting()
        .then(() => converter.convert(...job))
        .finally(() => hooks.converted()),
  }),
  wrap: ({ queue, blobs, table }) => ({
    table: { ...table, transact: (writes) => hooks.committing(writes).then(() => table.transact(writes)) },
    blobs: (area) => ({
      ...blobs(area),
      async put(key, bytes) {
        await hooks.storing(bytes);
        stored.push(key);
        return blobs(area).put(key, bytes);
      },
    }),
    queue: {
      ...queue,
      send(name, ...rest) {
        hooks.sending(name);
        queued.push(name);
        hooks.sent();
        return queue.send(name, ...rest);
      },
    },
  }),
});
let producer: Producer;

beforeAll(async () => {
  producer = await newProducer(server, { receiver, mailbox });
  await producer.template("letter", "Dear <<name>>", { engine: "native" });
});

afterEach(() => void Object.assign(hooks, usualHooks));

/** Counts the conversions from now on. `begun` resolves with the first. */
function watchConversions() {
  const watch = { count: 0, begun: Promise.resolve() };
  watch.begun = new Promise((resolve) => {
    hooks.converting = async () => {
      watch.count++;
      resolve();
    };
  });
  return watch;
}

/** Has the next document be rendered before its request's data is stored, as a quick one is. */
function renderFirst() {
  const converted = new Promise<void>((resolve) => {
    hooks.converted = resolve;
  });
  hooks.storing = () => converted.then(() => sleep(10));
}

/** Has the next document be rendered only once its request is in the queue, as a long one is. */
function renderLate() {
  const sent = new Promise<void>((resolve) => {
    hooks.sent = resolve;
  });
  hooks.converting = () => sent;
}

const isPdf = (bytes) => Buffer.from(bytes).toString("latin1", 0, 4) === "%PDF";
const isRendered = ({ row }) => row?.data.includes('"state":"rendered"');
const filesOf = async (keys: string[]) =>
  (await Promise.all(keys.map((key) => server.services.permanent.get(key)))).filter(Boolean);

const failures = () => server.logged.filter(({ message }) => message === "A message failed");

const post = (fields: object, headers: object) =>
  producer.api(
    "POST",
    "/api/renderings",
    { template: "letter", data: { name: "Ada" }, ...fields },
    { Prefer: "wait=25", ...headers },
  );

it("gives the PDF in one call, and the same file for the same key", async () => {
  const headers = { Accept: pdfType, "Idempotency-Key": "one", Prefer: "respond-async, WAIT=600" };
  const conversions = watchConversions();
  const first = await post({ webhook: "erp" }, headers);
  expect([first.status, first.headers.get("Content-Type")]).toEqual([200, pdfType]);
  expect(first.headers.get("Preference-Applied")).toBe("wait=25");
  expect(await readPageText(first.bytes, 1)).toBe("Dear Ada");

  const { document } = await producer.settled(Number(first.headers.get("Imprimatur-Request-Id")));
  expect(first.headers.get("Content-Location")).toBe(`/api/documents/${document.id}`);
  expect((await post({ webhook: "erp" }, headers)).bytes).toEqual(first.bytes);
  expect([document.state, producer.calls().length, conversions.count]).toEqual(["done", 1, 1]);
});

it("records a quick document in one commit with its request, as it records a slow one from the interactive queue", async () => {
  const searchFields = Array.from({ length: indexLimits.fields }, (_, index) => `field${index}`);
  await producer.template("indexed", "Dear <<name>>", { engine: "native", searchFields });
  const valuesOf = (names: string[], prefix: string) => Object.fromEntries(names.map((name) => [name, prefix + name]));

  async function record(way: string) {
    queued.length = 0;
    const data = { name: "Ada", ...valuesOf(searchFields, way) };
    const fields = { template: "indexed", data, metadata: valuesOf(searchFields, `${way}-`), externalId: way };
    const { status, headers } = await post({ ...fields, webhook: "erp" }, { Accept: pdfType, "Idempotency-Key": way });
    const { request, document } = await producer.settled(Number(headers.get("Imprimatur-Request-Id")));
    const saved = await findProcesses(server.services.store, producer.tenantId, [request.id, document.id]);
    const logs = await Promise.all(saved.map((process) => readLog(server.services, process)));
    const { items } = await producer.assistant.call("search_processes", { filters: { search: `${way}field3` } });
    expect(items.map(({ id }) => id)).toEqual([document.id, request.id]);
    const steps = logs.map((log) => log.map(({ index, step }) => [index, step]));
    return { status, steps, states: saved.map(({ state }) => state), versions: saved.map(({ versions }) => versions) };
  }
  renderFirst();
  const quick = await record("quick");
  expect(queued[0]).toBe("worker");
  renderLate();
  hooks.storing = usualHooks.storing;
  expect(await record("slow")).toEqual(quick);
  expect(queued.slice(0, 2)).toEqual(["interactive", "worker"]);
  expect(quick).toMatchObject({ status: 200, states: ["done", "done"] });
});

it("uses the version in force at each call: a new one, a scheduled one at its time, and never a cancelled one", async () => {
  const text = async () => readPageText((await post({ template: "changing" }, { Accept: pdfType })).bytes, 1);
  const save = (words: string, more = {}) => producer.template("changing", words, { engine: "native" }, more);
  const inMinutes = (minutes: number) => ({ activeFrom: server.clock.now() + minutes * MINUTE });
  await save("First");
  expect(await text()).toBe("First");
  await save("Second");
  await save("Third", inMinutes(1));
  const { id } = await save("Fourth", inMinutes(2));
  expect(await text()).toBe("Second");
  server.clock.advance(1.5 * MINUTE);
  expect(await text()).toBe("Third");
  await (await producer.session()).post(`/configuration/templates/${id}/cancel`, {});
  server.clock.advance(MINUTE);
  expect(await text()).toBe("Third");
});

it("renders while the request is being stored, and answers only with what is on record", async () => {
  const conversions = watchConversions();
  hooks.storing = () => conversions.begun;
  const { bytes, headers } = await post({}, { Accept: pdfType });
  expect((await producer.api("GET", headers.get("Content-Location"))).bytes).toEqual(bytes);
  expect(conversions.count).toBe(1);
  await producer.settled(Number(headers.get("Imprimatur-Request-Id")));
});

it("keeps nothing of a rendering whose request could not be stored", async () => {
  const conversions = watchConversions();
  hooks.storing = () => conversions.begun.then(() => Promise.reject(new Error("The disk is gone.")));
  stored.length = 0;
  expect((await post({ data: { name: "Lost" } }, { Accept: pdfType })).status).toBe(500);

  hooks.storing = usualHooks.storing;
  const { bytes, headers } = await post({}, { Accept: pdfType });
  expect(await readPageText(bytes, 1)).toBe("Dear Ada");
  const id = Number(headers.get("Imprimatur-Request-Id"));
  const { document } = await producer.settled(id);
  const folders = stored.flatMap((key) => /\/processes\/(\d+)\//.exec(key)?.[1] ?? []).map(Number);
  expect(new Set(folders)).toEqual(new Set([id, document.id]));
});

it("accepts nothing and keeps nothing if the document that would be committed with its request cannot be stored", async () => {
  renderFirst();
  const { storing } = hooks;
  hooks.storing = (bytes) => (isPdf(bytes) ? Promise.reject(new Error("The disk is gone.")) : storing(bytes));
  stored.length = 0;
  const ask = () => post({}, { Accept: pdfType, "Idempotency-Key": "no disk" });
  expect((await ask()).status).toBe(500);
  expect([stored.length, await filesOf(stored)]).toEqual([2, []]);

  hooks.storing = usualHooks.storing;
  const { bytes, headers } = await ask();
  expect(await readPageText(bytes, 1)).toBe("Dear Ada");
  await producer.settled(Number(headers.get("Imprimatur-Request-Id")));
});

it("has the sweep delete the document of a request that a crash left unsaved", async () => {
  renderFirst();
  let fail = (_error) => {};
  const reached = new Promise<void>((resolve) => {
    hooks.committing = async (writes) => {
      if (!writes.some(isRendered)) return;
      resolve();
      await new Promise((_, reject) => {
        fail = reject;
      });
    };
  });
  stored.length = 0;
  const answer = post({}, { Accept: pdfType });
  await reached;
  const keys = [...stored];
  expect((await filesOf(keys)).filter(isPdf)).toHaveLength(1);
  await producer.pass(processLimits.stagingMs);
  expect(await filesOf(keys)).toEqual([]);
  fail(new Error("The server is gone."));
  expect((await answer).status).toBe(500);
});

it("gives two callers with one key the same document, and keeps only that one", async () => {
  stored.length = 0;
  const earlier = producer.calls().length;
  const ask = () => post({ webhook: "erp" }, { Accept: pdfType, "Idempotency-Key": "twice" });
  renderFirst();
  const answers = await Promise.all([ask(), ask()]);
  const [id, other] = answers.map(({ headers }) => Number(headers.get("Imprimatur-Request-Id")));
  expect([answers[0].status, other, answers[1].bytes]).toEqual([200, id, answers[0].bytes]);
  await producer.settled(id);
  const kept = await filesOf(stored.filter((key) => key.includes("/processes/")));
  expect([kept.length, producer.calls().length]).toEqual([3, earlier + 1]);
});

it("makes the document after all, if its commit fails in the worker that went on from the request", async () => {
  renderLate();
  hooks.committing = async (writes) => {
    if (!writes.some(isRendered)) return;
    hooks.committing = usualHooks.committing;
    throw new Error("The table is throttled.");
  };
  const answer = post({}, { Accept: pdfType });
  await eventually(() => expect(failures()).toHaveLength(1));
  server.clock.advance(redeliverySeconds(1) * SECOND);
  expect(await readPageText((await answer).bytes, 1)).toBe("Dear Ada");
});

it("delivers the document without the sweep, if that worker fails after the document's first commit", async () => {
  const earlier = failures().length;
  renderLate();
  hooks.sending = (queue) => {
    if (queue !== "worker") return;
    hooks.sending = usualHooks.sending;
    throw new Error("The queue is throttled.");
  };
  const { headers } = await post({ webhook: "erp" }, { Accept: pdfType });
  await eventually(() => expect(failures()).toHaveLength(earlier + 1));
  server.clock.advance(redeliverySeconds(1) * SECOND);
  expect((await producer.settled(Number(headers.get("Imprimatur-Request-Id")))).document.state).toBe("done");
});

it("calls the lanes of a collector's batch only once that batch is on record", async () => {
  hooks.committing = async (writes) => {
    if (!writes.some(({ row }) => row?.data.includes('"state":"running"'))) return;
    hooks.committing = usualHooks.committing;
    // A lane that was called already looks for its batch meanwhile, and finds none.
    await sleep(200);
  };
  const record = {
    template: "letter",
    format: "docx",
    data: { name: "Ada" },
    closeAtCount: 1,
    batch: { output: "zip" },
  };
  await producer.api("POST", "/api/collectors/post/records", record);
  await eventually(async () => {
    const { batchId } = (await producer.api("GET", "/api/collectors/post")).body;
    expect((await producer.api("GET", `/api/batches/${batchId}`)).body.state).toBe("done");
  });
});

it("gives a held or failed request as 422 with its failure, and its document once it is released", async () => {
  const ask = () => post({ format: "docx", data: {} }, { Accept: docxType, "Idempotency-Key": "held" });
  const held = await ask();
  expect(held).toMatchObject({
    status: 422,
    body: {
      code: "RENDER_FAILED",
      message: expect.stringContaining("<<name>>"),
      failure: { failureCategory: "review" },
    },
  });
  expect(held.body.processes).toMatchObject([{ blocked: true, file: null }]);
  await producer.act("release", held.body.processes[0]);
  expect(paragraphTexts((await ask()).bytes)).toEqual(["Dear "]);

  await producer.configure("data_mappings", "broken", { code: "$error('No')", condition: "breaks = true" });
  expect(await post({ data: { breaks: true } }, { Accept: pdfType })).toMatchObject({
    status: 422,
    body: { failure: { failureCategory: "mapping" } },
  });
});

it("leads the repeat of a corrected request to its successor, as the hold has said", async () => {
  const ask = () => post({ format: "docx", data: {} }, { Accept: docxType, "Idempotency-Key": "corrected" });
  const { body: held } = await ask();
  expect(held.nextStep).toContain("After a correction, follow its successorId.");
  const { newRequestId } = await producer.act("correct_request", held, { options: { renderData: { name: "Ada" } } });
  expect(await ask()).toMatchObject({ status: 422, body: { successorId: newRequestId } });
});

it.each(["*/*", "application/json, text/plain, */*", "text/plain;q=0", pdfType])(
  "gives the state once the work is done, for a text that is asked for with Accept: %s",
  async (Accept) => {
    const { status, body } = await post({ ...byMail, format: "txt" }, { Accept });
    expect([status, body.processes.map(({ state }) => state)]).toEqual([201, ["done", "done"]]);
  },
);

it("gives the state when time runs out, and goes on with the work", async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  hooks.converting = () => released;
  const { status, body } = await post({}, { Accept: pdfType, Prefer: "wait=1" });
  expect([status, body.processes.filter(({ file }) => file)]).toEqual([201, []]);
  release();
  expect((await producer.settled(body.id)).document.file.pages).toBe(1);
});

it("does not wait for a Prefer that it cannot read, and describes every answer", async () => {
  expect((await post({}, { Accept: pdfType, Prefer: "wait=soon" })).body).toEqual({ id: expect.any(Number) });
  const { responses, parameters } = (await producer.api("GET", "/api/openapi.json")).body.paths["/api/renderings"].post;
  expect(Object.keys(responses)).toEqual(["200", "201", "422", "default"]);
  expect(parameters.map(({ name }) => name)).toContain("Prefer");
});
