import { randomUUID } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { docxType } from "../../shared/contracts/files.ts";
import { DAY, HOUR } from "../../shared/contracts/units.ts";
import { approveSet, beginSet, newCompany, newIban, oldIbans, wordFile } from "../support/company.ts";
import { changeOf, docxOf } from "../support/configuration.ts";
import { buildDocx, paragraph, run } from "../support/docx.ts";
import { printedBy } from "../support/editing.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { byMail, newProducer, textOf } from "../support/production.ts";
import { useServer } from "../support/server.ts";
import { compare, makeDraft } from "../support/template-job.ts";
import { fontFile } from "../support/transfer.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
const server = useServer({ settings: loopbackAllowed });

const snippets = async (assistant, text: string) =>
  (await assistant.call("search_configuration", { text })).matches.map(({ snippet }) => snippet);

/** A tenant whose only changed items are mails and values, so that its checks convert nothing. */
async function mailTenant() {
  const producer = await newProducer(server, { receiver });
  const mail = (fields: object, more?: object) =>
    producer.configure("email_templates", "note", { to: "a@example.org", ...fields }, more);
  const { id } = await mail({ subject: "From Oldco", body: "<p>Oldco greets <<name>></p>" });
  return { ...producer, mail, id, set: await beginSet(producer.assistant), browser: await producer.session() };
}

test("an account in three spellings changes everywhere under one approval, and can be undone", async () => {
  const company = await newCompany(server, { receiver, mailbox });
  const { assistant } = company;
  const session = await company.session();
  const set = await beginSet(assistant);
  expect(await set.replaceAll(oldIbans[1], newIban)).toMatchObject({ itemCount: 6, replacementCount: 6 });
  expect(
    (await assistant.refused("propose_change_set", { changeSetId: set.changeSetId, summary: "Early" })).message,
  ).toContain("unchecked");

  const checked = await set.check();
  expect(checked).toMatchObject({ status: "completed", outliers: [], cases: { outliers: 0, skipped: 0 } });
  const { details: cases } = await set.get({ details: "cases" });
  // The letterhead reaches the templates and the mail that have no account of their own, but only in its brand.
  const inDefault = cases
    .filter(({ brandIdentifier }) => brandIdentifier === "default")
    .map(({ template }) => template);
  expect(inDefault).toEqual(["bill-mail", "bill0", "bill1"]);
  expect(cases).toContainEqual(
    expect.objectContaining({ template: "invoice", brandIdentifier: "brand0", name: "long", outcome: "asIntended" }),
  );

  const proposal = await set.propose();
  const { review, caseIds } = await session.get(`/proposals/${proposal.pendingChangeId}`);
  expect(caseIds).toEqual(["change-1"]);
  const [{ items, edits, shownIn }] = review.distinctChanges;
  expect([items.length, new Set(edits.map(({ after }) => after)), shownIn.pages]).toEqual([6, new Set([newIban]), [1]]);
  expect(await set.get({ trial: shownIn.trial })).toMatchObject({
    trial: { changedPages: [1] },
    png: expect.any(Buffer),
  });
  const unconfirmed = await session.request("POST", `/proposals/${proposal.pendingChangeId}/approve`, {
    comparisonFingerprint: "0",
    confirmedCaseIds: caseIds,
  });
  expect(unconfirmed.status).toBe(409);

  // Unlike other proposals, it lasts as long as its set.
  server.clock.advance(5 * HOUR);
  expect((await approveSet(session, proposal)).result.items).toBe(6);
  expect(await snippets(assistant, oldIbans[0])).toEqual([]);
  await company.produce({ ...byMail, template: "bill-mail", data: { ...byMail.data, shop: "brand0" } });
  expect(company.mails()[0].html).toContain(newIban);
  expect(await textOf(company.calls()[0])).toContain(`IBAN ${newIban}.\nAccount: ${newIban}`);
  expect((await set.refused({ refresh: true })).message).toContain("has been applied");
  expect((await assistant.call("close_change_set", { changeSetId: set.changeSetId })).freedBytes).toBeGreaterThan(
    10_000,
  );
  expect((await server.storage.listBlobs("temporary")).filter((key) => key.includes(company.admin.userId))).toEqual([]);

  await company.configure("qr_codes", "pay", { giroCode: { name: "Acme", iban: newIban }, caption: "Scan me" });
  const undo = await beginSet(assistant, "Back");
  expect(await undo.update({ undo: proposal.pendingChangeId })).toMatchObject({ itemCount: 6 });
  expect(await undo.check()).toMatchObject({ status: "completed", outliers: [] });
  await approveSet(session, await undo.propose());
  expect([await snippets(assistant, newIban), await snippets(assistant, "Scan me")]).toEqual([[], ["Scan me"]]);
  expect(await snippets(assistant, oldIbans[0])).toHaveLength(6);
});

