import { createHash } from "node:crypto";
import { writeXlsx } from "hucre/xlsx";
import { describe, expect, it } from "vitest";
import { xlsxType } from "../../shared/contracts/files.ts";
import { batchLimits } from "../../shared/contracts/limits.ts";
import { DAY } from "../../shared/contracts/units.ts";
import { collectedRecords } from "../../shared/features/processes/index.ts";
import { collect } from "../../shared/kernel/store/store.ts";
import { ended, named, pagesOf, rowsOf, textsInZip } from "../support/batches.ts";
import { paragraphTexts } from "../support/docx.ts";
import { loopbackAllowed, startMailbox, startReceiver } from "../support/peers/index.ts";
import { newColleague } from "../support/people.ts";
import { eventually, newProducer, type Producer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox] = [await startReceiver(), await startMailbox()];
const server = useServer({ settings: loopbackAllowed });

async function newOffice() {
  const office = await newProducer(server, { receiver, mailbox });
  await office.template("reminder", "<<customer.name>> owes <<{numFormat(amount, '0.00')}>>");
  return office;
}

const csv = { "Content-Type": "text/csv" };
const list = "Reminders\nNumber;Customer Name;Amount\n1;Ada;1.234,5\n2;Bob;soon\n3;Cy;7\n4;Dee;#N/A\n";

