import { setImmediate } from "node:timers/promises";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { einvoiceData } from "../../functions/cli/demo/einvoice.ts";
import { addMonths, dayOf, instantOf, monthOf } from "../../shared/contracts/calendar.ts";
import { processLimits, reportLimits } from "../../shared/contracts/limits.ts";
import { processTypes } from "../../shared/contracts/processes.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../shared/contracts/units.ts";
import { changeTenant, switchModule } from "../../shared/features/access/index.ts";
import { stretchesOf } from "../../shared/features/processes/index.ts";
import { outcomes } from "../../shared/features/records/reports/records.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { tableLimits } from "../../shared/ports/table.ts";
import { runMortalWorkers } from "../support/mortal-workers.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { apiOf, byMail, eventually, newProducer, type Producer } from "../support/production.ts";
import { sized } from "../support/run-size.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
const server = useServer({ settings: loopbackAllowed });
const zone = "Europe/Berlin";
let producer: Producer;
let month: string;

/** Each test begins an hour before the end of a month in Berlin. In UTC that month goes on for longer. */
beforeEach(async () => {
  month = addMonths(monthOf(dayOf(server.clock.now(), zone)), 1);
  server.clock.advance(instantOf(`${addMonths(month, 1)}-01T00:00`, zone) - HOUR - server.clock.now());
  receiver.answer = () => 200;
  producer = await newProducer(server, { receiver, mailbox });
});

const read = (kind: string, more: object = {}) => producer.assistant.readJson("read_reports", { kind, ...more });
const today = () => dayOf(server.clock.now(), zone);

async function fileOf(id: string, assistant = producer.assistant) {
  const { artifactId } = await assistant.call("open_report_file", { id });
  return assistant.read("read_artifact_chunk", { artifactId });
}

async function renderingReport(from: string, to: string) {
  const { id } = await (await producer.session()).post("/reports", { from, to });
  return eventually(async () => {
    const report = await read("rendering", { id });
    expect(report.status).toBe("ready");
    return report;
  });
}

async function inNorth() {
  await producer.configure("sub_tenants", "north", {});
  const api = apiOf(server.url, await producer.integrations.apiKey({ subTenant: "north" }));
  return async () =>
    (await api("POST", "/api/renderings", { template: "letter", data: { name: "Ada" }, format: "docx" })).body.id;
}

/** Every message is taken by two workers at once. */
function deliveredTwice(post: () => Promise<unknown>) {
  return server.withoutWorkers(async () => {
    await post();
    const workers = runMortalWorkers(server, () => false);
    await eventually(async () => expect([await producer.underWay(), workers.busy]).toEqual([[], 0])).finally(
      workers.stop,
    );
  });
}

/** From the processes themselves, and with none of the reports' code. */
async function recount(wanted: string) {
  const reach = { tenantId: producer.tenantId, subTenant: null, subTenants: true };
  const all = [];
  for (const processType of processTypes) {
    for await (const { load } of stretchesOf(server.services, { reach, processType, filters: {} }, 100))
      all.push(...(await load()));
  }
  const isIn = (time) => time && new Date(time).toLocaleString("en-CA", { timeZone: zone }).startsWith(wanted);
  function figures(processes) {
    const done = (type) => processes.filter((one) => one.type === type && one.state === "done" && isIn(one.finishedAt));
    return {
      documents: done("document").length,
      emails: done("email").length,
      einvoices: done("xml").length,
      pages: done("document").reduce((sum, { file }) => sum + (file.pages ?? 0), 0),
      failures: processes.filter(({ failure }) => isIn(failure?.at) && failure.category !== "review").length,
    };
  }
  const by = (nameOf) =>
    new Set(
      [...new Set(all.map(nameOf))]
        .map((name) => ({ name, ...figures(all.filter((one) => nameOf(one) === name)) }))
        .filter((row) => row.documents + row.emails + row.einvoices + row.failures > 0),
    );
  return {
    totals: figures(all),
    byTemplate: by(({ template }) => template),
    byBrand: by(({ brandIdentifier }) => brandIdentifier ?? "default"),
    bySubTenant: by(({ subTenant }) => subTenant),
  };
}

const figuresIn = ({ totals, byTemplate, byBrand, bySubTenant }) => ({
  totals,
  byTemplate: new Set(byTemplate),
  byBrand: new Set(byBrand),
  bySubTenant: new Set(bySubTenant),
});

