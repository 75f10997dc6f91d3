import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { docxType } from "../../shared/contracts/files.ts";
import { inEnglish } from "../../shared/contracts/said.ts";
import { HOUR } from "../../shared/contracts/units.ts";
import { changeTenant } from "../../shared/features/access/index.ts";
import { awaitCheck, beginSet, newIban, oldIbans, wordFile } from "../support/company.ts";
import { changeOf, docxOf } from "../support/configuration.ts";
import { printedBy } from "../support/editing.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { byMail, eventually, newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";
import { compare } from "../support/template-job.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
let conversions = 0;
const atOnce = { now: 0, most: 0 };
const server = useServer({
  settings: loopbackAllowed,
  wrapConverter: (converter) => ({
    ...converter,
    convert(...job) {
      conversions++;
      atOnce.most = Math.max(atOnce.most, ++atOnce.now);
      return converter.convert(...job).finally(() => atOnce.now--);
    },
  }),
});

const total = (expression: string) => `Total: €<<numFormat(${expression}, '#,##0.00')>>`;

async function billing() {
  const producer = await newProducer(server, { receiver, mailbox });
  const bill = docxOf("Dear <<name>>, pay within 14 days.", total("net + vat"));
  const { id } = await producer.configure("templates", "bill", { syntax: "angle" }, wordFile(bill));
  // The test data has no VAT, so only real requests can show that it is dropped.
  await producer.configure("test_data", "bill", { data: { name: "Test", net: 10, vat: 0 } });
  const send = (data: object, more: object = {}) =>
    producer.produce({ template: "bill", data: { name: "Ada", net: 100, vat: 0, ...data }, ...more });
  async function replay(input: object) {
    const { changeSetId } = await producer.assistant.call("replay_change", { requestId: randomUUID(), ...input });
    return awaitCheck(producer.assistant, changeSetId);
  }
  async function draftOf(...lines: string[]) {
    const { editId } = await producer.assistant.call("begin_template_edit", { templateId: id, testData: {} });
    return { editId, draftArtifactId: await producer.assistant.upload(docxOf(...lines), docxType) };
  }
  return { ...producer, id, send, replay, draftOf };
}

test("a draft that silently drops the VAT is at the top, and an erasure takes its amounts out", async () => {
  const { assistant, send, replay, draftOf, calls, session, admin } = await billing();
  await send({});
  const { request } = await send({ net: 6076, vat: 1154.44 }, { externalId: "C-7" });
  const draft = await draftOf("Dear <<name>>, pay within 30 days.", total("net"));
  const checked = await replay({ draft });
  expect(checked).toMatchObject({
    status: "completed",
    verdict: expect.stringMatching(/^Look at the outliers before you propose: an amount changed \(1\)\./),
    cases: { total: 1, asIntended: 1 },
    replay: { total: 2, asIntended: 1, outliers: 1 },
    outliers: [{ kind: "amount", processId: request.id, before: "Total: €7,230.44", after: "Total: €6,076.00" }],
  });
  expect(calls()).toHaveLength(2);

  const { changeSetId, outliers } = checked;
  expect((await assistant.call("get_change_set", { changeSetId, trial: outliers[0].trial })).png).toBeDefined();
  const { pendingChangeId } = await assistant.call("propose_change_set", { changeSetId, summary: "Terms" });
  const browser = await session();
  const proposal = await browser.get(`/proposals/${pendingChangeId}`);
  expect(proposal.caseIds).toEqual(["change-1", "outlier-1"]);
  expect(JSON.stringify(proposal)).not.toContain("7,230");

  await browser.post("/process-erasures", { externalId: "C-7" });
  expect((await assistant.call("get_change_set", { changeSetId })).outliers).toMatchObject([
    { kind: "amount", before: null, after: null },
  ]);
  const files = (await server.storage.listBlobs("temporary")).filter((key) => key.includes(admin.userId));
  expect(files.filter((key) => key.includes(`trials/${outliers[0].trial}/`))).toEqual([]);
});