test("a letterhead and a component are edited and compared through a template that uses them", async () => {
  const { assistant, session } = await newCompany(server, { receiver }, { templates: 1 });
  const set = await beginSet(assistant);
  const testData = { name: "Ada" };
  for (const [input, searchText, shown] of [
    [{ brandId: await assistant.idOf("brands", "brand0") }, "Brand 0", "Bill 0 for Ada"],
    [{ componentId: await assistant.idOf("template_components", "bank") }, "Account", "Bill 0 for Ada"],
  ] as const) {
    const { editId } = await assistant.call("begin_template_edit", { ...input, testData });
    const draftArtifactId = await makeDraft(assistant, editId, "Rewritten", { searchText });
    const { status, steps, comparisonId } = await compare(assistant, editId, draftArtifactId);
    expect(status).toBe("completed");
    expect(await printedBy(assistant, steps[0])).toContain(searchText);
    expect(await printedBy(assistant, steps[1])).toMatch(new RegExp(`(?=.*${shown})(?=.*Rewritten)`, "s"));
    expect((await assistant.call("check_template", { editId, comparisonId })).production[0].outcome).toBe("pass");
    const alone = await assistant.refused("propose_template_update", {
      editId,
      draftArtifactId,
      comparisonId,
      summary: "Alone",
    });
    expect(alone.nextStep).toContain("update_change_set");
    await set.update({ drafts: [{ editId, draftArtifactId }] });
    await assistant.call("close_template_edit", { editId });
  }
  // A match in the stored file is found again in the draft that has taken its place.
  const { matches } = await assistant.call("search_configuration", {
    text: oldIbans[0],
    entityTypes: ["template_components"],
  });
  await set.update({ replacements: [{ matchId: matches[0].matchId, replacementText: newIban }] });
  expect((await set.check()).verdict).toContain("stand out.");
  await approveSet(await session(), await set.propose());
  expect(await snippets(assistant, "Rewritten")).toEqual([
    expect.stringContaining("Rewritten, DE89"),
    expect.stringContaining("Rewritten: DE02"),
  ]);
});

test("only a change that the set rests on makes it stale, and a refresh keeps that change", async () => {
  const { assistant, configure, mail, set, browser } = await mailTenant();
  await set.replaceAll("oldco", "New & Co");
  await set.check();
  const first = await set.propose();
  const statusOf = async ({ pendingChangeId }) =>
    (await assistant.call("get_pending_change", { pendingChangeId })).status;
  await configure("standard_values", "unrelated", { value: 1 });
  await configure("email_templates", "other", { subject: "Other" });
  expect(await statusOf(first)).toBe("pending");

  await mail({ subject: "A word from Oldco", body: "<p>Oldco greets <<name>></p>", cc: "b@example.org" });
  expect(await statusOf(first)).toBe("stale");
  expect(await set.get()).toMatchObject({ status: "stale", staleItems: ["email_templates/note"] });
  await set.update({ refresh: true });
  expect((await set.check()).status).toBe("completed");
  await configure("standard_email_templates", "default", { body: "<<content>><p>Oldco</p>" });
  expect((await set.get()).verdict).toContain("standard_email_templates/default has changed");
  expect((await set.check()).verdict).toContain("still stands in standard_email_templates/default, note.");
  await approveSet(browser, await set.propose());
  const id = await assistant.idOf("email_templates", "note");
  expect(await assistant.readJson("get_entity_content", { entityType: "email_templates", id })).toMatchObject({
    subject: "A word from New & Co",
    body: "<p>New &amp; Co greets <<name>></p>",
    cc: "b@example.org",
  });
});

