import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { configurationLimits, processLimits, proposalLimits } from "../../shared/contracts/limits.ts";
import { DAY } from "../../shared/contracts/units.ts";
import { changeTenant } from "../../shared/features/access/index.ts";
import { findProcesses } from "../../shared/features/processes/index.ts";
import { joinKey, recordName } from "../../shared/kernel/store/record-type.ts";
import { collect } from "../../shared/kernel/store/store.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { byMail, eventually, newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
const dataDir = mkdtempSync(join(tmpdir(), "imprimatur-erasure-"));
afterAll(() => rmSync(dataDir, { recursive: true, force: true }));

/** Runs before each conversion ends, each time that a file has been stored, and before a call is claimed. */
const hooks = { converted: async () => {}, stored: async (_key: string) => {}, claiming: async () => {} };
const server = useServer({
  dataDir,
  settings: loopbackAllowed,
  wrapConverter: (converter) => ({
    ...converter,
    convert: (...job) => converter.convert(...job).finally(() => hooks.converted()),
  }),
  wrap: ({ blobs, table }) => ({
    table: {
      ...table,
      async transact(writes) {
        if (writes.some(({ row }) => row && recordName(row) === "call-slot")) await hooks.claiming();
        return table.transact(writes);
      },
    },
    blobs: (area) => ({
      ...blobs(area),
      put: (key, bytes) =>
        blobs(area)
          .put(key, bytes)
          .then(() => hooks.stored(`${area}/${key}`)),
    }),
  }),
});

/** Every marker that is anywhere in the data folder, with the files that hold it. */
function markersIn(): Record<string, string[]> {
  const found = {};
  for (const entry of readdirSync(dataDir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile() || relative(dataDir, path).startsWith("archive")) continue;
    for (const marker of new Set(readFileSync(path, "latin1").match(/zq[a-z]+qz/g)))
      found[marker] = [...(found[marker] ?? []), relative(dataDir, path)];
  }
  return found;
}

