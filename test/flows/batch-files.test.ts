import { expect, it, onTestFinished } from "vitest";
import { batchLimits } from "../../shared/contracts/limits.ts";
import { DAY, HOUR } from "../../shared/contracts/units.ts";
import { readPageTexts } from "../../shared/pdf/index.ts";
import { ended, named, pagesOf, rowsOf, textsInZip } from "../support/batches.ts";
import { loopbackAllowed, startMailbox, startReceiver, startSftpServer } from "../support/peers/index.ts";
import { eventually, newProducer } from "../support/production.ts";
import { useServer } from "../support/server.ts";

const [receiver, mailbox, sshd] = await Promise.all([startReceiver(), startMailbox(), startSftpServer()]);
const server = useServer({ settings: loopbackAllowed });

const newOffice = () => newProducer(server, { receiver, mailbox });

async function fileStates({ assistant }, { processId }) {
  const { batch } = await assistant.call("get_process_diagnostics", { processType: "document", id: processId });
  return batch.files.map(({ state }) => state);
}

/** A print file for Ada and Bob, which goes to a print shop that gives `status` until it is told otherwise. */
async function printRun(fields: object = {}, status = 200) {
  const office = await newOffice();
  const shop = { status, taken: [] };
  receiver.answer = async ({ json }) => {
    const reply = await shop.status;
    if (reply === 200) shop.taken.push(await readPageTexts(Buffer.from(json.document.dataBase64, "base64")));
    return reply;
  };
  onTestFinished(() => {
    receiver.answer = () => 200;
  });
  const batch = { template: "letter", output: "pdf", webhook: "erp", records: named("Ada", "Bob"), ...fields };
  const { id } = (await office.api("POST", "/api/batches", batch)).body;
  await ended(
    office,
    id,
    status === 200 ? {} : { state: "packed", failure: { message: expect.stringContaining("503") } },
  );
  const [ada, bob] = await rowsOf(office, id);
  const correct = ({ requestId }, name: string) =>
    office.act(
      "correct_request",
      { processType: "rendering_request", id: requestId },
      { options: { renderData: { name } } },
    );
  const replace = (number: number) => office.api("POST", `/api/batches/${id}/files`, { replaces: number });
  return { office, shop, id, ada, bob, correct, replace };
}