test("an item whose match was overlooked is named, although the set does not reach it", async () => {
  const { assistant, configure, template, set } = await mailTenant();
  await template("contract", "Between OLD CO and <<name>>");
  await configure("template_components", "retired", { value: "Oldco" }, { active: false });
  await configure("test_data", "sample", { data: { name: "Ada", firm: "Oldco" } });
  const { matches } = await assistant.call("search_configuration", { text: "oldco", entityTypes: ["email_templates"] });
  await set.update({ replacements: matches.map(({ matchId }) => ({ matchId, replacementText: "Newco" })) });
  expect((await set.check()).verdict).toMatch(/still stands in contract\.$/);
});

test("a refresh never undoes a colleague's change to the same field", async () => {
  const { mail, set, id } = await mailTenant();
  await set.update({ changes: [changeOf("email_templates", { subject: "Mine" }, id)] });
  await mail({ subject: "Theirs" });
  expect((await set.refused({ refresh: true })).message).toMatch(/email_templates\/note: Version 2 .* subject too/);
  expect(await set.update({ drop: ["email_templates/note"] })).toMatchObject({ itemCount: 0 });
});

test("an update is taken whole or not at all, once, and two at the same moment both count", async () => {
  const { assistant, set, id } = await mailTenant();
  const value = (identifier: string) => changeOf("standard_values", { identifier, value: 1 });
  const [{ matchId }] = (await assistant.call("search_configuration", { text: "oldco" })).matches;
  for (const [bad, message] of [
    [{ replacements: [{ matchId: `${matchId.slice(0, -1)}x`, replacementText: "A" }] }, "gave no match"],
    [{ replacements: [{ matchId, replacementText: "<<secret>>" }] }, "placeholder"],
    [{ changes: [value("a"), changeOf("email_templates", { templates: ["nowhere"] }, id)] }, "there is no nowhere"],
    [{ changes: [changeOf("email_templates", { activeFrom: "2090-01-01T00:00:00Z" }, id)] }, "one instant"],
  ] as const) {
    expect((await set.refused({ changes: [value("a")], ...bad })).message).toContain(message);
  }
  expect((await set.get()).itemCount).toBe(0);

  const request = set.request({ changes: [value("a")] });
  await Promise.all([assistant.call("update_change_set", request), set.update({ changes: [value("b")] })]);
  await set.update({ drop: ["standard_values/a"] });
  await assistant.call("update_change_set", request);
  expect((await set.get({ details: "items" })).details.map(({ name }) => name)).toEqual(["standard_values/b"]);
});

test("a scheduled version takes the replacement too, so the old name does not come back on its day", async () => {
  const { assistant, mail, set, browser } = await mailTenant();
  await mail(
    { subject: "Greetings from Oldco", body: "<p>Oldco greets <<name>></p>" },
    { activeFrom: server.clock.now() + 2 * DAY },
  );
  const { matches } = await assistant.call("search_configuration", { text: "oldco" });
  const replacing = (some) => ({ replacements: some.map(({ matchId }) => ({ matchId, replacementText: "Newco" })) });
  expect((await set.refused(replacing(matches.filter(({ state }) => !state)))).message).toContain(
    "scheduled: version 2",
  );
  await set.update(replacing(matches));
  await set.check();
  await approveSet(browser, await set.propose({ activeFrom: new Date(server.clock.now() + HOUR).toISOString() }));
  expect(await snippets(assistant, "oldco")).toHaveLength(2);
  server.clock.advance(3 * DAY);
  expect([await snippets(assistant, "oldco"), await snippets(assistant, "from newco")]).toEqual([
    [],
    ["Greetings from Newco"],
  ]);
});