describe.skipIf(process.env.IMPRIMATUR_TEST_AWS)("an erasure", () => {
  it("leaves nothing of a request anywhere in the data folder", async () => {
    const producer = await newProducer(server, { receiver, mailbox });
    // The archive has rules of its own, and its entries keep the external id.
    await changeTenant(server.services, producer.tenantId, { modules: [] });
    const { api, assistant, propose, produce } = producer;
    const session = await producer.session();
    await producer.template("named", "Dear <<name>>, <<numFormat(total, '0.00')>>", {
      fileName: "<<name>>",
      searchFields: ["customer"],
    });
    const order = {
      externalId: "zqexternalqz",
      format: "txt",
      comment: "zqcommentqz",
      metadata: { note: "zqmetadataqz" },
    };

    const { email } = await produce({
      ...order,
      ...byMail,
      data: { name: "zqnameqz", email: "zqaddressqz@example.org" },
    });
    await producer.act("resend", email, { options: { to: "zqredirectedqz@example.org" } });
    await propose({ processType: "email", action: "resend", filters: { search: "zqaddressqz@example.org" } });
    // Only the index has the customer in small letters.
    const held = await produce({
      ...order,
      template: "named",
      data: { name: "zqfileqz", total: "zqwarningqz", customer: "ZQINDEXEDQZ" },
    });
    await producer.act("discard", held.document, { reason: "zqreasonqz" });
    receiver.answer = () => ({ status: 400, body: "zqanswerqz" });
    const { request } = await produce({ ...order, data: { name: "zqrefusedqz" } });
    receiver.answer = () => 200;
    const record = { ...order, template: "letter", data: { name: "zqrecordqz" } };
    expect((await api("POST", "/api/collectors/zqkeyqz/records", record)).status).toBeLessThan(300);

    const correction = { processType: "rendering_request", action: "correct_request", ids: [request.id] };
    await producer.act("simulate_request", request, { options: { renderData: { name: "zqsimulatedqz" } } });
    const upload = Buffer.from(JSON.stringify({ renderData: { name: "zquploadqz" } }));
    const optionsArtifactId = await assistant.upload(upload, "application/json");
    const pending = await propose({ ...correction, optionsArtifactId, summary: "zqsummaryqz" });
    const options = { renderData: { name: "zqcorrectedqz" }, comment: "zqsecondqz" };
    const { jobId } = await session.post("/process-actions", { ...correction, options });
    await producer.settled((await producer.completed(jobId)).items[0].newRequestId);

    const day = new Date(server.clock.now()).toISOString().slice(0, 10);
    const report = await session.post("/reports", { from: day, to: day });
    const readReport = () => assistant.readJson("read_reports", { kind: "rendering", id: report.id });
    await eventually(async () => expect(JSON.stringify(await readReport())).toContain("zqexternalqz"));
    const rowCount = (await readReport()).renderings.items.length;
    const { id } = await producer.template("tried", "Dear <<name>>");
    const sampleWith = (name: string) => ({ data: JSON.stringify({ name }), mapped: true });
    await session.post("/workbench/templates/trial", { id, fields: {}, sample: sampleWith("zqtriedqz") });
    await session.post(`/workbench/templates/${id}/reviews`, {
      withId: id,
      fields: {},
      sample: sampleWith("zqcomparedqz"),
    });
    await server.withoutWorkers(async () => {});

    const planted =
      "address answer comment compared corrected external file indexed key metadata name reason record redirected refused second simulated summary tried upload warning";
    expect(Object.keys(markersIn()).sort()).toEqual(planted.split(" ").map((name) => `zq${name}qz`));
    expect(await session.post("/process-erasures", { externalId: "zqexternalqz" })).toMatchObject({
      moreRemain: false,
    });
    expect(markersIn()).toEqual({});

    expect((await readReport()).renderings.items).toHaveLength(rowCount);
    const { pendingChangeId } = pending;
    expect(await assistant.call("get_pending_change", { pendingChangeId })).toMatchObject({ status: "stale" });
    expect((await session.request("GET", `/proposals/${pendingChangeId}`)).status).toBe(200);
  });

  it("leaves nothing of a batch's row in its list or its file, and keeps the other rows", async () => {
    const producer = await newProducer(server, { receiver });
    await changeTenant(server.services, producer.tenantId, { modules: [] });
    const { api } = producer;
    const session = await producer.session();
    const finished = (id: number) =>
      eventually(async () => expect((await api("GET", `/api/batches/${id}`)).body.state).toBe("done"));
    const erase = (externalId: string) => session.post("/process-erasures", { externalId });

    await producer.template("named", "Dear <<name>>", { fileName: "<<name>>" });
    const query = "template=named&format=txt&output=zip&webhook=erp&externalIdField=id&externalId=zqbatchqz";
    const list = "id;name;note\nB-1;zqrowqz;\nB-2;zqheldqz;;zqsurplusqz\nB-3;zqotherqz;\n";
    await finished((await api("POST", `/api/batches?${query}`, list, { "Content-Type": "text/csv" })).body.id);
    expect(Object.keys(markersIn())).toEqual(expect.arrayContaining(["zqrowqz", "zqheldqz"]));
    await erase("B-1");
    await erase("B-2");
    expect(Object.keys(markersIn()).sort()).toEqual(["zqbatchqz", "zqotherqz"]);
    await erase("B-3");
    await erase("zqbatchqz");
    expect(markersIn()).toEqual({});
  });

  it("drops a row that still waits in a batch's list, also from a part that was sent twice", async () => {
    const producer = await newProducer(server, { receiver });
    await changeTenant(server.services, producer.tenantId, { modules: [] });
    const { api } = producer;
    const batch = { template: "letter", format: "txt", webhook: "erp", externalIdField: "id", start: false };
    const path = `/api/batches/${(await api("POST", "/api/batches", batch)).body.id}`;
    const records = [
      { id: "W-1", name: "zqwaitingqz" },
      { id: "W-2", name: "Ada" },
    ];
    await api("PUT", `${path}/parts/1`, { records: records.slice(0, 1) });
    await api("PUT", `${path}/parts/1`, { records });
    expect(Object.keys(markersIn())).toEqual(["zqwaitingqz"]);
    const erasure = await (await producer.session()).post("/process-erasures", { externalId: "W-1" });
    expect([erasure, markersIn()]).toEqual([{ erased: 1, moreRemain: false }, {}]);

    await api("POST", `${path}/start`, { parts: 1 });
    await eventually(async () =>
      expect((await api("GET", path)).body).toMatchObject({ state: "done", progress: { dropped: 1, done: 1 } }),
    );
    expect(producer.calls()).toHaveLength(1);
  });

  it("withdraws a list with the id that was read but not yet started, and no other", async () => {
    const producer = await newProducer(server, { receiver });
    await changeTenant(server.services, producer.tenantId, { modules: [] });
    const session = await producer.session();
    const read = (id: string, name: string) =>
      session.post("/batch-drafts?template=letter&format=txt&webhook=erp&externalIdField=id", [{ id, name }]);
    const lists = [await read("D-1", "zqdraftedqz"), await read("D-2", "Ada")];
    for (const { id } of lists)
      await eventually(async () => expect((await session.get(`/batch-drafts/${id}`)).samples).toHaveLength(1));
    expect(Object.keys(markersIn())).toEqual(["zqdraftedqz"]);
    await session.post("/process-erasures", { externalId: "D-1" });
    expect(markersIn()).toEqual({});
    const starts = await Promise.all(lists.map(({ id }) => session.request("POST", `/batch-drafts/${id}/start`, {})));
    expect(starts.map(({ body }) => body.code)).toEqual(["RESOURCE_EXPIRED", undefined]);
    await eventually(async () => expect(producer.calls()).toHaveLength(1));
  });

  it("takes the search terms from the archive's entries, which stay", async () => {
    const producer = await newProducer(server, { receiver, mailbox });
    await producer.template("letter", "Dear <<name>>", { searchFields: ["customer"] });
    const data = { name: "Ada", customer: "zqcustomerqz", email: "zqrecipientqz@example.org" };
    await producer.produce({ ...byMail, externalId: "C-5", metadata: { order: "zqorderqz" }, data });
    expect((await producer.assistant.readJson("read_archive", { search: "zqcustomerqz" })).items).toHaveLength(2);
    await (await producer.session()).post("/process-erasures", { externalId: "C-5" });
    expect(markersIn()).toEqual({});
    expect((await producer.assistant.readJson("read_archive", {})).items).toHaveLength(2);
  });

  it("reaches the actions of release 0.1.0, which have no trace", async () => {
    const producer = await newProducer(server, { receiver });
    const { request } = await producer.produce({ externalId: "C-3" });
    const options = { renderData: { name: "zqearlierqz" } };
    await producer.propose({ processType: request.processType, action: "correct_request", ids: [request.id], options });
    await producer.act("simulate_request", request, { options });
    const { table } = server.storage;
    for await (const { pk, sk } of table.query({
      pk: joinKey(["action-trace", producer.tenantId, request.id]),
      batchSize: 10,
    }))
      await table.transact([{ action: "delete", key: { pk, sk } }]);
    expect(Object.keys(markersIn())).toEqual(["zqearlierqz"]);
    await (await producer.session()).post("/process-erasures", { externalId: "C-3" });
    expect(markersIn()).toEqual({});
  });

  it("leaves nothing of a step that was running", async () => {
    const producer = await newProducer(server, { receiver });
    const session = await producer.session();
    const stored = [];
    hooks.converted = async () => {
      await session.post("/process-erasures", { externalId: "C-2" });
      hooks.stored = async (key) => void stored.push(key);
    };
    await producer.post({ externalId: "C-2", format: "txt", data: { name: "zqrunningqz" } });
    await eventually(() => expect(stored).toHaveLength(1));
    await eventually(() => expect(markersIn()).toEqual({}), 10_000);
    hooks.converted = async () => {};
    expect(producer.calls()).toEqual([]);
  });
});