it.each([
  ["corrected", ({ correct, ada }) => correct(ada, "Eve"), "Dear Eve"],
  [
    "made again",
    ({ office, ada }) => office.act("regenerate", { processType: "document", id: ada.processId }),
    "Dear Ada",
  ],
])("holds back a waiting file with a letter that was %s, and delivers each letter once", async (_, change, text) => {
  const run = await printRun({}, 503);
  const { office, shop, id, replace } = run;
  await change(run);
  shop.status = 200;
  await office.pass(HOUR);
  await ended(office, id, {
    state: "packed",
    blocked: true,
    failureCategory: "render",
    failure: { message: expect.stringContaining("has been corrected or made again") },
    files: [{ outdatedDocuments: 1, canBeReplaced: true }],
  });
  await office.act("retry", { processType: "batch", id });
  expect(shop.taken).toEqual([]);

  const answers = await Promise.all([replace(1), replace(1)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  await ended(office, id, { hasNewDocuments: false, files: [{ replaced: true }, { outdatedDocuments: 0 }] });
  expect(await replace(1)).toMatchObject({ status: 409, body: { message: expect.stringContaining("no file 1") } });
  expect(shop.taken).toEqual([[text, "Dear Bob"]]);
});

it("replaces a waiting further file at once, and repeats no letter of the one that has gone out", async () => {
  const { office, shop, id, bob, correct, replace } = await printRun();
  shop.status = 503;
  await correct(bob, "Cy");
  await ended(office, id, { state: "packed", failure: { message: expect.stringContaining("503") } });
  await correct((await rowsOf(office, id))[1], "Dee");
  const files = [false, true].map((canBeReplaced) => ({ outdatedDocuments: 1, canBeReplaced }));
  await ended(office, id, { state: "packed", blocked: false, files });
  shop.status = 200;
  expect([(await replace(1)).status, (await replace(2)).status]).toEqual([409, 201]);
  await office.pass(HOUR);
  await ended(office, id);
  expect(await replace(1)).toMatchObject({ status: 409 });
  expect(shop.taken).toEqual([["Dear Ada", "Dear Bob"], ["Dear Dee"]]);
});

it("replaces a waiting file although it is the last that a batch may have", async () => {
  const { office, shop, id, ada, correct, replace } = await printRun();
  const repeat = () => office.api("POST", `/api/batches/${id}/files`, { all: true });
  for (let number = 2; number < batchLimits.files; number++) {
    await repeat();
    await ended(office, id);
  }
  shop.status = 503;
  await repeat();
  await ended(office, id, { state: "packed", retrying: true });
  await correct(ada, "Eve");
  shop.status = 200;
  expect(await replace(batchLimits.files)).toMatchObject({ status: 201 });
  await ended(office, id, { makesFiles: false });
  expect(shop.taken.at(-1)).toEqual(["Dear Eve", "Dear Bob"]);
  expect(await repeat()).toMatchObject({ status: 409, body: { message: expect.stringContaining("the most") } });
});

it("says that one destination has the outdated file, and tells a webhook which file is replaced", async () => {
  const [office, inbox] = [await newOffice(), sshd.newFolder()];
  await office.integrations.sftpServer("print", inbox.settings);
  sshd.breaks = () => true;
  const batch = { template: "letter", output: "pdf", webhook: "erp", sftpServer: "print", records: named("Ada") };
  const { id } = (await office.api("POST", "/api/batches", batch)).body;
  await ended(office, id, { state: "delivered", retrying: true });
  const [{ processId }] = await rowsOf(office, id);
  await office.act("regenerate", { processType: "document", id: processId });
  sshd.breaks = () => false;
  await office.pass(HOUR);
  const { failure } = await ended(office, id, { state: "delivered", blocked: true });
  expect(failure.message).toContain("has reached one destination already");
  await office.api("POST", `/api/batches/${id}/files`, { replaces: 1 });
  const { files } = await ended(office, id);
  expect(office.calls().map(({ replacedFiles }) => replacedFiles)).toEqual([[], [1]]);
  expect(inbox.names()).toEqual([files[1].fileName]);
  expect(await fileStates(office, { processId })).toEqual(["unknown", "delivered"]);
});

it("replaces no file while it is being delivered", async () => {
  const { office, shop, id, ada, correct, replace } = await printRun({}, 503);
  let answer: (status: number) => void;
  shop.status = new Promise((resolve) => {
    answer = resolve;
  });
  await office.pass(HOUR);
  await eventually(() => expect(office.calls()).toHaveLength(2));
  await correct(ada, "Eve");
  expect(await replace(1)).toMatchObject({ status: 409, body: { message: expect.stringContaining("under way") } });
  answer(200);
  await ended(office, id, { files: [{}, {}] });
  expect(shop.taken).toEqual([["Dear Ada", "Dear Bob"], ["Dear Eve"]]);
});

it("offers a downloaded file anew without its corrected letter, which a further file has", async () => {
  const { office, id, ada, correct, replace } = await printRun({ webhook: null });
  expect(await replace(1)).toMatchObject({ status: 409 });
  await correct(ada, "Eve");
  await ended(office, id, { files: [{ outdatedDocuments: 1, canBeReplaced: true }, { canBeReplaced: false }] });
  expect(await office.api("POST", `/api/batches/${id}/files`, { all: true, replaces: 1 })).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining("exclude each other") },
  });
  await replace(1);
  const { files } = await ended(office, id, { files: [{ replaced: true, canBeReplaced: false }, {}, {}] });
  expect([await pagesOf(office, files[1]), await pagesOf(office, files[2])]).toEqual([["Dear Eve"], ["Dear Bob"]]);
  expect(await fileStates(office, (await rowsOf(office, id))[1])).toEqual(["unknown", "ready"]);
});

it("offers an erased file anew although a further one has followed, and only once", async () => {
  const { office, shop, id } = await printRun({ externalIdField: "name", records: [...named("Ada", "Bob"), {}] });
  const [{ requestId }] = await rowsOf(office, id, "status=held");
  const options = { renderData: { name: "Cy" } };
  await office.act("correct_request", { processType: "rendering_request", id: requestId }, { options });
  await ended(office, id, { files: [{}, {}] });
  const session = await office.session();
  await session.post("/process-erasures", { externalId: "Ada" });
  const ask = async () => (await session.request("POST", `/batches/${id}/files`, { replaces: 1 })).status;
  expect(await ask()).toBe(200);
  await ended(office, id, { files: [{ erased: true, canBeReplaced: false }, {}, {}] });
  expect(await ask()).toBe(409);
  expect(shop.taken).toEqual([["Dear Ada", "Dear Bob"], ["Dear Cy"], ["Dear Bob"]]);
});

