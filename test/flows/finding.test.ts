import sharp from "sharp";
import { beforeAll, expect, it } from "vitest";
import { indexLimits, processLimits } from "../../shared/contracts/limits.ts";
import { DAY, HOUR } from "../../shared/contracts/units.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { byMail, eventually, newProducer, type Producer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox] = await Promise.all([startReceiver(), startMailbox()]);
const server = useServer({ settings: loopbackAllowed });
let producer: Producer;

beforeAll(async () => {
  producer = await newProducer(server, { receiver, mailbox });
  await producer.template("letter", "Invoice <<number>>", { searchFields: ["customer.number", "number"] });
  const mail = { to: "<<email>>", bcc: "books@example.com", subject: "Invoice" };
  await producer.configure("email_templates", "letter-mail", { ...mail, body: "<p>Hello</p>", templates: ["letter"] });
});

function invoice(customer: number, more: object = {}) {
  server.clock.advance(1);
  const data = { number: `R-${customer}`, customer: { number: `00${customer}` }, email: `ap@c${customer}.example` };
  return producer.produce({ ...byMail, webhook: null, data, ...more });
}

const found = async (search: string | number, filters: object = {}) =>
  (await producer.assistant.call("search_processes", { filters: { search, ...filters } })).items.map(({ id }) => id);
const archived = async (search: string) =>
  (await producer.assistant.readJson("read_archive", { search })).items.map(({ processId }) => processId).sort();
const idsOf = ({ request, document, email }) => [email.id, document.id, request.id];

it('settles "Customer 4711 says that the invoice never arrived" in five calls, among 30 mails', async () => {
  for (let customer = 4700; customer < 4730; customer++)
    await invoice(customer, customer === 4711 && { format: "pdf" });
  const { assistant } = producer;

  const { items } = await assistant.call("search_processes", { filters: { search: "4711" } });
  expect(items.map(({ processType }) => processType)).toEqual(["email", "document", "rendering_request"]);
  const [{ id, searchValues }] = items;
  expect(searchValues.map(({ value }) => value)).toEqual(["004711", "R-4711", "ap@c4711.example"]);

  const { recipients } = await assistant.call("get_process_diagnostics", { processType: "email", id });
  expect(recipients).toEqual(
    ["ap@c4711.example", "books@example.com"].map((address) => ({
      address,
      state: "accepted",
      answer: expect.stringMatching(/^250 /),
    })),
  );

  const page = await assistant.call("get_process_page", { id });
  expect(page).toMatchObject({ documentId: items[1].id, pageCount: 1 });
  expect((await sharp(page.png).stats()).channels[0].min).toBeLessThan(100);

  const options = { to: "new@c4711.example" };
  const proposal = await producer.propose({ processType: "email", action: "resend", ids: [id], options });
  await producer.completed(await producer.approve(proposal));
  const { pendingChangeId } = proposal;
  expect(await assistant.call("get_pending_change", { pendingChangeId })).toMatchObject({ status: "applied" });

  const [first, again] = producer.mails().filter(({ recipients: [to] }) => to.endsWith("c4711.example"));
  expect([again.recipients, again.to[0].address]).toEqual([[options.to], options.to]);
  expect(again.attachments).toEqual(first.attachments);
  expect(again.messageId).not.toBe(first.messageId);
  expect([await found(options.to), (await found("ap@c4711.example")).length]).toEqual([[id], 3]);
});

it("finds by recipient, metadata and external id as people type them, and never by a secret", async () => {
  const metadata = { order: { number: 81_500, tags: ["Müller  GmbH"] }, apiKey: "k-1", secrets: { pin: "k-2" } };
  const made = await invoice(5000, { metadata, externalId: "Job-5000" });
  for (const text of [" AP@C5000.example ", 81_500, "müller gmbh", "r-5000", "Job-5000", "job-5000", "JOB-5000"]) {
    expect(await found(text), String(text)).toEqual(idsOf(made));
    expect(await archived(String(text)), String(text)).toEqual([made.document.id, made.email.id]);
  }
  expect([await found("k-1"), await found("k-2"), await found("500")]).toEqual([[], [], []]);
  expect(await found("5000", { template: "letter" })).toEqual([made.document.id]);
  expect(await found("5000", { externalId: "another" })).toEqual([]);

  const viewer = await (await newColleague(server, producer.admin, ["viewer"])).signIn();
  expect((await viewer.request("GET", "/processes?search=5000")).status).toBe(403);
  expect(JSON.stringify(await viewer.get("/processes?processType=email"))).not.toContain("c5000");
});