it("delivers nothing that was erased while its call was being claimed, and frees that call's slot", async () => {
  const producer = await newProducer(server, { receiver });
  const session = await producer.session();
  hooks.claiming = () => session.post("/process-erasures", { externalId: "C-4" });
  const { document } = await producer.produce({ externalId: "C-4" });
  hooks.claiming = async () => {};
  const slots = { pk: joinKey(["call-slot", producer.tenantId]), batchSize: 10 };
  const held = await server.withoutWorkers(() => collect(server.storage.table.query(slots)));
  expect([document.anonymized, producer.calls(), held]).toEqual([true, [], []]);
});

it("keeps the request and the attachment of a held mail beyond their retention period, and no longer", async () => {
  const producer = await newProducer(server, { receiver, mailbox });
  const mail = { to: "<<email>>", subject: "For <<missing>>", body: "<p>Hello</p>", templates: ["letter"] };
  await producer.configure("email_templates", "letter-mail", mail);
  const { request, document, email } = await producer.produce(byMail);
  expect([document.state, email.blocked]).toEqual(["done", true]);
  await producer.pass(91 * DAY);
  await producer.signInAgain();
  await producer.act("release", email);
  expect(producer.mails()).toMatchObject([{ attachments: [{}] }]);
  const erased = async () =>
    (await findProcesses(server.services.store, producer.tenantId, [request.id, document.id])).map(
      ({ anonymized }) => anonymized,
    );
  expect(await erased()).toEqual([false, false]);
  await producer.pass(DAY);
  expect(await erased()).toEqual([true, true]);
});

