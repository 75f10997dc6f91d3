import { afterEach, describe, expect, test } from "vitest";
import { inEnglish } from "../../shared/contracts/said.ts";
import { DAY, HOUR, MINUTE } from "../../shared/contracts/units.ts";
import { checkAlerts } from "../../shared/features/operations/index.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { byMail, eventually, newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, pager, mailbox] = await Promise.all([startReceiver(), startReceiver(), startMailbox()]);
const server = useServer({ settings: loopbackAllowed });

afterEach(() => {
  receiver.answer = pager.answer = () => 200;
  mailbox.answerRecipient = () => 250;
});

const byHook = (...kinds: string[]) => ({ name: "Pager", channel: "webhook", destination: "pager", kinds });

async function setUp(...recipients: object[]) {
  const producer = await newProducer(server, { receiver, mailbox });
  const { tenantId } = producer;
  await producer.integrations.webhook("pager", { url: `${pager.url}/${tenantId}` });
  const session = await producer.session();
  const messages = () => pager.requests.filter(({ path }) => path === `/${tenantId}`).map(({ json }) => json);
  let heard = 0;
  return {
    ...producer,
    session,
    messages,
    save: () => session.ok("PUT", "/alerts", { recipients }),
    async block(fields = {}) {
      receiver.answer = () => 400;
      return (await producer.produce(fields)).document;
    },
    /** The lines of each message that a check after this time brings. No queued check runs beside it. */
    async after(ms: number) {
      await server.withoutWorkers(async () => {
        server.clock.advance(ms);
        await Promise.all([1, 2].map(() => checkAlerts(server.services, producer)));
      });
      const news = messages().slice(heard);
      heard += news.length;
      return news.map(({ alerts }) => alerts.map(({ text }) => text));
    },
  };
}