test("scheduled versions that share a text all take its replacement, and the review shows it", async () => {
  const { assistant, mail, set, browser } = await mailTenant();
  const fields = { subject: "From Oldco", body: "<p>Oldco says hello</p>" };
  await mail(fields, { activeFrom: server.clock.now() + 2 * DAY });
  await mail({ ...fields, cc: "b@example.org" }, { activeFrom: server.clock.now() + 3 * DAY });
  const { matches } = await assistant.call("search_configuration", { text: "oldco" });
  await set.update({
    replacements: matches.map(({ matchId, state }) => ({ matchId, replacementText: state ? "Laterco" : "Newco" })),
  });
  await set.check();
  const proposal = await set.propose();
  expect((await browser.get(`/proposals/${proposal.pendingChangeId}`)).review.distinctChanges).toMatchObject([
    { edits: [{ kind: "text", after: "Newco" }] },
    { edits: [{ kind: "scheduled", before: "Oldco", after: "Laterco" }], shownIn: { trial: 1 } },
  ]);
  await approveSet(browser, proposal);
  expect(await snippets(assistant, "oldco")).toEqual([]);
});

test("a scheduled version that the set rewrites is rendered in its own time, with what is in force then", async () => {
  const { configure, template, set } = await mailTenant();
  const later = { activeFrom: server.clock.now() + 2 * DAY };
  await configure("standard_values", "firm", { value: "Oldco" });
  await template("plan", "Oldco sends this");
  await template("plan", "Oldco and <<$std.firm>> send this", { maxPageAmount: 1 }, later);
  await set.replaceAll("oldco", "Newco");
  expect(await set.check()).toMatchObject({ status: "completed", outliers: [], cases: { total: 3, asIntended: 3 } });
  const activeFrom = new Date(later.activeFrom).toISOString();
  expect((await set.get({ details: "cases" })).details.at(-1)).toMatchObject({ template: "plan", activeFrom });

  // Only the scheduled version has a page limit, and prints this value.
  const id = await set
    .get({ details: "items" })
    .then(({ details }) => details.find(({ name }) => name === "standard_values/firm").id);
  await set.update({ changes: [changeOf("standard_values", { value: "Newco\n".repeat(90) }, id)] });
  expect((await set.check()).outliers).toContainEqual(
    expect.objectContaining({ kind: "pages", template: "plan", activeFrom }),
  );
});

test.each([
  ["before the scheduled version begins", 0, undefined],
  ["after it has begun", 3 * DAY, undefined],
  ["before the set itself takes effect", 0, HOUR],
])("an undo %s gives that version its own text back", async (_, waitMs, delayMs) => {
  const { assistant, mail, set, browser } = await mailTenant();
  const inDays = (days: number) => ({ activeFrom: server.clock.now() + days * DAY });
  await mail({ subject: "Greetings from Oldco", body: "<p>Oldco greets <<name>></p>" }, inDays(2));
  // This one has the new subject already, and must keep it.
  await mail({ subject: "From Newco", body: "<p>Oldco greets <<name>></p>" }, inDays(5));
  await set.replaceAll("oldco", "Newco");
  await set.check();
  const proposal = await set.propose(
    delayMs ? { activeFrom: new Date(server.clock.now() + delayMs).toISOString() } : {},
  );
  await approveSet(browser, proposal);
  server.clock.advance(waitMs);

  const undo = await beginSet(assistant, "Back");
  await undo.update({ undo: proposal.pendingChangeId });
  expect(await undo.check()).toMatchObject({ status: "completed", outliers: [] });
  await approveSet(browser, await undo.propose());
  expect(await snippets(assistant, "newco")).toEqual(["From Newco"]);
  expect(await snippets(assistant, "from oldco")).toEqual([...(waitMs ? [] : ["From Oldco"]), "Greetings from Oldco"]);
});

/** A set has renamed the firm, and called off the mail's version of the day after tomorrow to do so. */
async function withCancelledVersion() {
  const tenant = await mailTenant();
  const { assistant, mail, set, browser } = tenant;
  await mail(
    { subject: "Greetings from Oldco", body: "<p>Oldco greets <<name>></p>" },
    { activeFrom: server.clock.now() + 2 * DAY },
  );
  const { matches } = await assistant.call("search_configuration", { text: "oldco" });
  const replacements = matches
    .filter(({ state }) => !state)
    .map(({ matchId }) => ({ matchId, replacementText: "Newco" }));
  await set.update({ replacements, scheduled: "cancel" });
  async function apply(one, input = {}) {
    expect(await one.check()).toMatchObject({ status: "completed", outliers: [] });
    const proposal = await one.propose(input);
    await approveSet(browser, proposal);
    await assistant.call("close_change_set", { changeSetId: one.changeSetId });
    return proposal.pendingChangeId;
  }
  async function undo(pendingChangeId: string) {
    const back = await beginSet(assistant, "Back");
    await back.update({ undo: pendingChangeId });
    return apply(back);
  }
  async function inForceAfter(ms: number) {
    server.clock.advance(ms);
    const id = await assistant.idOf("email_templates", "note");
    return assistant.readJson("get_entity_content", { entityType: "email_templates", id });
  }
  return { ...tenant, apply, undo, inForceAfter };
}