it("loses its file with an erased row, and can make one of the rest", async () => {
  const office = await newOffice();
  const batch = {
    template: "letter",
    format: "docx",
    output: "zip",
    externalIdField: "name",
    records: named("Ada", "Bob"),
  };
  const {
    body: { id },
  } = await office.api("POST", "/api/batches", batch);
  const { files } = await ended(office, id);
  await (await office.session()).request("POST", "/process-erasures", { externalId: "Ada" });
  expect(await office.api("GET", files[0].url)).toMatchObject({ status: 410 });
  await office.api("POST", `/api/batches/${id}/files`, { all: true });
  const after = await ended(office, id, { files: [{ erased: true }, { erased: false }] });
  expect(await textsInZip(office, after.files[1])).toEqual(["Dear Bob", expect.stringContaining("lacks row 1")]);
});

it("refuses an action that would send a row by a second way, or keep it out of its print file", async () => {
  const { office, ada } = await printRun();
  const request = { action: "correct_request", processType: "rendering_request", ids: [ada.requestId] };
  const document = { action: "reassign", processType: "document", ids: [ada.processId] };
  for (const [action, options, cause] of [
    [request, { webhookIdentifier: "erp" }, "would go out twice"],
    [request, { templateIdentifier: "letter-mail", mailServerIdentifier: "smtp" }, "would go out twice"],
    [document, { webhookIdentifier: "erp" }, "would go out twice"],
    [request, { format: "docx" }, "takes PDFs only"],
  ]) {
    await expect(office.propose({ ...action, options })).rejects.toThrow(cause);
  }
});

it("says that a row of a discarded batch would go nowhere, and lets it go out by itself", async () => {
  const { office, shop, id, bob } = await printRun({ records: [...named("Ada"), {}] }, 503);
  const session = await office.session();
  const inNoFile = async (action: object) => {
    const { pendingChangeId } = await office.propose(action);
    return (await session.get(`/proposals/${pendingChangeId}`)).review.inNoFile;
  };
  const release = { action: "release", processType: "document", ids: [bob.processId] };
  const unwarned = await office.propose(release);
  expect(await inNoFile(release)).toBe(0);
  await office.act("discard", { processType: "batch", id }, { reason: "The shop has closed" });
  expect((await office.completed(await office.approve(unwarned))).items).toMatchObject([
    { status: "skipped", message: expect.stringContaining("would go nowhere") },
  ]);
  expect(await inNoFile(release)).toBe(1);

  shop.status = 200;
  const options = { renderData: { name: "Bob" }, webhookIdentifier: "erp" };
  const correction = { action: "correct_request", processType: "rendering_request", ids: [bob.requestId] };
  expect(await inNoFile({ ...correction, options: { renderData: options.renderData } })).toBe(1);
  expect(await inNoFile({ ...correction, options })).toBe(0);
  await office.act("correct_request", { processType: "rendering_request", id: bob.requestId }, { options });
  expect(shop.taken).toEqual([["Dear Bob"]]);
});

it("discards only the file that waits, and keeps the one that has gone out", async () => {
  const { office, shop, id, bob, correct } = await printRun();
  shop.status = 503;
  await correct(bob, "Cy");
  await ended(office, id, { state: "packed", retrying: true, makesFiles: true });
  await office.act("discard", { processType: "batch", id }, { reason: "The shop has closed" });
  const { files } = await ended(office, id, {
    state: "discarded",
    makesFiles: false,
    files: [{ discarded: false }, { discarded: true }],
  });
  expect(await pagesOf(office, files[0])).toEqual(["Dear Ada", "Dear Bob"]);
  expect(await office.api("GET", files[1].url)).toMatchObject({ status: 409 });
});

it("holds back a waiting file whose only letter is erased, until it is made anew", async () => {
  const { office, shop, id, replace } = await printRun({ externalIdField: "name", records: named("Ada") }, 503);
  await (await office.session()).post("/process-erasures", { externalId: "Ada" });
  shop.status = 200;
  await office.pass(HOUR);
  const failure = { message: expect.stringContaining("was erased") };
  await ended(office, id, { state: "packed", failureCategory: "render", failure, files: [{ canBeReplaced: true }] });
  await replace(1);
  await ended(office, id, { files: [{ replaced: true }] });
  expect(shop.taken).toEqual([]);
});