it("applies a shorter retention period to finished processes, once an admin has confirmed how many", async () => {
  const producer = await newProducer(server, { receiver });
  const old = await producer.produce();
  server.clock.advance(10 * DAY);
  const recent = await producer.produce();
  const session = await producer.session();
  const { id: _, modules: __, ...settings } = await session.get("/settings");
  const shorter = { ...settings, processRetentionDays: 7 };
  expect(await session.get("/settings/retention/7")).toEqual({ processes: 2, isAtLeast: false });
  expect(await session.request("PUT", "/settings", shorter)).toMatchObject({
    status: 409,
    body: { message: expect.stringContaining("2 finished processes") },
  });
  expect(await session.get("/settings")).toMatchObject({ processRetentionDays: 90 });

  async function erased() {
    const ids = [old, recent].flatMap(({ request, document }) => [request.id, document.id]);
    return (await findProcesses(server.services.store, producer.tenantId, ids)).map(({ anonymized }) => anonymized);
  }
  expect((await session.request("PUT", "/settings", { ...shorter, confirmErasure: true })).status).toBe(200);
  await eventually(async () => {
    await producer.pass(0);
    expect(await erased()).toEqual([true, true, false, false]);
  });
  await producer.pass(7 * DAY + processLimits.stepMs);
  expect(await erased()).toEqual([true, true, true, true]);
});

it("sweeps the files of a save or a proposal that was cut off, and keeps those that a version names", async () => {
  const producer = await newProducer(server, { receiver });
  const { document } = await producer.produce();
  const files = async () =>
    (await Promise.all(["permanent", "proposals"].map(server.storage.listBlobs)))
      .flat()
      .filter((key) => key.startsWith(producer.tenantId))
      .sort();
  const before = await files();
  hooks.stored = () => Promise.reject(new Error("The machine went down."));
  // It shares its fields with the version in force, and has a file of its own.
  await expect(producer.template("letter", "Never saved")).rejects.toThrow("went down");
  await expect(
    producer.propose({ processType: "document", action: "regenerate", ids: [document.id] }),
  ).rejects.toThrow();
  hooks.stored = async () => {};
  await eventually(async () => expect(await files()).toHaveLength(before.length + 3));
  await producer.pass(Math.max(configurationLimits.stagingMs, proposalLimits.lifetimeMs));
  expect(await files()).toEqual(before);
});