test("an undo schedules a cancelled version again, and that keeps what a colleague has changed since", async () => {
  const { mail, set, apply, undo, inForceAfter } = await withCancelledVersion();
  const applied = await apply(set);
  await mail({ subject: "From Newco", body: "<p>Newco greets <<name>></p>", cc: "b@example.org" });
  await undo(applied);
  const kept = { body: "<p>Oldco greets <<name>></p>", cc: "b@example.org" };
  expect(await inForceAfter(DAY)).toMatchObject({ subject: "From Oldco", ...kept });
  expect(await inForceAfter(DAY)).toMatchObject({ subject: "Greetings from Oldco", ...kept });
});

test("an undo after a cancelled version's time gives what would be in force by then", async () => {
  const { set, apply, undo, inForceAfter } = await withCancelledVersion();
  const applied = await apply(set);
  expect(await inForceAfter(3 * DAY)).toMatchObject({ subject: "From Newco" });
  await undo(applied);
  expect(await inForceAfter(1)).toMatchObject({ subject: "Greetings from Oldco" });
});

test("an undo leaves a version cancelled where a later one has been planned without it", async () => {
  const { mail, set, apply, undo, inForceAfter } = await withCancelledVersion();
  const applied = await apply(set);
  await mail(
    { subject: "From Newco", body: "<p>Newco greets <<name>></p>", cc: "b@example.org" },
    { activeFrom: server.clock.now() + 3 * DAY },
  );
  await undo(applied);
  expect(await inForceAfter(2 * DAY)).toMatchObject({ subject: "From Oldco" });
});

test("undoing an undo takes the revived version's text away again", async () => {
  const { set, apply, undo, inForceAfter } = await withCancelledVersion();
  await undo(await undo(await apply(set)));
  expect(await inForceAfter(3 * DAY)).toMatchObject({ subject: "From Newco", body: "<p>Newco greets <<name>></p>" });
});

test("undoing the undo of a set that was still to come schedules that set again", async () => {
  const { assistant, set, browser } = await mailTenant();
  await set.replaceAll("oldco", "Newco", {
    changes: [changeOf("standard_values", { identifier: "firm", value: "Newco" })],
  });
  await set.check();
  let proposal = await set.propose({ activeFrom: new Date(server.clock.now() + DAY).toISOString() });
  await approveSet(browser, proposal);
  for (const expected of [0, 3]) {
    const undo = await beginSet(assistant, "Back");
    await undo.update({ undo: proposal.pendingChangeId });
    await undo.check();
    proposal = await undo.propose();
    await approveSet(browser, proposal);
    expect(await snippets(assistant, "newco")).toHaveLength(expected);
  }
  expect(await snippets(assistant, "oldco")).toHaveLength(2);
  server.clock.advance(DAY);
  expect(await snippets(assistant, "oldco")).toEqual([]);
});

test("a new font and another engine are checked on the pages that they set", async () => {
  const { assistant, configure, produce, session } = await newProducer(server, { receiver });
  const thai = buildDocx(paragraph(run("สวัสดี", '<w:rFonts w:cs="House"/>'), " <<name>>"));
  await configure("templates", "thai", { syntax: "angle" }, wordFile(thai));
  await produce();
  const set = await beginSet(assistant);
  const fileArtifactId = await assistant.upload(fontFile.bytes, fontFile.mimeType);
  await set.update({
    changes: [
      changeOf("fonts", { identifier: "house", family: "House", fileArtifactId }),
      changeOf("templates", { engine: "libreoffice" }, await assistant.idOf("templates", "letter")),
    ],
  });
  expect(await set.check({ replay: {} })).toMatchObject({
    status: "completed",
    outliers: [],
    replay: { asIntended: 1 },
  });
  const { details: cases } = await set.get({ details: "cases" });
  expect(Object.fromEntries(cases.map(({ template, outcome }) => [template, outcome]))).toMatchObject({
    letter: "asIntended",
    thai: "asIntended",
    invoice: "unchanged",
  });
  await approveSet(await session(), await set.propose());
  expect(await assistant.idOf("fonts", "house")).toBeGreaterThan(0);
});