it("keeps a batch beyond its retention period for as long as a row is held", async () => {
  const { office, shop, id, bob } = await printRun({ records: [...named("Ada"), {}] });
  await office.pass(91 * DAY);
  await ended(office, id, { anonymized: false, files: [{ erased: true, canBeReplaced: false }] });
  await office.signInAgain();
  await office.act("release", { processType: "document", id: bob.processId });
  await ended(office, id, { files: [{}, { rows: 1, lacks: null }] });
  expect(shop.taken).toEqual([["Dear Ada"], ["Dear"]]);
  await office.pass(91 * DAY);
  await ended(office, id, { anonymized: true, progress: { waiting: 0, dropped: 2 } });
});

it("keeps the letters of a file that waits beyond their retention period, and erases them once it has gone out", async () => {
  const { office, shop, id, ada } = await printRun({}, 503);
  await office.pass(91 * DAY);
  await ended(office, id, { state: "packed", blocked: true, progress: { done: 2 }, files: [{ erased: false }] });
  shop.status = 200;
  await office.signInAgain();
  await office.act("retry", { processType: "batch", id });
  await ended(office, id);
  expect(shop.taken).toEqual([["Dear Ada", "Dear Bob"]]);
  await office.pass(DAY);
  expect(await office.api("GET", `/api/rendering-requests/${ada.requestId}`)).toMatchObject({
    body: { anonymized: true },
  });
});

it("keeps a corrected letter that waits for another row, and counts its retention from its file", async () => {
  const { office, shop, id, bob, correct } = await printRun({ records: [...named("Ada"), {}, {}] });
  await correct(bob, "Bob");
  await ended(office, id, { hasNewDocuments: true });
  await office.pass(91 * DAY);
  await office.signInAgain();
  await correct((await rowsOf(office, id, "status=held"))[0], "Cy");
  await ended(office, id, { files: [{ erased: true }, { lacks: null }] });
  expect(shop.taken).toEqual([["Dear Ada"], ["Dear Bob", "Dear Cy"]]);
  await office.pass(89 * DAY);
  await ended(office, id, { files: [{}, { erased: false }] });
});

it("says of a letter whether its file has gone out", async () => {
  const { office, shop, id, ada, correct, replace } = await printRun({}, 503);
  const diagnose = () =>
    office.assistant.call("get_process_diagnostics", { processType: "document", id: ada.processId });
  expect(await diagnose()).toMatchObject({
    state: "done",
    batch: { batchId: id, row: 1, files: [{ fileName: `letter-${id}.pdf`, state: "waiting", isOutdated: false }] },
    related: [{ id: ada.requestId }, { id, state: "packed" }],
  });
  shop.status = 200;
  await office.act("retry", { processType: "batch", id });
  expect(await fileStates(office, ada)).toEqual(["delivered"]);

  shop.status = 503;
  await office.api("POST", `/api/batches/${id}/files`, { all: true });
  await ended(office, id, { state: "packed", retrying: true });
  await correct(ada, "Eve");
  expect((await diagnose()).batch.files).toMatchObject(
    ["delivered", "waiting"].map((state) => ({ state, isOutdated: true })),
  );
  const [eve] = await rowsOf(office, id);
  expect(await fileStates(office, eve)).toEqual([]);
  shop.status = 200;
  await replace(2);
  await ended(office, id);
  expect([await fileStates(office, ada), await fileStates(office, eve)]).toEqual([
    ["delivered", "withdrawn"],
    ["delivered"],
  ]);
});

it("still says that a file may have arrived when a retry finds it outdated", async () => {
  const { office, id, ada, correct } = await printRun({}, 503);
  receiver.answer = () => "drop";
  await office.act("retry", { processType: "batch", id });
  await ended(office, id, { state: "packed", failure: { outcomeUnknown: true } });
  await correct(ada, "Eve");
  await office.act("retry", { processType: "batch", id });
  const failure = { outcomeUnknown: true, message: expect.stringMatching(/held back.*may have delivered it/) };
  await ended(office, id, { state: "packed", failure });
  await office.act("discard", { processType: "batch", id }, { reason: "The shop has it" });
  expect(await fileStates(office, ada)).toEqual(["unknown"]);
});