it.each([
  ["0000770077", "770077"],
  ["880088", "00880088"],
  ["job-a", "JOB-A"],
  // Normalised, each of these becomes four characters, and all of them more than a key can hold.
  ["㍿".repeat(200), "㍿".repeat(200)],
])("finds an external id as it is typed, until it is erased (%#)", async (externalId, search) => {
  const made = await invoice(5020, { externalId });
  const both = async () => [await found(search), await archived(search)];
  expect(await both()).toEqual([idsOf(made), [made.document.id, made.email.id]]);
  await (await producer.session()).post("/process-erasures", { externalId });
  expect(await found(search)).toEqual([]);
});

it("finds a name in capitals, an address as a mail program or server spells it, and each item of a list", async () => {
  const office = await newProducer(server, { receiver, mailbox });
  await office.template("letter", "Dear <<name>>", { searchFields: ["orders", "name"] });
  const orders = Array.from({ length: 30 }, (_, index) => `B-${index}`);
  const made = await office.produce({ ...byMail, data: { name: "Weiß", email: "jw@müller.example", orders } });
  for (const search of [
    "WEISS",
    "B-8",
    "jw@xn--mller-kva.example",
    "Weiß, Jürgen <JW@Müller.example>;",
    "mailto:jw@müller.example",
  ]) {
    const { items } = await office.assistant.call("search_processes", { filters: { search } });
    expect(
      items.map(({ id }) => id),
      search,
    ).toEqual(idsOf(made));
    expect((await office.assistant.readJson("read_archive", { search })).items, search).toHaveLength(2);
  }
});

it("tells whoever approves a resend that it goes where an earlier one went, until that mail is erased", async () => {
  const [{ email }, other] = [await invoice(5010, { externalId: "C-5010" }), await invoice(5011)];
  const to = "Weiß, Jürgen <jw@example.org>; ap@example.org;";
  await producer.act("resend", email, { options: { to } });
  expect(producer.mails().at(-1).recipients).toEqual(["jw@example.org", "ap@example.org"]);

  const session = await producer.session();
  const resend = (options?: object) =>
    producer.propose({ processType: "email", action: "resend", ids: [email.id, other.email.id], options });
  const reviewOf = async ({ pendingChangeId }) => (await session.get(`/proposals/${pendingChangeId}`)).review;
  const again = await resend();
  expect((await reviewOf(again)).redirects).toEqual([{ to, ids: [email.id] }]);
  expect((await reviewOf(await resend({ to: null }))).redirects).toEqual([]);
  await session.post("/process-erasures", { externalId: "C-5010" });
  expect((await reviewOf(again)).redirects).toEqual([]);
});

it("finds a request that never came to its mail, and says which address was refused", async () => {
  const held = await invoice(5001, { data: { customer: { number: 5001 }, email: "ap@c5001.example" } });
  expect(await found("ap@c5001.example")).toEqual([held.document.id, held.request.id]);
  const diagnose = async ({ id }) =>
    (await producer.assistant.call("get_process_diagnostics", { processType: "email", id })).recipients;
  expect((await diagnose(held.email))[0]).toEqual({ address: "ap@c5001.example", state: "not_sent", answer: null });

  mailbox.answerRecipient = (address) => (address.includes("5002") ? 550 : 250);
  const { email } = await invoice(5002);
  expect(await diagnose(email)).toMatchObject([
    { address: "ap@c5002.example", state: "refused", answer: expect.stringMatching(/^550/) },
    { address: "books@example.com", state: "accepted" },
  ]);
  const resend = { processType: "email", action: "resend" };
  await expect(producer.propose({ ...resend, ids: [email.id], options: { to: "nobody" } })).rejects.toThrow(
    "options.to",
  );
  await expect(producer.propose({ ...resend, filters: {}, options: { to: "a@example.org" } })).rejects.toThrow("ids");
  expect(await producer.act("resend", email, { options: { to: "a@example.org" } })).toMatchObject({
    status: "successful",
  });
  expect(await diagnose(email)).toMatchObject([{ address: "a@example.org", state: "accepted" }]);
});