describe("alerts", () => {
  test("tell of an action that waits for a second approver, and once more before its time is up", async () => {
    const tenant = await setUp(byHook("second_approval"));
    const { id } = await tenant.block();
    const colleague = await (await newColleague(server, tenant.admin, ["admin"])).signIn();
    await tenant.session.ok("PUT", "/approval-rule", { kinds: ["process_actions"] });
    const action = { processType: "document", action: "retry", ids: [id], reason: "SECRET" };
    const { proposalId } = await tenant.session.post("/process-actions", action);
    await tenant.save();
    await eventually(() => expect(tenant.messages()).toHaveLength(1));
    expect(await tenant.after(MINUTE)).toEqual([[expect.stringContaining(`A change by ${tenant.admin.email}`)]]);
    expect(JSON.stringify(tenant.messages())).toContain(`${server.url}/proposals/${proposalId}`);
    expect(JSON.stringify(tenant.messages())).not.toContain("SECRET");
    expect([await tenant.after(19 * HOUR), await tenant.after(HOUR)]).toEqual([[], [[expect.any(String)]]]);

    receiver.answer = () => 200;
    await tenant.completed((await colleague.approve(proposalId)).body.result.entityId);
    expect(await tenant.after(HOUR)).toEqual([]);
  });

  test("come by themselves, grouped, by mail and webhook, with links and without customer data", async () => {
    const onCall = { name: "On call", channel: "mail", destination: "smtp", to: " ops@example.com; b@example.com" };
    const tenant = await setUp(byHook("blocked", "held", "rejected"), { ...onCall, kinds: ["held"] });
    const secret = { externalId: "SECRET-1", comment: "SECRET", data: { name: "SECRET", email: "secret@example.org" } };
    mailbox.answerRecipient = (address) => (address.startsWith("secret") ? 550 : 250);
    await tenant.produce({ ...byMail, ...secret });
    await tenant.produce({ ...secret, data: {} });
    for (const _ of [1, 2, 3]) await tenant.block(secret);
    await tenant.save();

    await eventually(() => expect([tenant.messages().length, tenant.mails().length]).toEqual([1, 1]));
    const list = `${server.url}/processes?type=`;
    expect(tenant.messages()[0]).toMatchObject({
      type: "alert",
      tenant: tenant.tenantId,
      alerts: [
        { kind: "blocked", status: "open", count: 3, url: `${list}document&blocked=webhook&retrying=no` },
        { kind: "held", text: "1 document: Held for review", url: `${list}document&blocked=review` },
        { kind: "rejected", text: "1 email: Rejected", url: `${list}email&state=rejected` },
      ],
    });
    const [mail] = tenant.mails();
    expect(mail.recipients).toEqual(["ops@example.com", "b@example.com"]);
    expect(mail.subject).toContain("1 document: Held for review");
    expect(mail.text).toContain(`${list}document&blocked=review`);
    expect(JSON.stringify([tenant.messages(), mail])).not.toMatch(/secret/i);

    // The checks that the save queued have run out by then, so this one is the sweep's.
    await tenant.after(HOUR);
    await tenant.block();
    await tenant.pass(HOUR);
    await eventually(() => expect(tenant.messages()[1].alerts).toMatchObject([{ kind: "blocked", count: 4 }]));
  });

  test("tell nothing twice, and the pauses grow while a trouble goes on", async () => {
    const tenant = await setUp(byHook("blocked"));
    const first = await tenant.block();
    await tenant.save();
    expect(await tenant.after(0)).toEqual([["1 document: Webhook failed"]]);

    // The count stays the same, but the document is another.
    receiver.answer = () => 200;
    await tenant.act("retry", first);
    for (const [index, pause] of [15 * MINUTE, HOUR, 4 * HOUR, 4 * HOUR].entries()) {
      await tenant.block();
      expect(await tenant.after(pause - 1)).toEqual([]);
      expect(await tenant.after(1)).toEqual([[expect.stringContaining(`${index + 1} document`)]]);
    }
    expect(await tenant.after(DAY)).toEqual([]);
  });

  test("that cannot be delivered are tried again under one id, and the dashboard says so", async () => {
    const tenant = await setUp(byHook("blocked"));
    pager.answer = () => 503;
    await tenant.block();
    await tenant.save();
    expect(await tenant.after(0)).toHaveLength(1);
    expect(inEnglish((await tenant.session.get("/alerts")).lastMessages[0].problem)).toContain("503");
    const kinds = async () => (await tenant.session.get("/processes/dashboard")).waiting.map(({ kind }) => kind);
    expect(await kinds()).toEqual(["blocked", "alerts_failing"]);
    expect(await tenant.after(4 * MINUTE)).toEqual([]);
    pager.answer = () => 200;
    expect(await tenant.after(MINUTE)).toHaveLength(1);
    expect(new Set(tenant.messages().map(({ deliveryId }) => deliveryId)).size).toBe(1);
    expect(await kinds()).toEqual(["blocked"]);
    expect(await tenant.after(HOUR)).toEqual([]);
  });

  test("say that a destination is down, and then that it no longer is", async () => {
    const tenant = await setUp(byHook("destination_down", "retrying"));
    receiver.answer = () => 503;
    for (const _ of [1, 2, 3]) await tenant.produce();
    await tenant.save();
    expect(await tenant.after(0)).toEqual([["Webhook erp: Down", "3 documents: Webhook failed, being retried"]]);

    receiver.answer = () => 200;
    await tenant.pass(MINUTE);
    await eventually(async () => {
      server.clock.advance(10_000);
      expect((await tenant.session.get("/processes/dashboard")).waiting).toEqual([]);
    });
    expect(await tenant.after(5 * MINUTE)).toEqual([["Webhook erp: No longer down"]]);
    expect(tenant.messages()[1].alerts).toMatchObject([{ status: "ended", url: `${server.url}/integration/webhooks` }]);
    expect(await tenant.after(HOUR)).toEqual([]);
    expect((await tenant.session.get("/reports/sla")).items).toMatchObject([{ delivered: 3, failures: 0 }]);
  });

  test("warn before the SLA target has passed, and not of what was delivered", async () => {
    const tenant = await setUp(byHook("sla_at_risk"));
    await tenant.produce();
    await tenant.block();
    await tenant.save();
    expect(await tenant.after(4 * MINUTE)).toEqual([]);
    expect(await tenant.after(1)).toEqual([["1 document: SLA at risk"]]);
    expect(tenant.messages()[0].alerts[0].url).toBe(`${server.url}/processes?type=document&state=rendered`);
    expect(await tenant.after(HOUR)).toEqual([]);
  });

  test("name an API key two weeks before its end, three days before, and at its end", async () => {
    const tenant = await setUp(byHook("api_key_expiring"));
    await tenant.integrations.apiKey({
      name: "Shop",
      expiresAt: new Date(server.clock.now() + 20 * DAY).toISOString(),
    });
    await tenant.save();
    const expiring = [[expect.stringContaining("API key Shop: Valid until")]];
    expect(await tenant.after(5 * DAY)).toEqual([]);
    expect(await tenant.after(DAY)).toEqual(expiring);
    expect(await tenant.after(10 * DAY)).toEqual([]);
    expect(await tenant.after(DAY)).toEqual(expiring);
    expect(await tenant.after(3 * DAY)).toEqual([["API key Shop: Expired"]]);
  });
});