test("reports equal a recount of the processes, with every message delivered twice and across the month's end", async () => {
  const { post, configure, pass } = producer;
  const postInNorth = await inNorth();
  await configure("brands", "Ελληνικά", { condition: "name = 'Eleni'", priority: 1 });
  await producer.template("Счёт", "Hello");
  await producer.template("bill", "Hello", { einvoiceProfile: "en16931" });
  await producer.template("held", "Hello", { reviewCondition: "name = 'Ada'" });
  await configure("data_validators", "known", { condition: "name != 'Eve'", templates: ["letter"] });
  receiver.answer = ({ json }) => (json.externalId === "refused" ? 422 : 200);
  const first = today();

  await deliveredTwice(async () => {
    await post({ template: "bill", data: einvoiceData });
    await Promise.all([
      post(byMail),
      post({ template: "Счёт", format: "pdf" }),
      post({ template: "held" }),
      postInNorth(),
    ]);
    await Promise.all([
      post({ data: { name: "Eleni" } }),
      post({ data: { name: "Eve" } }),
      post({ externalId: "refused" }),
    ]);
  });
  await pass(HOUR - SECOND);
  await deliveredTwice(post);
  expect((await read("monthly")).items).toEqual([]);
  server.clock.advance(SECOND);
  await deliveredTwice(() => Promise.all([post(), post({ externalId: "refused" })]));
  await pass(reportLimits.settleMs);

  const { items } = await read("monthly");
  const expected = await recount(month);
  expect(expected.totals).toEqual({ documents: 6, emails: 1, einvoices: 1, pages: 1, failures: 2 });
  expect(items.map(figuresIn)).toEqual([expected]);
  expect(items[0]).toMatchObject({ from: `${month}-01`, to: first });
  expect(figuresIn(await renderingReport(first, first))).toEqual(expected);
  expect(figuresIn(await renderingReport(today(), today()))).toEqual(await recount(addMonths(month, 1)));
  expect((await read("sla")).items).toMatchObject([
    { month: addMonths(month, 1), delivered: 1, failures: 1 },
    { month, delivered: 8, failures: 2 },
  ]);
  expect((await producer.assistant.readJson("read_archive", {})).items).toHaveLength(9);

  const page = await readPageText(await fileOf(items[0].id), 1);
  for (const line of ["Счёт 1 0 0 1 0", "Ελληνικά 1 0 0 0 0", "north 1 0 0 0 0"]) expect(page).toContain(line);
  await pass(DAY);
  expect((await read("monthly")).items).toEqual(items);
});

test("a process counts once as failed and once as finished, however often it is retried or made again", async () => {
  receiver.answer = () => 422;
  const { document } = await producer.produce();
  await producer.act("retry", document);
  receiver.answer = () => 200;
  await producer.act("retry", document);
  expect(await producer.act("regenerate", document)).toMatchObject({ status: "successful" });
  expect((await renderingReport(today(), today())).totals).toMatchObject({ documents: 1, failures: 1 });
});

test("the SLA has the exact share within the target, and median and 95th percentile at most 5% too high", async () => {
  for (const ms of [2 * SECOND, 20 * SECOND, 40 * SECOND, 300 * SECOND, 300 * SECOND + 1]) {
    const id = await server.withoutWorkers(() => producer.post().finally(() => server.clock.advance(ms)));
    await producer.settled(id);
  }
  const [level] = (await read("sla")).items;
  expect(level).toMatchObject({ month, delivered: 5, withinTarget: 4, share: 0.8, targetSeconds: [300] });
  for (const [given, exact] of [
    [level.medianSeconds, 40],
    [level.p95Seconds, 300.001],
  ]) {
    expect(given).toBeGreaterThanOrEqual(exact);
    expect(given).toBeLessThanOrEqual(exact * 1.05);
  }
});

test("the SLA of a corrected request runs from its first acceptance", async () => {
  const { request } = await producer.produce({ data: {} });
  server.clock.advance(10 * MINUTE);
  const { newRequestId } = await producer.act("correct_request", request, { options: { comment: "Still no name" } });
  server.clock.advance(10 * MINUTE);
  const second = (await producer.settled(newRequestId)).request;
  await producer.act("correct_request", second, { options: { renderData: { name: "Ada" } } });
  const [level] = (await read("sla")).items;
  expect(level).toMatchObject({ delivered: 1, withinTarget: 0 });
  expect(level.medianSeconds).toBeGreaterThanOrEqual(20 * 60);
});

test("no value in a rendering report's CSV can act as a formula", async () => {
  const written = {
    "=1+1": `"'=1+1"`,
    "+49 30": `"'+49 30"`,
    "-2": `"'-2"`,
    "@SUM(A1)": `"'@SUM(A1)"`,
    'a;"=1",=2': `"a;'""=1"",'=2"`,
    "2026-01 Müller": `"2026-01 Müller"`,
  };
  for (const externalId of Object.keys(written)) {
    await producer.produce({ externalId });
    server.clock.advance(1);
  }
  const { id, renderings } = await renderingReport(today(), "2999-01-01");
  expect(renderings.items.map(({ externalId }) => externalId)).toEqual(Object.keys(written));
  expect((await read("rendering", { id, limit: 4, page: 2 })).renderings.items).toEqual(renderings.items.slice(4));
  const [head, ...lines] = (await fileOf(id)).toString().split("\r\n");
  expect(head).toMatch(/^\ufeff"day","time",/);
  expect(lines).toEqual([
    ...Object.values(written).map((cell) => expect.stringContaining(`"default",,${cell},,0,`)),
    "",
  ]);
});