test("a template whose data chooses a component is among those that a change to it affects", async () => {
  const { assistant, configure, template } = await newProducer(server, { receiver });
  const value = await configure("standard_values", "firm", { value: "Oldco" });
  await configure("template_components", "clause", { value: "Signed, <<$std.firm>>" });
  await template("contract", "<<refLookup:clause>>");
  const change = changeOf("standard_values", { value: "Newco" }, value.id);
  const { impact } = await assistant.call("propose_configuration_change", change);
  expect(impact.templates.map(({ identifier }) => identifier)).toEqual(["contract"]);

  await configure("test_data", "contract", { data: { clause: "clause" } });
  const set = await beginSet(assistant);
  await set.update({ changes: [change] });
  await set.check();
  expect((await set.get({ details: "cases" })).details).toMatchObject([
    { template: "contract", outcome: "asIntended" },
  ]);
});

test("a template whose data can name a picture is among those that a change to one affects", async () => {
  const { assistant, template } = await newProducer(server, { receiver });
  await template("signed", "{%signature}", { syntax: "brace" });
  const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const affectedBy = async (change: object) =>
    (await assistant.call("propose_configuration_change", change)).impact.templates.map(({ identifier }) => identifier);
  const imageArtifactId = await assistant.upload(png, "image/png");
  expect(await affectedBy(changeOf("images", { identifier: "ada", imageArtifactId }))).toEqual(["signed"]);
  expect(await affectedBy(changeOf("template_components", { identifier: "clause", value: "Signed" }))).toEqual([]);
});

test("open work lists the sets of every connection, and the browser discards one", async () => {
  const { admin, assistant, set, browser } = await mailTenant();
  await set.replaceAll("oldco", "Newco");
  await set.check();
  const { pendingChangeId } = await set.propose();
  const { changeSetId } = set;
  const listed = async (caller) => (await caller.call("list_open_template_work")).changeSets;
  expect(await listed(assistant)).toMatchObject([{ changeSetId, title: "New bank", thisConnection: true }]);
  const lesser = await admin.connect(["mcp:read", "mcp:files"]);
  expect(await listed(lesser)).toMatchObject([{ changeSetId, title: null, thisConnection: false }]);

  const { fileTransferUrl } = await assistant.call("get_mcp_context");
  const work = `/connections/${/connections\/([^/]+)/.exec(fileTransferUrl)[1]}/work`;
  expect((await browser.get(work)).changeSets).toMatchObject([{ changeSetId }]);
  expect(JSON.stringify(await browser.get(`${work}/change-sets/${changeSetId}/endangers`))).toContain(pendingChangeId);
  expect((await set.get()).status).toBe("completed");
  await browser.ok("DELETE", `${work}/change-sets/${changeSetId}`);
  expect(await listed(assistant)).toEqual([]);
});

test("calling off a scheduled version that clashes leaves those of other items", async () => {
  const { assistant, configure, mail, set } = await mailTenant();
  const later = { activeFrom: server.clock.now() + 2 * DAY };
  await mail({ subject: "Greetings from Oldco" }, later);
  await configure("email_templates", "other", { subject: "Oldco here" });
  await configure("email_templates", "other", { subject: "Oldco here", cc: "b@example.org" }, later);
  const { matches } = await assistant.call("search_configuration", { text: "oldco" });
  const inForce = matches.filter(({ state }) => !state);
  await set.update({
    replacements: inForce.map(({ matchId }) => ({ matchId, replacementText: "Newco" })),
    scheduled: "cancel",
  });
  expect((await set.get({ details: "items" })).details).toMatchObject([
    { name: "email_templates/note", scheduled: [{ outcome: "cancelled" }] },
    { name: "email_templates/other", scheduled: [{ outcome: "carried" }] },
  ]);
});