test("a mapping's outliers are grouped by kind, and only what it changes is converted", async () => {
  const producer = await billing();
  const { configure, send, replay } = producer;
  await configure("brands", "north", { condition: "shop = 'north'" });
  for (const source of ["plain", "plain", "moved", "nameless", "broken"]) await send({ source });
  await producer.produce({ ...byMail, data: { ...byMail.data, source: "renamed" } });
  const code = `source = "moved" ? $merge([$, {"shop": "north"}])
    : source = "nameless" ? $sift($, function($v, $k) { $k != "name" })
    : source = "broken" ? 1 : source = "renamed" ? $merge([$, {"name": "Eve"}]) : $`;
  conversions = 0;
  const change = changeOf("data_mappings", { identifier: "shop", code });
  const checked = await replay({ change });
  expect(checked.replay).toMatchObject({ total: 6, unchanged: 2, outliers: 4 });
  expect(checked.outliers.map(({ kind, template }) => `${kind} ${template}`)).toEqual([
    "failed bill",
    "held bill",
    "brand bill",
    "text letter-mail",
    "text bill",
  ]);
  expect(conversions).toBeLessThanOrEqual(6);
  expect(producer.mails()).toHaveLength(1);
});

test("the pages that production made stand in for the present side, but only while nothing has changed since", async () => {
  const { assistant, configure, send, replay, draftOf } = await billing();
  const greeting = "Dear <<name>>, pay within 14 days.";
  const tall = Array(80).fill("Terms");
  async function conversionsOf(input: object) {
    conversions = 0;
    const checked = await replay(input);
    await assistant.call("close_change_set", { changeSetId: checked.changeSetId });
    return { conversions, ...checked };
  }
  const draft = await draftOf("Dear <<name>>, pay within 30 days.", total("net + vat"));
  const ofCases = (await conversionsOf({ draft })).conversions;
  for (const name of ["Ada", "Bob", "Eve"]) await send({ name }, { format: "pdf" });
  expect(await conversionsOf({ draft })).toMatchObject({ conversions: ofCases + 3, replay: { asIntended: 3 } });

  const longer = await conversionsOf({ draft: await draftOf(greeting, total("net + vat"), ...tall) });
  expect(longer).toMatchObject({ conversions: ofCases + 6, replay: { outliers: 3 } });

  // The requests have one page on record, and would have two today.
  const { id } = await configure("templates", "bill", { syntax: "angle" }, wordFile(docxOf(greeting, ...tall)));
  const { editId } = await assistant.call("begin_template_edit", { templateId: id, testData: {} });
  const shorter = await replay({
    draft: { editId, draftArtifactId: await assistant.upload(docxOf(greeting), docxType) },
  });
  expect(shorter.replay).toMatchObject({ total: 3, outliers: 3 });
  expect(shorter.outliers[0].kind).toBe("pages");
});

test("a replay converts no more at once than there are lanes, so that no preview finds a line at the converter", async () => {
  const { replay, draftOf, send } = await billing();
  for (const name of ["Ada", "Bob", "Eve"]) await send({ name });
  const draft = await draftOf("Dear <<name>>, pay within 30 days.", total("net + vat"));
  conversions = atOnce.most = 0;
  await replay({ draft });
  expect(conversions).toBe(8);
  expect(atOnce.most).toBeLessThanOrEqual(2);
});

