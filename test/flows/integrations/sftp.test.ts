import { randomBytes } from "node:crypto";
import { chmodSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import ssh2 from "ssh2";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { createSftp } from "../../../shared/adapters/sftp/index.ts";
import { HOUR, MiB, SECOND } from "../../../shared/contracts/units.ts";
import { loopbackAllowed, startMailbox, startReceiver, startSftpServer } from "../../support/peers/index.ts";
import { byMail, eventually, newProducer, type Producer } from "../../support/production.ts";
import { useServer } from "../../support/server.ts";

const [sshd, receiver, mailbox] = await Promise.all([startSftpServer(), startReceiver(), startMailbox()]);
const server = useServer({ settings: loopbackAllowed });

let inbox: ReturnType<typeof sshd.newFolder>;
beforeEach(() => {
  inbox = sshd.newFolder();
  sshd.breaks = () => false;
});

describe("one attempt", () => {
  const account = (changes = {}) => ({
    ...inbox.settings,
    hostKey: sshd.hostKeys.ed25519.listing.split(" ")[1],
    password: "",
    ...changes,
  });
  const upload = (deliveryId: string, bytes: Uint8Array, { fileName = "a.pdf", isAllowed = true, ...changes } = {}) =>
    createSftp(() => isAllowed).upload(account(changes), { deliveryId, file: { fileName, bytes } }, 20 * SECOND);
  const text = Buffer.from("Dear Ada");

  it("shows a file under its name only once it is whole, and writes over what a broken attempt has left", async () => {
    const bytes = randomBytes(5 * MiB + 1);
    sshd.breaks = () => inbox.names().some((name) => inbox.read(name).length > 0);
    expect(await upload("d1", bytes)).toMatchObject({ state: "retry" });
    expect(inbox.names()).toEqual([".d1.part"]);
    sshd.breaks = () => false;
    expect(await upload("d1", bytes)).toMatchObject({ state: "delivered" });
    expect([inbox.names(), inbox.read("a.pdf").equals(bytes)]).toEqual([["a.pdf"], true]);
  });

  it("replaces no file, also of deliveries at the same moment, and does not repeat one that bears its id", async () => {
    const ids = ["d1", "d2", "d3", "d4"];
    await Promise.all(ids.map((id) => upload(id, Buffer.from(id))));
    expect(
      inbox
        .names()
        .map((name) => String(inbox.read(name)))
        .sort(),
    ).toEqual(ids);
    expect((await upload("d5", text)).message).toMatch(/a-d5.pdf, since a.pdf exists/);
    expect((await upload("d5", text)).message).toMatch(/^An earlier attempt/);
    expect(await upload("d5", Buffer.from("Other"))).toMatchObject({ state: "refused", cause: "content" });
    expect([inbox.names().length, inbox.read("a-d5.pdf")]).toEqual([5, text]);
  });

  it("keeps a name in any script within what a file system takes", async () => {
    await upload("d1", text, { fileName: `${"請求書".repeat(40)}.pdf` });
    expect(inbox.names()).toEqual([`${"請求書".repeat(22)}.pdf`]);
  });

  it("takes a folder from ~ as one from where the account starts", async () => {
    await upload("d1", text, { folder: `~/${basename(inbox.folder)}/` });
    expect(inbox.names()).toEqual(["a.pdf"]);
  });

  it("signs in to no server but the pinned one, whichever of its keys that is, and to no private address", async () => {
    const before = sshd.signIns();
    const refusal = { state: "refused" };
    const message = expect.stringContaining(account().hostKey);
    for (const hostKey of ["", sshd.keys.plain.listing.split(" ")[1]])
      expect(await upload("d1", text, { hostKey })).toMatchObject({ ...refusal, message });
    expect(await upload("d1", text, { isAllowed: false })).toMatchObject({
      ...refusal,
      message: expect.stringContaining("private address"),
    });
    expect([sshd.signIns(), inbox.names()]).toEqual([before, []]);
    const hostKey = sshd.hostKeys.rsa.listing.split(" ")[1];
    expect(await upload("d1", text, { hostKey })).toMatchObject({ state: "delivered" });
  });

  it("names a wrong key, a missing folder and one that it may not write to", async () => {
    chmodSync(inbox.folder, 0o555);
    for (const [changes, cause] of [
      [{ privateKey: sshd.hostKeys.ed25519.privateKey }, "refused the sign-in"],
      [{ folder: "/no/such" }, "/no/such: No such file"],
      [{}, "Permission denied"],
    ])
      expect(await upload("d1", text, changes)).toMatchObject({
        state: "refused",
        message: expect.stringContaining(cause),
      });
  });

  it.runIf(sshd.password)("signs in with a password", async () => {
    expect(await upload("d1", text, { privateKey: "", password: "wrong" })).toMatchObject({ state: "refused" });
    expect(await upload("d1", text, { privateKey: "", password: sshd.password })).toMatchObject({ state: "delivered" });
  });

  // OpenSSH prompts only through PAM, which needs root and the machine's own accounts.
  it("gives a password to a server that prompts for it", async () => {
    const method = "keyboard-interactive";
    const given = [];
    const stub = new ssh2.Server({ hostKeys: [sshd.hostKeys.ed25519.privateKey] }, (client) =>
      client
        .on("error", () => {})
        .on("authentication", async (attempt) => {
          if (attempt.method === method)
            given.push((await new Promise((answer) => attempt.prompt("Password:", answer)))[0]);
          attempt.reject([method]);
        }),
    );
    await new Promise((resolve) => stub.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void stub.close());
    const outcome = await upload("d1", text, { port: stub.address().port, privateKey: "", password: "pässword" });
    expect([given, outcome.message]).toEqual([["pässword"], expect.stringContaining("refused the sign-in")]);
  });
});

describe("a request with an SFTP server", () => {
  let producer: Producer;
  beforeEach(async () => {
    producer = await newProducer(server, { receiver, mailbox });
    await producer.integrations.sftpServer("print", inbox.settings);
  });
  const bySftp = { webhook: null, sftpServer: "print" };
  const archived = async () => (await producer.assistant.readJson("read_archive", {})).items;

  it("uploads the very file that its webhook gets, and never for a reprocessed mail", async () => {
    mailbox.answerRecipient = () => 550;
    const { document, email } = await producer.produce({ ...byMail, sftpServer: "print" });
    mailbox.answerRecipient = () => 250;
    const [{ document: posted }] = producer.calls();
    expect([document.state, inbox.read(posted.fileName).toString("base64")]).toEqual(["done", posted.dataBase64]);
    await producer.settled((await producer.act("reprocess", email)).newRequestId);
    expect(inbox.names()).toEqual([posted.fileName]);
    const unknown = await producer.api("POST", "/api/renderings", { template: "letter", data: {}, sftpServer: "x" });
    expect(unknown).toMatchObject({ status: 404, body: { message: "sftpServer: there is no SFTP server x." } });
    expect(await (await fetch(`${server.url}/api/openapi.json`)).text()).toContain('"sftpServer"');
  });

  it("waits out an outage, which shows on the dashboard, and calls its webhook once", async () => {
    sshd.breaks = () => true;
    const made = [];
    for (const _ of [1, 2, 3, 4]) made.push(await producer.produce({ sftpServer: "print" }));
    expect(made[3].document).toMatchObject({ retrying: true, failure: { failureCategory: "sftp" } });
    expect((await (await producer.session()).get("/processes/dashboard")).waiting[0]).toMatchObject({
      kind: "destination_down",
      what: { en: "SFTP server print" },
      path: "/integration/sftp-servers",
    });
    sshd.breaks = () => false;
    await producer.pass(HOUR);
    await eventually(async () => expect(await archived()).toHaveLength(4));
    expect([inbox.names().length, producer.calls().length]).toEqual([4, 4]);
  });

  it("tries no further sign-in after a refused one, until the settings are corrected", async () => {
    await producer.integrations.sftpServer("locked", { ...inbox.settings, privateKey: sshd.hostKeys.rsa.privateKey });
    const produce = async () => (await producer.produce({ ...bySftp, sftpServer: "locked" })).document;
    const [first, second] = [await produce(), await produce()];
    expect([first, second]).toMatchObject([
      { blocked: true, failure: { message: expect.stringContaining("refused the sign-in") } },
      { blocked: true, failure: { message: expect.stringContaining("could not be signed in to") } },
    ]);
    const session = await producer.session();
    const [locked] = (await session.get("/integrations/sftp-servers")).items;
    await session.ok("PUT", "/integrations/sftp-servers", { ...locked, privateKey: inbox.settings.privateKey });
    expect([(await produce()).state, (await producer.act("retry", second)).status]).toEqual(["done", "successful"]);
  });

  it("is never uploaded again on its own once its renaming went unconfirmed", async () => {
    sshd.breaks = () => inbox.names().some((name) => name.endsWith(".docx"));
    const { document } = await producer.produce(bySftp);
    expect(document).toMatchObject({ blocked: true, failure: { failureCategory: "sftp", outcomeUnknown: true } });
    sshd.breaks = () => false;
    await producer.pass(HOUR);
    expect([await producer.underWay(), inbox.names().length]).toEqual([[], 1]);
  });

  it("takes a corrected template while nothing has gone out, and can be reassigned", async () => {
    await producer.integrations.sftpServer("lost", { ...inbox.settings, folder: "/no/such" });
    const { document } = await producer.produce({ ...bySftp, sftpServer: "lost", format: "txt" });
    await producer.template("letter", "Hello <<name>>");
    await producer.act("retry", document, { resolutionMode: "retry" });
    const name = `letter-${document.id}.txt`;
    writeFileSync(join(inbox.folder, name), "Theirs");
    const { status } = await producer.act("reassign", document, { options: { sftpServerIdentifier: "print" } });
    const texts = inbox.names().map((one) => String(inbox.read(one)));
    expect([status, ...texts]).toEqual(["successful", expect.stringContaining("Hello Ada"), "Theirs"]);
  });

  it("is archived when it is discarded after its webhook has had it", async () => {
    sshd.breaks = () => true;
    const { document } = await producer.produce({ sftpServer: "print" });
    expect(await producer.act("discard", document, { reason: "Printed here" })).toMatchObject({ status: "successful" });
    expect(await archived()).toMatchObject([{ processId: document.id }]);
  });

  it("gets a batch's print file and not its letters, or with single deliveries each letter", async () => {
    await producer.template("letter", "Dear <<name>>", { engine: "auto", fileName: "<<name>>" });
    async function run(output: string) {
      const batch = { template: "letter", sftpServer: "print", output, records: [{ name: "Ada" }, { name: "Bob" }] };
      const { id } = (await producer.api("POST", "/api/batches", batch)).body;
      return eventually(async () => {
        const { body } = await producer.api("GET", `/api/batches/${id}`);
        expect(body).toMatchObject({ state: "done", progress: { done: 2 } });
        return body.files;
      });
    }
    const [{ fileName, url }] = await run("pdf");
    expect([inbox.names(), inbox.read(fileName)]).toEqual([[fileName], (await producer.api("GET", url)).bytes]);
    await run("single");
    expect(inbox.names().sort()).toEqual(["Ada.pdf", "Bob.pdf", fileName]);
  });

  it("has a host key in any usual form, and secrets that are never shown or sent to another host", async () => {
    const session = await producer.session();
    const listed = async () => (await session.get("/integrations/sftp-servers")).items[0];
    const save = async (changes: object) =>
      session.request("PUT", "/integrations/sftp-servers", { ...(await listed()), ...changes });
    const { listing, publicKey } = sshd.hostKeys.rsa;
    const hostKey = listing.split(" ")[1];
    for (const typed of [
      listing,
      publicKey,
      `[print.example]:22 ${publicKey}`,
      `${hostKey}=`,
      hostKey.slice(7),
      `RSA key fingerprint is ${hostKey}.`,
      `ssh-rsa 3072 ${hostKey.slice(7)}`,
      `---- BEGIN SSH2 PUBLIC KEY ---- ${publicKey.split(" ")[1].replace(/.{70}/g, "$& ")} ---- END SSH2 PUBLIC KEY ----`,
    ]) {
      await save({ hostKey: "" });
      await save({ hostKey: typed });
      expect(await listed()).toMatchObject({ hostKey, privateKey: "", password: "" });
    }
    for (const [changes, cause] of [
      [{ hostKey: "MD5:16:27:ac:a5:76:28:2d:36:63:1b:56:4d:eb:df:a6:48" }, "hostKey: Must be"],
      [{ privateKey: sshd.keys.plain.publicKey }, "This is a public key"],
      [{ privateKey: sshd.keys.locked.privateKey }, "needs a passphrase"],
      [{ privateKey: sshd.keys.locked.privateKey, password: "close sesame" }, "needs a passphrase"],
      [{ privateKey: "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none" }, "PuTTYgen converts it"],
      [{ host: "other.example" }, "privateKey: Required"],
    ])
      expect(await save(changes)).toMatchObject({ status: 400, body: { message: expect.stringContaining(cause) } });
    expect(await session.post("/integrations/sftp-servers/print/test", {})).toMatchObject({ state: "delivered" });
    expect(inbox.names()).toEqual([]);
  });
});