test("making spellings alike is one change, also where one was right already", async () => {
  const { configure, set } = await mailTenant();
  await configure("email_templates", "other", { subject: "From OLDCO" });
  await set.replaceAll("oldco", "Oldco");
  await set.check();
  expect((await set.get({ details: "changes" })).details).toMatchObject([{ itemCount: 2 }]);
});

test("a refresh never restores over a colleague's newer version", async () => {
  const { mail, set, id } = await mailTenant();
  await mail({ subject: "Second" });
  await set.update({ restores: [id] });
  await mail({ subject: "Theirs" });
  expect((await set.refused({ refresh: true })).message).toMatch(/email_templates\/note: Version 3 .* undo it/);
  expect(await set.update({ restores: [id] })).toMatchObject({ itemCount: 1 });
});

test("new items may name each other, and a change that breaks a template cannot be proposed", async () => {
  const producer = await newProducer(server, { receiver });
  const { assistant, configure } = producer;
  const { id } = await configure("template_components", "closing", { value: "Regards" });
  await configure("templates", "signed", { syntax: "angle" }, wordFile(buildDocx(paragraph("<<ref:closing>>"))));
  const set = await beginSet(assistant);
  const fileArtifactId = await assistant.upload(docxOf("Hello <<guest>>"), docxType);
  await set.update({
    changes: [
      changeOf("email_templates", { identifier: "invite", to: "<<guest>>", subject: "Come", templates: ["card"] }),
      changeOf("templates", { identifier: "card", fileArtifactId, testData: { guest: "Eve" } }),
      changeOf("template_components", { identifier: "inner", value: "<<ref:closing>>" }),
      changeOf("template_components", { value: "<<ref:inner>>" }, id),
    ],
  });
  expect(await set.check()).toMatchObject({ status: "partial", outliers: [{ kind: "failed", template: "signed" }] });
  expect(
    (await assistant.refused("propose_change_set", { changeSetId: set.changeSetId, summary: "Go" })).message,
  ).toContain("signed cannot be made");

  await set.update({ changes: [changeOf("template_components", { value: "Regards, <<sender>>" }, id)] });
  expect(await set.check()).toMatchObject({ status: "completed" });
  expect((await set.get({ details: "cases" })).details.map(({ template, name }) => `${template} ${name}`)).toContain(
    "card given",
  );
  await approveSet(await producer.session(), await set.propose());
  expect(await assistant.idOf("templates", "card")).toBeGreaterThan(id);
});

test("a set belongs to its connection, counts against a limit until it is closed, and ends by itself", async () => {
  const { admin, assistant, set, pass } = await mailTenant();
  await set.replaceAll("oldco", "Newco");
  await set.check();
  const other = await admin.connect();
  expect(await other.refused("get_change_set", { changeSetId: set.changeSetId })).toMatchObject({
    code: "ACCESS_DENIED",
  });
  for (const _ of [1, 2, 3, 4]) await beginSet(other);
  expect((await other.refused("begin_change_set", { title: "Sixth" })).nextStep).toContain(set.changeSetId);
  await pass(DAY);
  expect(
    await assistant.refused("check_change_set", { changeSetId: set.changeSetId, requestId: randomUUID() }),
  ).toMatchObject({ code: "RESOURCE_EXPIRED" });
  expect((await server.storage.listBlobs("temporary")).filter((key) => key.includes(admin.userId))).toEqual([]);
  await beginSet(other);
});

test("closing an edit frees the cases that were suggested for it", async () => {
  const { assistant } = await newProducer(server, { receiver });
  const templateId = await assistant.idOf("templates", "invoice");
  const { testCases } = await assistant.call("suggest_test_cases", { templateId });
  expect((await assistant.quota()).usedFiles).toBeGreaterThan(0);
  const { editId } = await assistant.call("begin_template_edit", { templateId, testCases: testCases.slice(0, 2) });
  await assistant.call("close_template_edit", { editId });
  expect((await assistant.quota()).usedFiles).toBe(0);
});