test("beside an intended change, a code or chart that holds something else stands out", async () => {
  const { assistant, configure, produce } = await billing();
  const giroCode = { name: "<<$std.firm>>", iban: "<<account>>", amount: "<<due>>" };
  await configure("standard_values", "firm", { value: "Oldco" });
  await configure("qr_codes", "pay", { giroCode });
  const configuration = "{ type: 'bar', data: { labels: ['Use'], datasets: [{ data: [<<used>>] }] } }";
  await configure("charts", "use", { configuration, width: 80, height: 60 });
  const slip = docxOf("Pay Oldco", "<<qr:pay>>", "<<chart:use>>");
  await configure("templates", "slip", { syntax: "angle" }, wordFile(slip));
  for (const fault of ["none", "due", "account", "used"])
    await produce({ template: "slip", data: { fault, due: 119, account: oldIbans[0], used: 3 } });

  const set = await beginSet(assistant);
  const wrong = `$lookup({"due": {"due": 100}, "account": {"account": "${newIban}"}, "used": {"used": 4}}, fault)`;
  const changes = [changeOf("data_mappings", { identifier: "slip", code: `$merge([$, ${wrong}])` })];
  await set.replaceAll("Oldco", "Newco", { changes });
  const { replay, outliers } = await set.check({ replay: {} });
  expect(replay).toMatchObject({ total: 4, asIntended: 1, outliers: 3 });
  expect(outliers.filter(({ source }) => source === "replay")).toMatchObject([
    {
      kind: "amount",
      before: expect.stringContaining("pay: EUR 119.00"),
      after: expect.stringContaining("EUR 100.00"),
    },
    { kind: "code", before: expect.stringContaining(oldIbans[0]), after: expect.stringContaining(newIban) },
    { kind: "picture", before: "use: 3", after: "use: 4" },
  ]);
});

test("the end of a request's retention takes its amounts and pages out of a replay", async () => {
  const { assistant, send, replay, draftOf, admin, tenantId, pass } = await billing();
  await changeTenant(server.services, tenantId, { processRetentionDays: 1 });
  await send({ vat: 19 });
  await pass(20 * HOUR);
  const { changeSetId, outliers } = await replay({
    draft: await draftOf("Dear <<name>>, pay within 14 days.", total("net")),
  });
  const kept = async () =>
    (await server.storage.listBlobs("temporary")).filter(
      (key) => key.includes(admin.userId) && key.includes(`trials/${outliers[0].trial}/`),
    );
  expect([outliers[0].before, (await kept()).length]).toEqual(["Total: €119.00", 3]);

  await pass(5 * HOUR);
  await eventually(async () => expect(await kept()).toEqual([]));
  expect((await assistant.call("get_change_set", { changeSetId })).outliers).toMatchObject([
    { kind: "amount", before: null, after: null },
  ]);
});

test("a replay takes filters and a limit, needs its scope, and reports another page count", async () => {
  const { admin, assistant, send, draftOf, produce } = await billing();
  await Promise.all([send({}), send({}), produce()]);
  const set = await beginSet(assistant);
  await set.update({
    drafts: [await draftOf("Dear <<name>>, pay within 14 days.", ...Array(90).fill("More"), total("net + vat"))],
  });
  const checked = await set.check({ replay: { filters: { template: "bill" }, limit: 1 } });
  expect(checked.replay.total).toBe(1);
  expect(checked.outliers).toContainEqual(
    expect.objectContaining({ kind: "pages", source: "replay", before: "bill: 1" }),
  );
  expect(await assistant.refused("check_change_set", set.request({ replay: { limit: 5001 } }))).toMatchObject({
    code: "LIMIT_EXCEEDED",
  });

  const lesser = await admin.connect(["mcp:read", "mcp:files", "mcp:data"]);
  const own = await beginSet(lesser);
  expect(await lesser.refused("check_change_set", own.request({ replay: {} }))).toMatchObject({
    missingScopes: ["mcp:process-data"],
  });
});

test("the browser replays a proposal and a form that is not saved yet", async () => {
  const { assistant, send, session } = await billing();
  await send({ vat: 19 });
  const browser = await session();
  const fields = { identifier: "net", code: '$merge([$, {"vat": 0}])' };
  const { pendingChangeId } = await assistant.call("propose_configuration_change", changeOf("data_mappings", fields));
  for (const { checkId } of [
    await browser.post(`/proposals/${pendingChangeId}/replay`, {}),
    await browser.post("/replays/data_mappings", { fields, replay: { limit: 10 } }),
  ]) {
    await eventually(async () => expect((await browser.get(`/checks/${checkId}`)).status).toBe("completed"));
    const { findings } = await browser.get(`/checks/${checkId}/trials/0`);
    expect(findings).toEqual([{ kind: "amount", before: "Total: €119.00", after: "Total: €100.00" }]);
  }
});

