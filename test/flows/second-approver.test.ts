import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { zipType } from "../../shared/contracts/files.ts";
import { proposalLimits } from "../../shared/contracts/limits.ts";
import { HOUR, MINUTE } from "../../shared/contracts/units.ts";
import { fromCommandLine, loadUser } from "../../shared/features/access/index.ts";
import { saveVersion, standardValues } from "../../shared/features/configuration/index.ts";
import { listAwaitingSecond } from "../../shared/features/proposals/index.ts";
import { sha256 } from "../../shared/kernel/ids.ts";
import { beginSet } from "../support/company.ts";
import { changeOf, configuring, uploadDocx } from "../support/configuration.ts";
import { loopbackAllowed, startReceiver } from "../support/peers/index.ts";
import { connectInSession, newColleague, newTenant, password } from "../support/people.ts";
import { newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";
import { type Session, signInByApi } from "../support/session.ts";
import { compare, makeDraft, proposeUpdate } from "../support/template-job.ts";
import { exportZip, proposeZip } from "../support/transfer.ts";

const receiver = await startReceiver();
const server = useServer({ settings: loopbackAllowed });

/** Two admins and an editor, all signed in. The rule is still off. */
async function company() {
  const ada = await configuring(await newTenant(server));
  const bob = await newColleague(server, ada.person, ["admin"]);
  const eve = await newColleague(server, ada.person, ["template_editor"]);
  const [second, editor] = await Promise.all([bob.signIn(), eve.signIn()]);
  const require = (kinds = ["documents"]) => ada.session.ok("PUT", "/approval-rule", { kinds });
  return { ...ada, bob, eve, second, editor, require };
}

const values = "/configuration/standard_values";

async function proposed(session: Session, method: string, path: string, body?: object): Promise<string> {
  const answer = await session.request(method, path, body);
  expect(answer.status, JSON.stringify(answer.body)).toBe(202);
  return answer.body.proposalId;
}

const newValue = (session: Session, identifier: string, rest = {}) =>
  proposed(session, "POST", values, { fields: { identifier, value: "1", ...rest } });

async function applied(session: Session, id: string) {
  const { status, body } = await session.approve(id);
  expect(status, JSON.stringify(body)).toBe(200);
  return body.result.entityId;
}

const inboxOf = async (session: Session) => (await session.get("/proposals/inbox")).items.map(({ id }) => id);
const reasonOf = ({ body }) => /"shown":\{"code":"(\w+)"/.exec(JSON.stringify(body.said))?.[1];

async function proposeSet(assistant, changeSetId: string, rest = {}): Promise<string> {
  await assistant.call("check_change_set", { changeSetId, requestId: randomUUID() });
  await expect
    .poll(async () => (await assistant.call("get_change_set", { changeSetId })).status, { timeout: 60_000 })
    .toBe("completed");
  return (await assistant.call("propose_change_set", { changeSetId, summary: "New number", ...rest })).pendingChangeId;
}

async function approveSet(session: Session, id: string) {
  const { comparisonFingerprint, caseIds } = await session.get(`/proposals/${id}`);
  return session.request("POST", `/proposals/${id}/approve`, { comparisonFingerprint, confirmedCaseIds: caseIds });
}

const inHours = (hours: number) => new Date(server.clock.now() + hours * HOUR).toISOString();

describe("a proposal under the rule", () => {
  test("is named at the item that it changes, to every reader, for as long as it could be saved", async () => {
    const { person, session, second, save, require } = await company();
    const reader = await (await newColleague(server, person, ["operator"])).signIn();
    const phone = await save("standard_values", { identifier: "phone", value: "110" });
    const fax = await save("standard_values", { identifier: "fax", value: "111" });
    await require();
    const change = await proposed(session, "PUT", `${values}/${phone}`, { fields: { value: "112" } });
    const deletion = await proposed(session, "DELETE", `${values}/${phone}`);
    const waiting = async (one: Session, id = phone) =>
      (await one.get(`/workbench/standard_values/${id}/waiting`)).map(({ proposalId }) => proposalId).sort();
    expect(await waiting(second)).toEqual([change, deletion].sort());
    expect(await waiting(reader)).toEqual([null, null]);
    expect(await waiting(second, fax)).toEqual([]);
    await applied(second, change);
    expect(await waiting(second)).toEqual([]);
  });

  test("waits a day for another person, who sees the same pages after the edit and the connection have ended", async () => {
    const { person, session, eve, editor, require } = await company();
    const assistant = await connectInSession(server, session);
    const { pendingChangeId: id, editId } = await proposeUpdate(assistant);
    await require();
    const page = `/proposals/${id}/pages/0/draft/1`;
    const parts = [page, ...["diff/0", "findings", "context?offset=0"].map((part) => `/proposals/${id}/${part}`)];
    const seen = await Promise.all(parts.map((part) => session.get(part)));
    expect((await editor.request("GET", page)).status).toBe(404);

    // The same person in another session is still the first approver.
    for (const own of [session, await person.signIn()]) expect((await own.approve(id)).status).toBe(202);
    expect(await assistant.call("get_pending_change", { pendingChangeId: id })).toMatchObject({
      status: "pending",
      reason: expect.stringContaining("second person"),
    });
    expect([await inboxOf(session), await inboxOf(editor)]).toEqual([[], [id]]);
    await assistant.call("close_template_edit", { editId });
    await session.ok("DELETE", "/session");
    server.clock.advance(proposalLimits.secondMs - MINUTE);
    await server.sweep();

    expect(await Promise.all(parts.map((part) => editor.get(part)))).toEqual(seen);
    expect((await editor.request("POST", `/proposals/${id}/approve`, {})).status).toBe(400);
    const version = await editor.get(`/configuration/templates/${await applied(editor, id)}`);
    expect([version.version, version.createdBy, version.approval.secondBy]).toEqual([2, person.email, eve.email]);
    await editor.get(`/configuration/templates/${version.id}/content/${version.files.file.sha256}/0`);
    const log = (await (await person.signIn()).get(`/audit?search=${id}`)).items;
    expect(log.map(({ action, email }) => [action, email])).toEqual(
      expect.arrayContaining([
        ["approve_first", person.email],
        ["approve_second", eve.email],
      ]),
    );
    server.clock.advance(MINUTE + proposalLimits.applyMs);
    await server.sweep();
    expect(await server.services.proposals.get(`${person.tenantId}/${id}/evidence/context`)).toBeUndefined();
  });

  test("with a customer's data is for operators only, and keeps none of it once that is erased", async () => {
    const producer = await newProducer(server, { receiver });
    const { assistant, admin, tenantId } = producer;
    const template = await producer.template("note", "<<name>>, please pay within 14 days.");
    const { document } = await producer.produce({ template: "note", externalId: "A-1", data: { name: "Ada" } });
    const signedIn = async (role) => (await newColleague(server, admin, [role])).signIn();
    const [session, second, editor] = await Promise.all([
      admin.signIn(),
      signedIn("admin"),
      signedIn("template_editor"),
    ]);
    await session.ok("PUT", "/approval-rule", { kinds: ["documents"] });
    const testCases = [{ caseId: "real", name: "Real", processId: document.id }];
    const { editId } = await assistant.call("begin_template_edit", { templateId: template.id, testCases });
    const draftArtifactId = await makeDraft(assistant, editId);
    const { comparisonId } = await compare(assistant, editId, draftArtifactId);
    const input = { editId, draftArtifactId, comparisonId, summary: "More time" };
    const { pendingChangeId: id } = await assistant.call("propose_template_update", input);
    await session.approve(id);
    expect([await inboxOf(second), await inboxOf(editor)]).toEqual([[id], []]);

    const kept = () => server.services.proposals.get(`${tenantId}/${id}/evidence/context`);
    expect(new TextDecoder().decode(await kept())).toContain("Ada");
    await session.post("/process-erasures", { externalId: "A-1" });
    expect([(await second.get(`/proposals/${id}`)).status, await kept()]).toEqual(["stale", undefined]);
  });

  test("of a change set shows its check to the second person after the set was closed", async () => {
    const { assistant, session, editor, save, require } = await company();
    const id = await save("standard_values", { identifier: "phone", value: "110" });
    const fileArtifactId = await uploadDocx(assistant, "Call <<$std.phone>>");
    await save("templates", { identifier: "note", fileArtifactId, testData: {} });
    await require();
    const { changeSetId } = await assistant.call("begin_change_set", { title: "Phone" });
    const changes = [{ entityType: "standard_values", operation: "update", id, fields: { value: "112" } }];
    await assistant.call("update_change_set", { changeSetId, requestId: randomUUID(), changes });
    const pendingChangeId = await proposeSet(assistant, changeSetId);
    const { review } = await session.get(`/proposals/${pendingChangeId}`);
    const approve = (by: Session) => approveSet(by, pendingChangeId);
    const page = `/checks/${review.checkId}/trials/${review.distinctChanges[0].shownIn.trial}/documents/0/after/1`;
    expect((await editor.request("GET", page)).status).toBe(404);

    expect((await approve(session)).status).toBe(202);
    await assistant.call("close_change_set", { changeSetId });
    server.clock.advance(proposalLimits.secondMs - MINUTE);
    await server.sweep();
    await editor.get(page);
    expect((await approve(editor)).body).toMatchObject({ status: "applied", result: { items: 1 } });
  });

  test("of a change set leaves the set open if it has grown since, and its undoing needs two people too", async () => {
    const { assistant, session, editor, save, content, require } = await company();
    const [phone, fax] = [
      await save("standard_values", { identifier: "phone", value: "110" }),
      await save("standard_values", { identifier: "fax", value: "111" }),
    ];
    await require();
    const update = (changeSetId, input) =>
      assistant.call("update_change_set", { changeSetId, requestId: randomUUID(), ...input });
    const numberOf = (id) => ({
      changes: [{ entityType: "standard_values", operation: "update", id, fields: { value: "112" } }],
    });
    const { changeSetId } = await assistant.call("begin_change_set", { title: "Numbers" });
    await update(changeSetId, numberOf(phone));
    const id = await proposeSet(assistant, changeSetId);
    await approveSet(session, id);
    await update(changeSetId, numberOf(fax));
    expect((await approveSet(editor, id)).body).toMatchObject({ status: "applied", result: { items: 1 } });
    expect(JSON.stringify(await assistant.call("list_open_template_work", {}))).toContain(changeSetId);
    await update(changeSetId, { drop: ["standard_values/phone"] });
    const { itemCount, staleItems } = await assistant.call("get_change_set", { changeSetId });
    expect([itemCount, staleItems]).toEqual([1, undefined]);

    const undoing = (await assistant.call("begin_change_set", { title: "Back" })).changeSetId;
    await update(undoing, { undo: id });
    const back = await proposeSet(assistant, undoing);
    expect([(await approveSet(session, back)).status, (await approveSet(editor, back)).status]).toEqual([202, 200]);
    expect(await content("standard_values", await assistant.idOf("standard_values", "phone"))).toMatchObject({
      value: "110",
    });
    expect(JSON.stringify(await assistant.call("list_open_template_work", {}))).not.toContain(undoing);
  });

  const noteWithPhone = async ({ assistant }) => ({
    identifier: "note",
    fileArtifactId: await uploadDocx(assistant, "Call <<$std.phone>> within 14 days"),
    testData: {},
  });
  /** For each kind that rests on temporary work, a proposal that rests on the value `phone` too. */
  const restingOnPhone = {
    configuration_change: async (firm) => (await firm.propose("templates", await noteWithPhone(firm))).pendingChangeId,
    async template_update(firm) {
      const { assistant } = firm;
      const templateId = await firm.save("templates", await noteWithPhone(firm));
      const { editId } = await assistant.call("begin_template_edit", { templateId, testData: {} });
      const draftArtifactId = await makeDraft(assistant, editId);
      const { comparisonId } = await compare(assistant, editId, draftArtifactId);
      return (await assistant.call("propose_template_update", { editId, draftArtifactId, comparisonId, summary: "30" }))
        .pendingChangeId;
    },
    async change_set(firm) {
      const set = await beginSet(firm.assistant);
      await set.update({ changes: [changeOf("templates", await noteWithPhone(firm))] });
      return proposeSet(firm.assistant, set.changeSetId);
    },
    configuration_import: async ({ assistant }, phone) =>
      proposeZip(assistant, await exportZip(assistant, { standardValues: [phone] })),
  };

  test.each(
    Object.keys(restingOnPhone).flatMap((kind) => [
      [kind, "before"],
      [kind, "after"],
    ]),
  )("of the kind %s goes stale by a change that is made %s its first approval", async (kind, when) => {
    const firm = await company();
    const { session, second } = firm;
    const phone = await firm.save("standard_values", { identifier: "phone", value: "110" });
    const id = await restingOnPhone[kind](firm, phone);
    await firm.require();
    const approve = (by: Session, proposal: string) =>
      kind === "change_set" ? approveSet(by, proposal) : by.approve(proposal);
    if (when === "after") expect((await approve(session, id)).status).toBe(202);
    const statusOf = async () => (await session.get(`/proposals/${id}`)).status;
    await applied(second, await newValue(session, "fax"));
    expect(await statusOf()).toBe("pending");
    await applied(second, await proposed(session, "PUT", `${values}/${phone}`, { fields: { value: "112" } }));
    expect(await statusOf()).toBe("stale");
  });

  test("waits only until it is to take effect, or until a version that it affects does", async () => {
    const { assistant, session, editor, save, require } = await company();
    const [soon, later] = [inHours(2), inHours(3)];
    const [phone, fax] = [
      await save("standard_values", { identifier: "phone", value: "110" }),
      await save("standard_values", { identifier: "fax", value: "111" }),
    ];
    const scheduled = await save("standard_values", { value: "112", activeFrom: later }, fax);
    await require();
    const { changeSetId } = await assistant.call("begin_change_set", { title: "Phone" });
    const changes = [{ entityType: "standard_values", operation: "update", id: phone, fields: { value: "112" } }];
    await assistant.call("update_change_set", { changeSetId, requestId: randomUUID(), changes });
    const set = await proposeSet(assistant, changeSetId, { activeFrom: soon });
    await approveSet(session, set);
    const update = await proposeUpdate(await connectInSession(server, session), undefined, { activeFrom: soon });
    await session.approve(update.pendingChangeId);
    const ids = [
      set,
      update.pendingChangeId,
      await newValue(session, "mobile", { activeFrom: soon }),
      await proposed(session, "POST", `${values}/${scheduled}/cancel`, {}),
      await proposed(session, "PUT", `${values}/${fax}`, { fields: { value: "113" }, scheduled: "keep" }),
    ];
    const read = () => Promise.all(ids.map((id) => editor.get(`/proposals/${id}`)));
    expect((await read()).map(({ expiresAt }) => Date.parse(expiresAt))).toEqual(
      [soon, soon, soon, later, later].map(Date.parse),
    );
    server.clock.advance(2 * HOUR);
    expect((await read()).map(({ status }) => status)).toEqual(["expired", "expired", "expired", "pending", "pending"]);
  });

  test("of a new template is rendered for the second person with the data that it was proposed with", async () => {
    const { assistant, session, editor, propose, require } = await company();
    await require();
    const fileArtifactId = await uploadDocx(assistant, "Dear <<name>>");
    const { pendingChangeId: id } = await propose("templates", {
      identifier: "note",
      fileArtifactId,
      testData: { name: "Ada" },
    });
    expect((await session.approve(id)).status).toBe(202);
    await assistant.call("release_artifact", { artifactId: fileArtifactId });
    const { cases } = await editor.post(`/proposals/${id}/items/0/pages`);
    expect(await editor.get(`/test-renderings/${cases[0].after}`)).toMatchObject({ status: "completed", warnings: [] });
    await applied(editor, id);
  });

  test("is rejected with a comment that the assistant reads, or expires", async () => {
    const { assistant, session, eve, editor, propose, statusOf, require } = await company();
    await require();
    const [refused, forgotten] = [
      await propose("standard_values", { identifier: "phone", value: "1" }),
      await propose("standard_values", { identifier: "fax", value: "2" }),
    ];
    for (const { pendingChangeId } of [refused, forgotten]) await session.approve(pendingChangeId);
    await editor.post(`/proposals/${refused.pendingChangeId}/reject`, { comment: "The area code is missing." });
    expect(await assistant.call("get_pending_change", { pendingChangeId: refused.pendingChangeId })).toMatchObject({
      status: "rejected",
      reason: `${eve.email} rejected it, with this comment: The area code is missing.`,
    });
    server.clock.advance(proposalLimits.secondMs);
    expect([await statusOf(forgotten), await inboxOf(editor)]).toEqual(["expired", []]);
    expect((await editor.approve(forgotten.pendingChangeId)).status).toBe(410);
  });

  test("is saved once when two second approvers act at once, and its rival goes stale", async () => {
    const { session, second, editor, require } = await company();
    await require();
    const [id, rival] = [await newValue(session, "phone"), await newValue(session, "phone", { value: "2" })];
    expect((await editor.get(`/proposals/${id}/endangers`)).proposals).toMatchObject([{ id: rival }]);
    const [one, other] = await Promise.all([applied(second, id), applied(editor, id)]);
    expect(one).toBe(other);
    expect((await session.get(`${values}/${one}/history`)).items).toHaveLength(1);
    expect(reasonOf(await editor.approve(rival))).toBe("itemChanged");
  });

  test("has one outcome when one person approves it as another rejects it", async () => {
    const { session, second, editor, require } = await company();
    await require();
    const id = await newValue(session, "phone");
    const [rejection, approval] = await Promise.all([
      editor.request("POST", `/proposals/${id}/reject`, { comment: "No." }),
      second.approve(id),
    ]);
    expect([rejection.status, approval.status].sort()).toEqual([200, 409]);
    const saved = (await session.get(`${values}?search=phone`)).items.filter((one) => one.identifier === "phone");
    expect(saved).toHaveLength(approval.status === 200 ? 1 : 0);
  });

  test("goes stale when its first approver is deactivated or loses the role", async () => {
    const { person, bob, eve, session, second, editor, require } = await company();
    await require();
    const [ofBob, ofEve] = [await newValue(second, "phone"), await newValue(editor, "fax")];
    await Promise.all([bob.change({ active: false }), eve.change({ roles: ["viewer"] })]);
    // Nobody has looked at them since, and still no alert may call for their approval.
    expect(await listAwaitingSecond(server.services, person.tenantId)).toEqual([]);
    expect([reasonOf(await session.approve(ofBob)), reasonOf(await session.approve(ofEve))]).toEqual([
      "firstApproverGone",
      "roleNeeded",
    ]);
  });

  test("is seen only by those who have its role and reach its sub-tenant", async () => {
    const { person, session, editor, save, require } = await company();
    for (const identifier of ["north", "south"]) await save("sub_tenants", { identifier });
    const signedIn = async (role, subTenant) => (await newColleague(server, person, [role], subTenant)).signIn();
    const [north, peer, south, operator] = await Promise.all([
      signedIn("template_editor", "north"),
      signedIn("template_editor", "north"),
      signedIn("admin", "south"),
      signedIn("operator", null),
    ]);
    await require();
    const [ofMain, ofNorth] = [await newValue(session, "phone"), await newValue(north, "fax")];
    expect(await Promise.all([editor, peer, south, operator].map(inboxOf))).toEqual([
      [ofMain, ofNorth],
      [ofNorth],
      [],
      [],
    ]);
    for (const stranger of [south, operator]) {
      expect((await stranger.request("POST", `/proposals/${ofNorth}/approve`, {})).status).toBe(404);
    }
    await applied(peer, ofNorth);
  });
});

describe("a change in the browser", () => {
  test("becomes a proposal, whichever way it writes configuration", async () => {
    const { session, second, save, require } = await company();
    await save("brands", { identifier: "north", displayName: "North" });
    await require();
    const history = async (id: number) => (await session.get(`${values}/${id}/history`)).items;
    const created = await newValue(session, "phone");
    expect(await newValue(session, "phone")).toBe(created);
    const first = await applied(second, created);
    async function change(method: string, path: string, body?: object) {
      const before = await history(first);
      const id = await proposed(session, method, values + path, body);
      expect(await history(first)).toEqual(before);
      return applied(second, id);
    }
    const off = await change("PUT", `/${first}`, { fields: { active: false } });
    const restored = await change("POST", `/${first}/restore`, {});
    const activeFrom = new Date(server.clock.now() + 9 * proposalLimits.secondMs).toISOString();
    const scheduled = await change("PUT", `/${restored}`, { fields: { value: "2", activeFrom } });
    await change("POST", `/${scheduled}/cancel`, {});
    const override = await change("PUT", `/${restored}/override`, { brandIdentifier: "north" });
    await change("PUT", `/${restored}/retired`, { retired: true });
    await change("DELETE", `/${override}`);
    expect(await history(first)).toMatchObject([
      { id: scheduled, state: "cancelled" },
      { id: restored, state: "in_force", isRetired: true },
      { id: off, active: false },
      { id: first },
    ]);
    expect((await session.request("GET", `${values}/${override}`)).status).toBe(404);
  });

  test("deletes an item whose history is too long for one transaction", async () => {
    const { person, session, second, require } = await company();
    const call = await person.call();
    let id = 0;
    for (let count = 0; count < 60; count++) {
      ({ id } = await saveVersion(call, standardValues, { identifier: "phone", fields: { value: `${count}` } }));
    }
    await require();
    await applied(second, await proposed(session, "DELETE", `${values}/${id}`));
    const again = await applied(second, await newValue(session, "phone"));
    expect((await session.get(`${values}/${again}/history`)).items).toMatchObject([{ version: 1 }]);
  });

  test("does not delete a new item that has taken the name of the one that was meant", async () => {
    const { person, session, require } = await company();
    const create = async () => (await session.post(values, { fields: { identifier: "phone", value: "1" } })).id;
    const old = await create();
    await require();
    const id = await proposed(session, "DELETE", `${values}/${old}`);
    await fromCommandLine.dropSecondApprover(server.services, person.tenantId);
    await session.ok("DELETE", `${values}/${old}`);
    const made = await create();
    expect(reasonOf(await session.approve(id))).toBe("itemGone");
    await session.get(`${values}/${made}`);
  });

  test("imports a file that was discarded since, and only an admin is its second approver", async () => {
    const { assistant, session, second, editor, save, content, require } = await company();
    const id = await save("standard_values", { identifier: "phone", value: "110" });
    const zip = await exportZip(assistant, { standardValues: [id] });
    await save("standard_values", { value: "112" }, id);
    await require();
    const { artifactId } = await session.post("/files", {
      fileName: "all.zip",
      mimeType: zipType,
      size: zip.length,
      sha256: sha256(zip),
    });
    const headers = { Cookie: session.cookie, Origin: server.url };
    await fetch(`${server.url}/api/app/files/${artifactId}/chunks/0`, { method: "PUT", headers, body: zip });
    await session.post(`/files/${artifactId}/finalize`);
    const options = { artifactId, activeFrom: inHours(2) };
    const { previewSha256 } = await session.post("/import/preview", options);
    const selection = [{ category: "standardValues", index: 0, action: "overwrite" }];
    const proposal = await proposed(session, "POST", "/import", { ...options, previewSha256, selection });
    await session.ok("DELETE", `/files/${artifactId}`);
    expect(await inboxOf(editor)).toEqual([]);
    expect(await second.get(`/proposals/${proposal}/items`)).toHaveLength(1);
    expect(Date.parse((await second.get(`/proposals/${proposal}`)).expiresAt)).toBe(Date.parse(options.activeFrom));
    await applied(second, proposal);
    server.clock.advance(2 * HOUR);
    expect(await content("standard_values", await assistant.idOf("standard_values", "phone"))).toMatchObject({
      value: "110",
    });
  });

  test("to a process is one proposal however often it is asked for, and the process's log names both people", async () => {
    const { admin, produce, completed } = await newProducer(server, { receiver });
    receiver.answer = () => 400;
    const { document } = await produce({});
    receiver.answer = () => 200;
    const colleague = await newColleague(server, admin, ["admin"]);
    const [session, second] = await Promise.all([admin.signIn(), colleague.signIn()]);
    await session.ok("PUT", "/approval-rule", { kinds: ["process_actions"] });
    const action = { processType: "document", action: "retry", ids: [document.id] };
    const id = await proposed(session, "POST", "/process-actions", action);
    expect(await proposed(session, "POST", "/process-actions", action)).toBe(id);
    await completed(await applied(second, id));
    expect(JSON.stringify(await session.get(`/processes/${document.id}/log`))).toContain(
      `${admin.email} and ${colleague.email} started`,
    );
  });

  test("is saved at once if the rule does not cover it, and no use case can write what it covers", async () => {
    const { person, session, require } = await company();
    await require(["emails"]);
    const data = await session.request("POST", "/configuration/test_data", { fields: { name: "ada", data: {} } });
    expect(data.status).toBe(200);
    const writing = saveVersion(await person.call(), standardValues, { identifier: "phone", fields: { value: "1" } });
    await expect(writing).rejects.toThrow("requires a second approver");
  });
});

describe("one person cannot be both", () => {
  test("by acting as a user", async () => {
    const { session, bob, second, require } = await company();
    await require();
    const asBob = await session.actAs(bob.userId);
    expect(reasonOf(await asBob.approve(await newValue(session, "phone")))).toBe("delegated");
    expect(reasonOf(await asBob.request("POST", values, { fields: { identifier: "fax", value: "1" } }))).toBe(
      "delegated",
    );
    expect(await inboxOf(second)).toHaveLength(1);
  });

  test("through a new account, a raised role or a reset link, until two admins confirm the account", async () => {
    const { person, session, eve, second, require } = await company();
    const viewer = await newColleague(server, person, ["viewer"]);
    const raised = await viewer.signIn();
    await require();
    async function useLink({ url, user }) {
      await session.post("/password-reset", { token: url.split("#")[1], newPassword: password });
      return signInByApi(server.url, { email: user.email, password });
    }
    await session.ok("PATCH", `/users/${viewer.userId}`, { roles: ["admin"] });
    const invited = await useLink(await session.post("/users", { email: `new-${eve.email}`, roles: ["admin"] }));
    const takenOver = await useLink(await session.post(`/users/${eve.userId}/reset-link`));

    const id = await newValue(session, "phone");
    for (const puppet of [invited, raised, takenOver]) {
      expect(reasonOf(await puppet.approve(id))).toBe("unconfirmed");
      expect(reasonOf(await puppet.request("POST", values, { fields: { identifier: "fax", value: "1" } }))).toBe(
        "unconfirmed",
      );
    }
    const confirming = await proposed(session, "PUT", "/approval-rule", {
      kinds: ["documents"],
      confirm: [eve.userId],
    });
    expect(reasonOf(await invited.approve(confirming))).toBe("unconfirmed");
    await applied(second, confirming);
    await applied(takenOver, id);
  });
});

describe("the rule", () => {
  test("is widened by one admin, and narrowed or switched off only by two", async () => {
    const { session, second, editor, require } = await company();
    await require();
    expect((await require(["documents", "data"])).kinds).toEqual(["documents", "data"]);
    const waiting = await newValue(session, "phone");
    const narrowing = await proposed(session, "PUT", "/approval-rule", { kinds: ["data", "emails"] });
    const ending = await proposed(session, "PUT", "/approval-rule", { kinds: [] });
    expect([(await session.approve(ending)).status, await inboxOf(editor)]).toEqual([202, [waiting]]);
    await applied(second, ending);
    expect((await session.get("/approval-rule")).kinds).toEqual([]);
    expect(reasonOf(await second.approve(narrowing))).toBe("basisChanged");
    await applied(session, waiting);
  });

  test("needs two admins and keeps them, and the command line lets a tenant out that has lost one", async () => {
    const alone = await (await newTenant(server)).signIn();
    expect(reasonOf(await alone.request("PUT", "/approval-rule", { kinds: ["data"] }))).toBe("twoAdminsNeeded");

    const { person, session, bob, require } = await company();
    await require();
    expect(reasonOf(await session.request("PATCH", `/users/${bob.userId}`, { roles: ["viewer"] }))).toBe(
      "twoAdminsNeeded",
    );
    expect(reasonOf(await session.request("POST", `/users/${bob.userId}/reset-link`))).toBe("twoAdminsNeeded");
    const token = await fromCommandLine.issueResetToken(
      server.services,
      await loadUser(server.services.store, bob.email),
    );
    await session.post("/password-reset", { token, newPassword: password });
    expect((await session.get("/approval-rule")).hasTwoAdmins).toBe(true);

    await session.ok("PATCH", `/users/${bob.userId}`, { active: false });
    expect(reasonOf(await session.request("PUT", "/approval-rule", { kinds: [] }))).toBe("noSecondPerson");
    await fromCommandLine.dropSecondApprover(server.services, person.tenantId);
    expect((await session.request("POST", values, { fields: { identifier: "fax", value: "1" } })).status).toBe(200);
  });
});