describe("a batch", () => {
  it("makes a print file of the good rows, names the others, and prints those later without repeating any", async () => {
    const office = await newOffice();
    const posted = await office.api(
      "POST",
      "/api/batches?template=reminder&output=pdf&duplex=true&webhook=erp",
      list,
      csv,
    );
    expect(posted).toMatchObject({ status: 201, body: { list: { skippedRows: [{ row: 1, reason: "title" }] } } });
    const { id } = posted.body;
    const { files } = await ended(office, id, { progress: { records: 4, done: 2, held: 2 } });
    const lacks = "Incomplete: this file lacks rows 4, 6.";
    expect(files).toMatchObject([{ rows: 2, pages: 4, lacks }]);
    expect(await pagesOf(office, files[0])).toEqual(["Ada owes 1234.50", "", "Cy owes 7.00", ""]);
    expect(office.calls()).toMatchObject([
      { type: "batch", processId: id, lacks, document: { sha256: files[0].sha256 } },
    ]);

    const { items } = await (await office.session()).get("/processes?processType=batch");
    expect(items).toMatchObject([{ state: "done", heldRows: 2 }]);

    const [bob, dee] = await rowsOf(office, id, "status=held");
    expect([bob, dee]).toMatchObject([
      { row: 4, label: "Bob", failure: { failureCategory: "review", message: expect.stringContaining('"soon"') } },
      { row: 6, failure: { message: expect.stringMatching(/row 6 .* shows the error #N\/A/) } },
    ]);
    const renderData = { customer: { name: "Bob" }, amount: 2 };
    await office.act(
      "correct_request",
      { processType: "rendering_request", id: bob.requestId },
      { options: { renderData } },
    );
    await ended(office, id, { progress: { done: 3, held: 1 }, hasNewDocuments: true, files: [{}] });
    await office.act("discard", { processType: "rendering_request", id: dee.requestId }, { reason: "Paid" });
    const after = await ended(office, id, {
      progress: { done: 3, dropped: 1 },
      files: [{}, { rows: 1, lackingRows: 1 }],
    });
    expect(await pagesOf(office, after.files[1])).toEqual(["Bob owes 2.00", ""]);
    expect(new Set(office.calls().map(({ deliveryId }) => deliveryId)).size).toBe(2);
    expect(await office.api("POST", `/api/batches/${id}/files`)).toMatchObject({ status: 409 });
  });

  it("takes parts in any order and form, each once, and packs more rows than one segment holds in their order", async () => {
    const office = await newOffice();
    const { api } = office;
    await office.template("same", "Dear <<name>>", { fileName: "Letter" });
    const {
      body: { id },
    } = await api("POST", "/api/batches", { template: "same", format: "docx", output: "zip", start: false });
    const many = Array.from({ length: batchLimits.segmentDocuments }, (_, index) => `N${index}`);
    const workbook = await writeXlsx({ sheets: [{ name: "A", rows: [["NAME"], ["Zoë"]] }] });
    await fetch(`${server.url}/api/batches/${id}/parts/2`, {
      method: "PUT",
      headers: { "X-AUTH-TOKEN": office.key, "Content-Type": xlsxType },
      body: workbook,
    });
    expect(await api("POST", `/api/batches/${id}/start`, { parts: 2 })).toMatchObject({ status: 409 });
    for (const _ of [1, 2]) await api("PUT", `/api/batches/${id}/parts/1`, { records: [...named(...many), {}] });
    for (const _ of [1, 2])
      expect(await api("POST", `/api/batches/${id}/start`, { parts: 2 })).toMatchObject({ status: 200 });
    expect(await api("PUT", `/api/batches/${id}/parts/3`, { records: named("Late") })).toMatchObject({ status: 409 });

    const {
      files: [file],
    } = await ended(office, id);
    const notice = `Incomplete: this file lacks row ${many.length + 1} of part 1.\r\n`;
    expect((await textsInZip(office, file)).sort()).toEqual(
      [...[...many, "Zoë"].map((name) => `Dear ${name}`), notice].sort(),
    );
    const whole = (await api("GET", file.url)).bytes;
    expect(createHash("sha256").update(whole).digest("hex")).toBe(file.sha256);
    expect(whole.indexOf("Letter (part 1, row 99).docx")).toBeLessThan(whole.indexOf("Letter (part 2, row 2).docx"));
    const range = await api("GET", file.url, undefined, { Range: `bytes=5-${file.size - 5}` });
    expect(Buffer.compare(range.bytes, whole.subarray(5, -4))).toBe(0);
  });

  it("sends a mail for each record, once however often it is posted", async () => {
    const office = await newOffice();
    const records = ["Ada", "Bob"].map((name) => ({ name, email: `${name}@example.org` }));
    const batch = { template: "letter-mail", emailServer: "smtp", format: "docx", records };
    const post = () => office.api("POST", "/api/batches", batch, { "Idempotency-Key": "march" });
    const [first, second] = await Promise.all([post(), post()]);
    expect(second.body.id).toBe(first.body.id);
    await ended(office, first.body.id, { progress: { done: 2 }, files: [] });
    expect(
      office
        .mails()
        .map(({ subject }) => subject)
        .sort(),
    ).toEqual(["For Ada", "For Bob"]);
  });

  it("holds a row without a usable address until a person has dealt with it", async () => {
    const office = await newOffice();
    const file = "name,email\nAda,ada@example.org\nBob,\nCy,cy@\nDee,none\nEve,\n";
    const { id } = (
      await office.api("POST", "/api/batches?template=letter-mail&emailServer=smtp&format=docx", file, csv)
    ).body;
    await ended(office, id, { progress: { done: 1, held: 4 } });
    const [bob, cy, dee, eve] = await rowsOf(office, id, "status=held");
    expect(bob).toMatchObject({ row: 3, failure: { message: expect.stringMatching(/address|recipient/) } });
    const mail = ({ processId }) => ({ processType: "email", id: processId });
    const options = (name: string) => ({ options: { renderData: { name, email: `${name}@example.org` } } });
    await office.act("resend", mail(bob), { options: { to: "bob@example.org" } });
    await office.act("correct_request", { processType: "rendering_request", id: cy.requestId }, options("Cy"));
    await office.act("reprocess", mail(dee), options("Dee"));
    await office.act("discard", mail(eve), { reason: "By post" });
    await ended(office, id, { progress: { done: 4, held: 0, dropped: 1 } });
    expect(office.mails()).toHaveLength(4);
  });

  it("is found by a repeat, although a changed template can no longer read its list", async () => {
    const office = await newOffice();
    const post = (key: string) =>
      office.api("POST", "/api/batches?template=letter&format=docx", "name\n1.500", { ...csv, "Idempotency-Key": key });
    const { id } = (await post("march")).body;
    await office.template("letter", "<<{numFormat(name, '0.00')}>>");
    expect((await post("april")).body.message).toMatch(/1500 or 1.500/);
    expect(await post("march")).toMatchObject({ status: 201, body: { id } });
    await ended(office, id);
  });

  it("starts once from two clicks, and makes one further file when two people ask at once", async () => {
    const office = await newOffice();
    const session = await office.session();
    const draft = await session.post("/batch-drafts?template=letter&format=docx&output=zip", named("Ada", "Bob"));
    const [first, second] = await Promise.all([1, 2].map(() => session.post(`/batch-drafts/${draft.id}/start`)));
    expect(second).toEqual(first);
    await ended(office, first.id, { files: [{ rows: 2 }] });
    const ask = () => office.api("POST", `/api/batches/${first.id}/files`, { all: true });
    const answers = await server.withoutWorkers(() => Promise.all([ask(), ask()]));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
    await ended(office, first.id, { files: [{ rows: 2 }, { rows: 2 }] });
  });

  it("tells of an earlier run of its records, whether either was sent whole or in parts", async () => {
    const office = await newOffice();
    const { api } = office;
    const settings = { template: "letter", format: "docx" };
    async function inParts(...parts: string[]) {
      const { id } = (await api("POST", "/api/batches", { ...settings, start: false })).body;
      const told = [];
      for (const [index, part] of parts.entries())
        told.push((await api("PUT", `/api/batches/${id}/parts/${index + 1}`, part, csv)).body.earlierRun?.batchId);
      const start = async () => (await api("POST", `/api/batches/${id}/start`, { parts: parts.length })).body;
      return { id, told, start };
    }
    await inParts("name\nAda\nBob\nCy");
    const first = await inParts("name\nAda\nBob", "NAME\nCy");
    for (const _ of [1, 2]) expect(await first.start()).toMatchObject({ earlierRun: null });

    const records = named("Cy", "Ada", "Bob");
    const draft = await (await office.session()).post("/batch-drafts?template=letter", records);
    expect(draft.earlierRun).toMatchObject({ batchId: first.id });
    const { body: whole } = await api("POST", "/api/batches", { ...settings, records });
    expect(whole.earlierRun).toMatchObject({ batchId: first.id });

    const again = await inParts("name\nBob", "name\nCy\nAda", "name\nAda");
    expect(again.told).toEqual([undefined, whole.id, undefined]);
    await Promise.all([ended(office, first.id), ended(office, whole.id)]);
  });

  it("is refused once if somebody else has started its list since the preview, also at the same moment", async () => {
    const office = await newOffice();
    const clerk = await newColleague(server, office.admin, ["operator"]);
    const [mine, theirs] = [await office.session(), await clerk.signIn()];
    const preview = (session) => session.post("/batch-drafts?template=letter&format=docx&webhook=erp", named("Ada"));
    const start = (session, { id }) => session.request("POST", `/batch-drafts/${id}/start`);
    const [stale, other] = [await preview(mine), await preview(theirs)];
    const { id } = (await start(theirs, other)).body;
    const { email } = await clerk.credentials();
    const refused = await start(mine, stale);
    expect(refused.status).toBe(409);
    expect(JSON.stringify(refused.body)).toContain(
      `${email} has meanwhile run the same list with this template, as batch ${id}`,
    );

    const drafts = [await preview(mine), await preview(theirs)];
    expect(drafts[0].earlierRun).toMatchObject({ batchId: id, startedBy: email });
    const answers = await Promise.all([start(mine, drafts[0]), start(theirs, drafts[1])]);
    const [won, lost] = answers.sort((a, b) => a.status - b.status);
    expect(lost.status).toBe(409);
    await Promise.all([ended(office, id), ended(office, won.body.id, { earlierRun: { batchId: id } })]);
    expect((await office.assistant.call("search_processes", { processType: "batch" })).items).toHaveLength(2);
    expect(office.calls()).toHaveLength(2);
  });

  it("finds a row that is held for its cells, and lists it for as long as it is held", async () => {
    const office = await newOffice();
    await office.template("card", "<<number>> <<zip>>", { searchFields: ["number"] });
    const { id } = (
      await office.api("POST", "/api/batches?template=card&format=docx", "number,zip\n4711,10115\n4712,1067", csv)
    ).body;
    await ended(office, id, { progress: { held: 1 } });
    const [{ requestId }] = await rowsOf(office, id, "status=held");
    expect(await office.assistant.call("search_processes", { filters: { search: "4712" } })).toMatchObject({
      items: [{ id: requestId }],
    });
    await office.pass(91 * DAY);
    expect(await rowsOf(office, id, "status=held")).toMatchObject([{ requestId }]);
  });

  it("is what a collector can end in", async () => {
    const office = await newOffice();
    for (const data of named("Ada", "Bob")) {
      const record = { template: "letter", format: "docx", data, closeAtCount: 2, batch: { output: "zip" } };
      expect(await office.api("POST", "/api/collectors/post/records", record)).toMatchObject({ status: 201 });
    }
    const id = await eventually(async () => {
      const { body } = await office.api("GET", "/api/collectors/post");
      expect(body).toMatchObject({ state: "done", requestId: null });
      return body.batchId;
    });
    expect(await textsInZip(office, (await ended(office, id)).files[0])).toEqual(["Dear Ada", "Dear Bob"]);
  });

  it("makes no letter of a record that was erased in its collector, which keeps no copy of the others", async () => {
    const office = await newOffice();
    const batch = { output: "pdf", externalIdField: "name" };
    for (const data of named("Ada", "Bob"))
      await office.api("POST", "/api/collectors/post/records", { template: "letter", data, batch });
    expect(await (await office.session()).post("/process-erasures", { externalId: "Ada" })).toMatchObject({
      erased: 1,
    });
    await office.api("POST", "/api/collectors/post/close");
    const { id, batchId } = await eventually(async () => {
      const { body } = await office.api("GET", "/api/collectors/post");
      expect(body.state).toBe("done");
      return body;
    });
    const { files } = await ended(office, batchId, { progress: { dropped: 1, done: 1 } });
    expect(await pagesOf(office, files[0])).toEqual(["Dear Bob"]);
    expect(await collect(server.services.store.list(collectedRecords, { tenantId: office.tenantId, id }))).toEqual([]);
  });

  it("starts no further row once it is cancelled", async () => {
    const office = await newOffice();
    const records = named(...Array(500).fill("Ada"));
    const {
      body: { id },
    } = await office.api("POST", "/api/batches", { template: "letter", format: "docx", output: "zip", records });
    const { body: cancelled } = await office.api("POST", `/api/batches/${id}/cancel`);
    expect(cancelled.progress.waiting).toBeGreaterThan(0);
    await ended(office, id, {
      state: "discarded",
      files: [],
      progress: { running: 0, waiting: cancelled.progress.waiting },
    });
  });

  it("refuses at once what cannot work, and is hidden from other tenants", async () => {
    const [office, other] = [await newOffice(), await newOffice()];
    const refusal = async (query: string, body = list) =>
      (await office.api("POST", `/api/batches?${query}`, body, csv)).body.message;
    expect(await refusal("template=nothing")).toMatch(/no active document template/);
    expect(await refusal("template=reminder&output=zip&duplex=true")).toMatch(/^duplex/);
    expect(await refusal("template=letter-mail&emailServer=smtp&output=pdf")).toMatch(/^emailServer/);
    expect(await refusal("template=reminder", "amount;customer.name\n1.500;Ada")).toMatch(/^Row 2 .* 1500 or 1.500/);
    const otherHeaders = "Kunde;Betrag\nAda;7";
    expect(await refusal("template=reminder", otherHeaders)).toMatch(/^No column .* customer.name, amount/);
    await office.configure("data_mappings", "german", { code: '{"customer": {"name": Kunde}, "amount": Betrag}' });
    expect((await office.api("POST", "/api/batches?template=reminder&format=docx", otherHeaders, csv)).status).toBe(
      201,
    );
    const besideJson = await office.api("POST", "/api/batches?output=pdf", {
      template: "letter",
      records: named("Ada"),
    });
    expect(besideJson.body.message).toMatch(/^The query is read only beside a file/);
    const {
      body: { id },
    } = await office.api("POST", "/api/batches", { template: "letter", start: false });
    expect(await other.api("GET", `/api/batches/${id}`)).toMatchObject({ status: 404 });
  });
});

describe("a column that only a mapping or a validator reads", () => {
  it.each([
    ["as they spell it", "firstName,discount,items[0].price,Kd.-Nr.,disputed"],
    ["in another case", "FIRST NAME,Discount,Items[0].Price,KD NR,Disputed"],
  ])("is found with its header %s", async (_, header) => {
    const office = await newOffice();
    await office.template("offer", "<<first_name>> <<greeting>> <<total>>");
    await office.configure("data_mappings", "offer", {
      condition: "$template = 'offer'",
      code: `$merge([$, {
        "greeting": firstName & " " & \`Kd.-Nr.\`,
        "total": $sum($map(items, function($item) { $number($item.price) })) - $number(discount ?? 0)
      }])`,
    });
    await office.configure("data_mappings", "other", { condition: "$template = 'letter'", code: '{ "name": note }' });
    await office.configure("data_validators", "undisputed", { condition: "isBlank(disputed)", templates: ["offer"] });
    const file = `${header},Note\nAda,10,100,K1,,a\nBob,0,50,K2,since May,b\n`;
    const { body } = await office.api("POST", "/api/batches?template=offer&output=pdf", file, csv);
    expect(body.list.columns.filter(({ isRead }) => !isRead)).toMatchObject([{ header: "Note" }]);
    const { files } = await ended(office, body.id, { progress: { done: 1, held: 1 } });
    expect(await pagesOf(office, files[0])).toEqual(["Ada Ada K1 90"]);
  });
});

describe("a column with its header in another case", () => {
  const run = async (office: Producer, query: string, file: string) => {
    const { body } = await office.api("POST", `/api/batches?format=docx&${query}`, file, csv);
    expect(body.list, JSON.stringify(body)).toBeDefined();
    return ended(office, body.id);
  };

  it("is found by $lookup, also with a key that each row works out, and by a component that the row names", async () => {
    const office = await newOffice();
    await office.configure("template_components", "polite", { value: "Dear <<op:title>>" });
    await office.template("offer", "<<refLookup:opening>> <<first>> <<price>> <<{ifBlank(land, 'elsewhere')}>>");
    await office.configure("data_mappings", "offer", {
      code: `$merge([$, {
        "first": $lookup(customer, "firstName"),
        "price": $lookup($, "price_" & region),
        "land": $lookup({ "EU": "Europe" }, region)
      }])`,
    });
    const file = "OPENING,TITLE,Customer First Name,REGION,PRICE EU,PRICE US\npolite,Dr,Ada,eu,7,9\n";
    const { files } = await run(office, "template=offer&output=zip", file);
    expect(await textsInZip(office, files[0])).toEqual(["Dear Dr Ada 7 elsewhere"]);
    const listArtifactId = await office.assistant.upload(Buffer.from(file), "text/csv");
    const proposed = await office.assistant.call("propose_batch", {
      template: "offer",
      listArtifactId,
      summary: "May",
    });
    expect(proposed.samples).toMatchObject([{ outcome: "pass" }]);

    const data = { opening: "polite", customer: { firstName: "Ada" }, region: "eu", PRICE_EU: 7 };
    const { body } = await office.api("POST", "/api/batches", { template: "offer", format: "docx", records: [data] });
    await ended(office, body.id, { progress: { held: 1 } });
  });

  it("is found by the steps of a mail and of its document, by an attachment's name and by a validator's message", async () => {
    const office = await newOffice();
    await office.template("letter", "<<Name>> pays <<$vars.fee>>");
    await office.integrations.workflow("letter", {
      before: [{ kind: "function", name: "fee", expression: `isMember = "yes" ? 0 : $lookup($, "fee" & tier)` }],
    });
    const url = `${receiver.url}/${office.tenantId}?customer=<<op:customerNo>>`;
    const headers = [{ name: "X-Branch", value: "<<op:branch>>" }];
    await office.integrations.workflow("letter-mail", {
      after: [{ kind: "http", name: "tell", method: "POST", url, headers, body: `{ "case": caseId }` }],
    });
    const files = { file: { fileName: "terms.txt", mimeType: "text/plain", bytes: Buffer.from("Terms") } };
    const terms = { fileName: "Terms <<op:year>>", emailTemplates: ["letter-mail"] };
    await office.configure("email_attachments", "terms", terms, { files });
    const check = { condition: "name != 'Cy'", errorMessage: "Ask <<op:clerk>>.", templates: ["letter"] };
    await office.configure("data_validators", "known", check);
    const rest = "4711,Ulm,C1,2026,Kim";
    const { id } = await run(
      office,
      "template=letter-mail&emailServer=smtp",
      `NAME,EMAIL,IS MEMBER,TIER,FEE A,CUSTOMER NO,BRANCH,CASE ID,YEAR,CLERK
Ada,ada@example.org,yes,A,5,${rest}\nBob,bob@example.org,no,A,5,${rest}\nCy,cy@example.org,no,A,5,${rest}`,
    );
    const mails = office
      .mails()
      .map(({ attachments: [letter, more] }) => [paragraphTexts(Buffer.from(letter.content)), more.filename]);
    expect(mails.map(String).sort()).toEqual(["Ada pays 0,Terms 2026.txt", "Bob pays 5,Terms 2026.txt"]);
    expect(receiver.requests.findLast(({ path }) => path.includes(office.tenantId))).toMatchObject({
      path: expect.stringContaining("customer=4711"),
      headers: { "x-branch": "Ulm" },
      json: { case: "C1" },
    });
    expect(await rowsOf(office, id, "status=held")).toMatchObject([
      { failure: { message: expect.stringContaining("Ask Kim.") } },
    ]);
  });

  it("is found by an e-invoice, which gets a German list's numbers and days in its own form", async () => {
    const office = await newOffice();
    await office.template("invoice", "<<issueDate>> <<$invoice.gross>>", { einvoiceProfile: "en16931" });
    const cells = {
      NUMBER: "R-1",
      "Issue date": "4.5.2026",
      "Due date": "18.05.2026",
      Currency: "EUR",
      "Seller name": "Nordlicht",
      "Seller VAT ID": "DE123456789",
      "Seller address country": "DE",
      "Buyer name": "Ada",
      "Buyer address country": "DE",
      "Lines[0].Name": "Lamp",
      "Lines[0].Quantity": "1",
      "Lines[0].Unit": "H87",
      "Lines[0].Price": "1.200,40 €",
      "Lines[0].VatCategory": "S",
      "Lines[0].VatRate": "7,5 %",
    };
    const file = `${Object.keys(cells).join(";")}\n${Object.values(cells).join(";")}`;
    const { id, files } = await run(office, "template=invoice&output=zip", file);
    expect(await rowsOf(office, id, "status=held")).toEqual([]);
    expect((await textsInZip(office, files[0])).sort()).toEqual([
      "2026-05-04 1290.43",
      expect.stringMatching(/20260518.*DuePayableAmount>1290.43/s),
    ]);
  });
});

describe("a batch that an assistant proposes", () => {
  async function propose(office: Producer, template = "reminder") {
    const artifactId = await office.assistant.upload(Buffer.from(list), "text/csv");
    const input = { template, listArtifactId: artifactId, output: "pdf", summary: "March" };
    return office.assistant.call("propose_batch", input);
  }

  it("tells what the first rows come to, and runs only once it is approved", async () => {
    const office = await newOffice();
    const proposed = await propose(office);
    expect(proposed).toMatchObject({
      records: 4,
      unreadColumns: ["Number"],
      doubtfulRows: 1,
      samples: [{ row: 3, outcome: "pass" }, { row: 4, outcome: "hold" }, { row: 5 }],
    });
    expect((await office.assistant.call("search_processes", { processType: "batch" })).items).toEqual([]);
    const id = Number(await office.approve(proposed));
    expect(await pagesOf(office, (await ended(office, id)).files[0])).toEqual(["Ada owes 1234.50", "Cy owes 7.00"]);
    expect(await office.assistant.call("get_process_diagnostics", { processType: "batch", id })).toMatchObject({
      batch: { progress: { done: 2 }, held: [{ row: "row 4" }, { row: "row 6" }] },
    });
  });

  it("reads Excel's plain CSV, and can be erased by customer", async () => {
    const office = await newOffice();
    const bytes = Buffer.from("Number;Customer Name;Amount\n4711;Zoë;1\n4712;Bob;2\n", "latin1");
    const artifactId = await office.assistant.upload(bytes, "text/csv");
    await expect(office.assistant.call("read_artifact_chunk", { artifactId, encoding: "utf8" })).rejects.toThrow(
      "not UTF-8",
    );
    const proposed = await office.assistant.call("propose_batch", {
      template: "reminder",
      listArtifactId: artifactId,
      output: "pdf",
      encoding: "windows-1252",
      externalIdField: "number",
      summary: "March",
    });
    const id = Number(await office.approve(proposed));
    expect(await pagesOf(office, (await ended(office, id)).files[0])).toEqual(["Zoë owes 1.00", "Bob owes 2.00"]);
    const erasure = await (await office.session()).post("/process-erasures", { externalId: "4711" });
    expect(erasure.erased).toBeGreaterThan(0);
    expect((await ended(office, id)).files[0].erased).toBe(true);
  });

  it("tells of the list's earlier run, and is stale if the list was run after it was proposed", async () => {
    const office = await newOffice();
    const [first, twin] = [await propose(office), await propose(office)];
    expect(twin.earlierRun).toBeNull();
    const batchId = Number(await office.approve(first));
    expect(await (await office.session()).approve(twin.pendingChangeId)).toMatchObject({ status: 409 });
    const repeat = await propose(office);
    expect(repeat.earlierRun).toMatchObject({ batchId });
    expect(Number(await office.approve(repeat))).not.toBe(batchId);

    const { body } = await office.api("POST", "/api/batches?template=reminder&output=pdf", list, csv);
    expect((await propose(office)).earlierRun).toMatchObject({ batchId: body.id });
    await office.template("other", "<<customer.name>>");
    expect((await propose(office, "other")).earlierRun).toBeNull();
  });

  const fee = { kind: "function", name: "fee", expression: "isMember ? 0 : 5" };
  it.each([
    ["the template has changed", (office) => office.template("reminder", "Something else")],
    ["a workflow step reads another column", (office) => office.integrations.workflow("reminder", { before: [fee] })],
  ])("is stale once %s", async (_, change) => {
    const office = await newOffice();
    const { pendingChangeId } = await propose(office);
    await change(office);
    expect(await (await office.session()).approve(pendingChangeId)).toMatchObject({ status: 409 });
    expect(await office.assistant.call("get_pending_change", { pendingChangeId })).toMatchObject({ status: "stale" });
  });
});