test("the settings are an admin's, and refuse what is wrong or stale", async () => {
  const { session, admin, save, messages } = await setUp(byHook("held"));
  const { basedOn } = await session.get("/alerts");
  const refusal = async (body: object, by = session) => (await by.request("PUT", "/alerts", body)).body;
  for (const [wrong, message] of [
    [{ destination: "gone" }, "no webhook gone"],
    [{ kinds: ["everything"] }, "no alert is named everything"],
    [{ channel: "mail", destination: "smtp", to: "ops@example.com, nobody" }, '"nobody" is no email address'],
  ]) {
    expect((await refusal({ recipients: [{ ...byHook("held"), ...wrong }] })).message).toContain(message);
  }
  await save();
  expect((await refusal({ recipients: [], basedOn })).unseen.changes).toMatchObject([
    { field: "recipients", by: admin.email },
  ]);
  const integrator = await (await newColleague(server, admin, ["integrator"])).signIn();
  expect(await refusal({ recipients: [] }, integrator)).toMatchObject({ code: "ROLE_REQUIRED" });
  expect(await session.post("/alerts/test", byHook("held"))).toMatchObject({ state: "delivered" });
  expect(messages()).toMatchObject([{ alerts: [{ kind: "test" }] }]);
});

test("the dashboard counts a process once, as lists and reports do", async () => {
  const tenant = await setUp();
  const dashboard = () => tenant.session.get("/processes/dashboard");
  mailbox.answerRecipient = () => 550;
  const { document, email } = await tenant.produce(byMail);
  await tenant.act("resend", email);
  expect((await dashboard()).waiting).toMatchObject([{ kind: "rejected", count: 1 }]);
  expect((await dashboard()).days.at(-1)).toMatchObject({ documents: 1, emails: 0, rejectedEmails: 1 });

  mailbox.answerRecipient = () => 250;
  await tenant.act("resend", email);
  await tenant.act("regenerate", document);
  const { waiting, days } = await dashboard();
  expect(waiting).toEqual([]);
  expect(days.at(-1)).toMatchObject({ documents: 1, emails: 1, rejectedEmails: 0 });
  expect((await tenant.session.get("/reports/sla")).items).toMatchObject([{ delivered: 2 }]);
});

test("what was discarded or replaced neither waits nor counts as finished", async () => {
  const tenant = await setUp();
  mailbox.answerRecipient = () => 550;
  const { email } = await tenant.produce(byMail);
  const [first, second] = [await tenant.produce({ data: {} }), await tenant.produce({ data: {} })];
  for (const process of [email, first.document]) await tenant.act("discard", process, { reason: "Not wanted" });
  const { newRequestId } = await tenant.act("correct_request", second.request, {
    options: { renderData: { name: "Ada" } },
  });
  await tenant.settled(newRequestId);

  const { waiting, days } = await tenant.session.get("/processes/dashboard");
  expect(waiting).toEqual([]);
  expect(days.at(-1)).toMatchObject({ documents: 2, emails: 0, rejectedEmails: 0 });
  expect((await tenant.session.get("/processes?processType=document&state=done")).items).toHaveLength(2);
  expect((await tenant.session.get("/reports/sla")).items).toMatchObject([{ delivered: 2 }]);
});

test("the list behind a figure of the dashboard holds what finished on that day, whenever it was made", async () => {
  const tenant = await setUp();
  await tenant.produce();
  const { document: held } = await tenant.produce({ data: {} });
  const { document: remade } = await tenant.produce();
  server.clock.advance(2 * DAY);
  const finishedFrom = new Date(server.clock.now()).toISOString();
  await tenant.act("release", held);
  await tenant.act("regenerate", remade);
  const { days } = await (await tenant.admin.signIn()).get("/processes/dashboard");
  expect(days.at(-1)).toMatchObject({ documents: 1, createdFrom: days.at(-3).day });
  const found = async (filters: object) =>
    (await tenant.assistant.call("search_processes", { processType: "document", filters })).items;
  expect(await found({ state: "done", finishedFrom })).toMatchObject([{ id: held.id }]);
  expect(await found({ finishedBefore: finishedFrom })).toHaveLength(2);
});