test("a new hold reaches the browser as a message that it can word, and an assistant in English", async () => {
  const { assistant, send, session } = await billing();
  await send({});
  const set = await beginSet(assistant);
  await set.update({
    changes: [changeOf("data_mappings", { identifier: "nameless", code: '{"net": net, "vat": vat}' })],
  });
  await set.check({ replay: {} });
  const [{ index, findings }] = (await set.get({ details: "replay" })).details;
  const [held] = findings;
  expect(held).toEqual({ kind: "held", before: expect.any(String), after: expect.stringContaining('"name"') });
  expect((await set.get({ trial: index })).trial.findings).toEqual(findings);

  const browser = await session();
  const { review } = await browser.get(`/proposals/${(await set.propose()).pendingChangeId}`);
  const [{ said }] = (await browser.get(`/checks/${review.checkId}/trials/${index}`)).findings;
  expect([typeof said, inEnglish(said)]).toEqual(["object", held.after]);
});

test("a case can name a process, and its edit ends when the process is erased", async () => {
  const { assistant, admin, id, send, session } = await billing();
  const { document } = await send({ name: "Grace" }, { externalId: "C-8" });
  const begin = { templateId: id, testCases: [{ caseId: "real", name: "Real", processId: document.id }] };
  const lesser = await admin.connect(["mcp:read", "mcp:files", "mcp:data"]);
  expect(await lesser.refused("begin_template_edit", begin)).toMatchObject({ code: "MCP_SCOPE_REQUIRED" });
  const { editId, originalArtifactId } = await assistant.call("begin_template_edit", begin);
  const { steps } = await compare(assistant, editId, originalArtifactId);
  expect(await printedBy(assistant, steps[0])).toContain("Dear Grace");

  await (await session()).post("/process-erasures", { externalId: "C-8" });
  expect(await assistant.refused("get_template_edit_context", { editId })).toMatchObject({ code: "RESOURCE_EXPIRED" });
  expect((await server.storage.listBlobs("temporary")).filter((key) => key.includes(admin.userId))).toEqual([]);
});

test("a replay takes a workflow's recorded results, and calls nobody", async () => {
  const { integrations, configure, produce, replay, calls } = await billing();
  const file = wordFile(docxOf("Fee: €<<numFormat($vars.fee + extra, '0.00')>>"));
  await configure("templates", "tier", { syntax: "angle" }, file);
  await integrations.workflow("tier", { before: [{ kind: "function", name: "fee", expression: "7" }] });
  await produce({ template: "tier", data: { extra: 0 } });
  await integrations.workflow("tier", { before: [{ kind: "function", name: "fee", expression: "9" }] });
  const change = changeOf("data_mappings", {
    identifier: "fee",
    condition: "$template = 'tier'",
    code: '{ "extra": 1 }',
  });
  const { outliers } = await replay({ change });
  expect(outliers).toContainEqual(
    expect.objectContaining({ source: "replay", before: "Fee: €7.00", after: "Fee: €8.00" }),
  );
  expect(calls()).toHaveLength(1);
});

test("a change set switches templates to the typesetter, after a replay with both engines", async () => {
  const { assistant, configure, send, session } = await billing();
  const letter = wordFile(docxOf("Dear <<name>>"));
  const changes = [];
  for (const template of ["first", "second"]) {
    const { id } = await configure("templates", template, { syntax: "angle", engine: "libreoffice" }, letter);
    await send({}, { template });
    changes.push({ entityType: "templates", operation: "update", id, fields: { engine: "auto" } });
  }
  const set = await beginSet(assistant);
  await set.update({ changes });
  const checked = await set.check({ replay: {} });
  expect(checked).toMatchObject({ status: "completed", replay: { total: 2, outliers: 0 } });
  const browser = await session();
  const { pendingChangeId } = await set.propose();
  const { comparisonFingerprint, caseIds } = await browser.get(`/proposals/${pendingChangeId}`);
  await browser.post(`/proposals/${pendingChangeId}/approve`, { comparisonFingerprint, confirmedCaseIds: caseIds });
  for (const template of ["first", "second"]) {
    const { forecast } = await browser.get(`/templates/${await assistant.idOf("templates", template)}/engine`);
    expect(forecast).toMatchObject({ choice: "auto", engine: "native" });
  }
});