test("a rendering report takes as many rows as its limit, and fails with one more", async () => {
  const limit = sized(3, reportLimits.renderings);
  const { renderings } = reportLimits;
  Object.assign(reportLimits, { renderings: limit });
  onTestFinished(() => void Object.assign(reportLimits, { renderings }));
  async function finish(from: number, to: number) {
    for (let first = from; first < to; first += tableLimits.transactionRows) {
      await server.services.store.transact(async (transaction) => {
        for (let processId = first; processId < Math.min(to, first + tableLimits.transactionRows); processId++) {
          transaction.put(outcomes, {
            tenantId: producer.tenantId,
            day: today(),
            subTenant: null,
            at: transaction.now,
            processId,
            result: "finished",
            processType: "document",
            template: "letter",
            brand: "default",
            externalId: null,
            pages: 1,
            durationMs: SECOND,
            failureCategory: null,
          });
        }
      });
      // The server shares this thread. Kept waiting, it would close an idle connection just as the next call takes it.
      await setImmediate();
    }
  }

  await finish(0, limit);
  const { id, totals } = await renderingReport(today(), today());
  expect(totals).toMatchObject({ documents: limit, pages: limit });
  const lastPage = await read("rendering", { id, limit: 1, page: limit });
  expect(lastPage.renderings).toMatchObject({ items: [{ processId: limit - 1 }], pagination: { nextPage: null } });

  await finish(limit, limit + 1);
  const tooLong = await (await producer.session()).post("/reports", { from: today(), to: today() });
  await eventually(async () =>
    expect(await read("rendering", { id: tooLong.id })).toMatchObject({
      status: "failed",
      problem: { code: "reportFull", values: { renderings: limit, day: today() } },
    }),
  );
});

test("a rendering report whose worker died is made after the sweep, and goes when its time is up", async () => {
  const session = await producer.session();
  await producer.produce();
  const { id } = await server.withoutWorkers(async () => {
    const started = await session.post("/reports", { from: today(), to: today() });
    const workers = runMortalWorkers(server, (call) => call === "permanent.put");
    await eventually(() => expect([workers.deaths, workers.busy]).toEqual([1, 0])).finally(workers.stop);
    return started;
  });
  expect((await producer.assistant.refused("open_report_file", { id })).message).toContain("still being made");
  await producer.pass(reportLimits.makingMs);
  await eventually(async () =>
    expect((await read("rendering")).items).toMatchObject([{ id, totals: { documents: 1 } }]),
  );

  const stored = async () => (await server.storage.listBlobs("permanent")).filter((key) => key.includes(id));
  expect(await stored()).not.toEqual([]);
  await producer.pass(reportLimits.renderingReportMs);
  expect(await stored()).toEqual([]);
});

test("a period that is backwards, too old or no date is refused with its field", async () => {
  const session = await producer.session();
  for (const [from, to, field] of [
    [today(), "2020-01-01", "to:"],
    ["2020-01-01", today(), "from:"],
    ["2026-02-30", today(), "from:"],
  ]) {
    const { body } = await session.request("POST", "/reports", { from, to });
    expect(body).toMatchObject({ code: "INVALID_INPUT", message: expect.stringContaining(field) });
  }
});

test("a sub-tenant has reports of its own, and the tenant's need the module while they tell of it", async () => {
  await producer.settled(await (await inNorth())());
  await producer.produce();
  await producer.pass(HOUR + processLimits.stepMs);
  const [whole] = (await read("monthly")).items;
  const viewer = await (await newColleague(server, producer.admin, ["viewer"], "north")).connect();
  const { items } = await viewer.readJson("read_reports", { kind: "monthly" });
  expect([whole, ...items]).toMatchObject([
    { totals: { documents: 2 } },
    { subTenant: "north", totals: { documents: 1 } },
  ]);
  expect((await viewer.readJson("read_reports", { kind: "sla" })).items).toMatchObject([{ delivered: 1 }]);
  expect(await readPageText(await fileOf(items[0].id, viewer), 1)).toContain("Larchfield Studio · north");
  expect(await viewer.refused("open_report_file", { id: whole.id })).toMatchObject({ code: "ACCESS_DENIED" });

  const { artifactId } = await producer.assistant.call("open_report_file", { id: whole.id });
  await switchModule(server.services, producer.tenantId, "sub_tenants", false);
  expect(await producer.assistant.refused("read_artifact_chunk", { artifactId })).toMatchObject({
    code: "MODULE_DISABLED",
  });
});

test("a month that a new time zone opens again is reported again", async () => {
  await producer.produce();
  await producer.pass(HOUR + MINUTE);
  await changeTenant(server.services, producer.tenantId, { timeZone: "America/New_York" });
  await producer.produce();
  await producer.pass(HOUR);
  expect((await read("monthly")).items).toMatchObject([{ totals: { documents: 1 } }]);
  await producer.pass(6 * HOUR);
  expect((await read("monthly")).items).toMatchObject([{ totals: { documents: 2 } }]);
});