it("finds earlier processes by a search field that is declared later, and says so until it can", async () => {
  const office = await newProducer(server, { receiver, mailbox });
  const search = (text: string) => office.assistant.call("search_processes", { filters: { search: text } });
  const sent = await office.produce({ ...byMail, webhook: null, data: { ...byMail.data, customer: 4711 } });
  expect((await search("4711")).note).toBeUndefined();

  await office.template("letter", "Dear <<name>>", { searchFields: ["customer"] });
  expect(await search("4711")).toMatchObject({ items: [], note: expect.stringContaining("not all indexed") });
  await office.pass(1);
  await eventually(async () => expect((await search("4711")).note).toBeUndefined());
  expect((await search("4711")).items.map(({ id }) => id)).toEqual(idsOf(sent));
  expect((await office.assistant.readJson("read_archive", { search: "4711" })).items).toHaveLength(2);
});

it("indexes by a scheduled search field from its day on, although nobody has searched", async () => {
  const office = await newProducer(server, { receiver });
  const archived = async () => (await office.assistant.readJson("read_archive", { search: "4711" })).items;
  await office.produce({ data: { name: "Ada", customer: 4711 } });
  await office.template(
    "letter",
    "Dear <<name>>",
    { searchFields: ["customer"] },
    { activeFrom: server.clock.now() + HOUR },
  );
  await office.pass(1);
  expect(await archived()).toEqual([]);
  await office.pass(HOUR);
  await eventually(async () => expect(await archived()).toHaveLength(1));
});

it("indexes the most values on the most processes that a request can have", async () => {
  const numbers = (length: number) => Array.from({ length }, (_, index) => index);
  const searchFields = numbers(indexLimits.fields).map((index) => `values[${index}]`);
  const templates = numbers(processLimits.processesPerRequest - 1).map((index) => `part-${index}`);
  for (const name of templates) await producer.template(name, "Part", { searchFields });
  await producer.configure("email_templates", "all-parts", { to: "<<to>>", subject: "All", templates });
  const data = {
    values: numbers(20).map((n) => `v${n}`),
    to: numbers(30)
      .map((n) => `r${n}@example.org`)
      .join(),
  };
  const metadata = { list: numbers(30).map((n) => `m${n}`) };
  const { email } = await invoice(0, { template: "all-parts", data, metadata, externalId: "Most" });
  expect(email.state).toBe("done");
  for (const text of ["v9", "m9", "r19@example.org"]) expect(await found(text)).toHaveLength(13);
});

it("shows an assistant the pages of a test rendering", async () => {
  const { id: templateId } = await producer.template("tried", "Dear <<name>>");
  const { renderId } = await producer.assistant.call("run_test_render", { templateId, testData: { name: "Ada" } });
  const { pageCount, png } = await producer.assistant.call("get_test_render_page", { renderId });
  expect([pageCount, (await sharp(png).stats()).channels[0].min < 100]).toEqual([1, true]);
});

it("keeps the archive searchable after a process's retention, until an admin erases it", async () => {
  const [named, unnamed] = [await invoice(5003, { externalId: "C-5003" }), await invoice(5004)];
  await producer.pass(91 * DAY);
  producer.assistant = await producer.admin.connect();
  expect(await found("5003")).toEqual([]);
  expect(await archived("ap@c5003.example")).toEqual([named.document.id, named.email.id]);
  expect(await archived("ap@c5004.example")).toEqual([unnamed.document.id, unnamed.email.id]);
  await (await producer.admin.signIn()).post("/process-erasures", { externalId: "C-5003" });
  expect(await archived("ap@c5003.example")).toEqual([]);
  expect(await archived("C-5003")).toHaveLength(2);
});
