import { expect, vi } from "vitest";
import { docxType } from "../../shared/contracts/files.ts";
import { processTypes } from "../../shared/contracts/processes.ts";
import { saveVersion, typeNamed } from "../../shared/features/configuration/index.ts";
import { findProcesses, isUnderWay, stretchesOf } from "../../shared/features/processes/index.ts";
import { readPageText } from "../../shared/pdf/index.ts";
import { buildDocx, paragraph, paragraphTexts } from "./docx.ts";
import { integrationsOf, type startMailbox, type startReceiver } from "./peers/index.ts";
import { newTenant } from "./people.ts";
import { sized } from "./run-size.ts";
import type { TestServer } from "./server.ts";

export const eventually = <Result>(check: () => Result | Promise<Result>, timeout = sized(90_000, 900_000)) =>
  vi.waitFor(check, { timeout, interval: sized(25, 250) });

/** Calls the renderings API as a business system does. A body that is text is sent as it is. */
export function apiOf(url: string, key: string) {
  return async function request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(new URL(path, url), {
      method,
      headers: { "X-AUTH-TOKEN": key, "Content-Type": "application/json", ...headers },
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, headers: response.headers, bytes, body: isJson && JSON.parse(bytes.toString()) };
  };
}

/** The words of a delivered PDF's first page, or of a delivered DOCX. */
export async function textOf({ document }: { document: { mimeType: string; dataBase64: string } }) {
  const bytes = Buffer.from(document.dataBase64, "base64");
  return document.mimeType === docxType ? paragraphTexts(bytes).join("\n") : readPageText(bytes, 1);
}

interface Peers {
  receiver: Awaited<ReturnType<typeof startReceiver>>;
  mailbox?: Awaited<ReturnType<typeof startMailbox>>;
}

/**
 * A new tenant that is ready to produce: the webhook `erp`, the mail server `smtp`, the template `letter` ("Dear
 * <<name>>") and the e-mail template `letter-mail`, which attaches it. Requests are for DOCX unless they say otherwise.
 */
export async function newProducer(server: TestServer, { receiver, mailbox }: Peers) {
  const admin = await newTenant(server);
  const { tenantId } = admin;
  const integrations = await integrationsOf(admin);
  const key = await integrations.apiKey();
  const api = apiOf(server.url, key);
  await integrations.webhook("erp", { url: `${receiver.url}/${tenantId}`, subTenantDefault: true });
  if (mailbox) await integrations.mailServer("smtp", { ...mailbox.settings, from: `${tenantId}@example.com` });

  async function configure(type: string, identifier: string, fields: object, more: object = {}) {
    // A process takes the configuration of its request's moment, so a change must not fall on that moment.
    server.clock.advance(1);
    const input = { identifier, subTenantDefault: true, fields: { ...fields }, ...more };
    return saveVersion(await admin.call(), typeNamed(type), input);
  }
  function template(identifier: string, text: string, fields: object = {}, more: object = {}) {
    const file = { fileName: "letter.docx", mimeType: docxType, bytes: buildDocx(paragraph(text)) };
    return configure("templates", identifier, { syntax: "angle", ...fields }, { files: { file }, ...more });
  }
  await template("letter", "Dear <<name>>");
  const mail = { to: "<<email>>", subject: "For <<name>>", body: "<p>Hello <<name>></p>", templates: ["letter"] };
  await configure("email_templates", "letter-mail", mail);

  async function post(fields: object = {}): Promise<number> {
    const request = { template: "letter", data: { name: "Ada" }, format: "docx", webhook: "erp", ...fields };
    const { status, body } = await api("POST", "/api/renderings", request);
    expect(status, JSON.stringify(body)).toBe(201);
    return body.id;
  }

  const canGoOn = (process) =>
    isUnderWay(process) && (process.notBefore ?? 0) <= server.clock.now() && !(process.line && process.failure);

  /** Waits until none of a request's processes can go on without the clock or a person. Gives them by type. */
  async function settled(id: number) {
    await eventually(async () => {
      const [request] = await findProcesses(server.services.store, tenantId, [id]);
      // Read twice, since one process can set going another that was read just before.
      for (const _ of [1, 2]) {
        const all = [request, ...(await findProcesses(server.services.store, tenantId, request.childIds))];
        expect(all.filter(canGoOn)).toEqual([]);
      }
    });
    const { body: request } = await api("GET", `/api/rendering-requests/${id}`);
    return { request, ...Object.fromEntries(request.processes.map((process) => [process.processType, process])) };
  }

  /** All of the tenant's processes that could go on now, without the clock or a person. */
  async function underWay() {
    const reach = { tenantId, subTenant: null, subTenants: true };
    const found = [];
    for (const processType of processTypes) {
      for await (const { load } of stretchesOf(server.services, { reach, processType, filters: {} }, 100))
        found.push(...(await load()).filter(canGoOn).map(({ id }) => id));
    }
    return found;
  }

  let assistant = await admin.connect();
  let signedIn: ReturnType<typeof admin.signIn> | undefined;
  const session = () => {
    signedIn ??= admin.signIn();
    return signedIn;
  };
  const propose = (input: object) => assistant.call("propose_process_action", { summary: "As agreed", ...input });

  async function approve({ pendingChangeId }: { pendingChangeId: string }): Promise<string> {
    const { status, body } = await (await session()).approve(pendingChangeId);
    expect(status, JSON.stringify(body)).toBe(200);
    return body.result.entityId;
  }

  const completed = (jobId: string) =>
    eventually(async () => {
      const job = await assistant.call("get_process_job", { jobId });
      expect(job.status).toBe("completed");
      return job;
    });

  return {
    admin,
    tenantId,
    integrations,
    key,
    api,
    configure,
    template,
    post,
    settled,
    assistant,
    session,
    propose,
    approve,
    completed,
    underWay,
    produce: async (fields?: object) => settled(await post(fields)),
    /** Proposes an action on one process, approves it, and gives the job's item once it has ended. */
    async act(action: string, { processType, id }: { processType: string; id: number }, input: object = {}) {
      const job = await completed(await approve(await propose({ processType, action, ids: [id], ...input })));
      return { jobId: job.jobId, ...job.items[0] };
    },
    /** The bodies of this tenant's webhook calls, also of those that were refused. */
    calls: () => receiver.requests.filter(({ path }) => path === `/${tenantId}`).map(({ json }) => json),
    mails: () => mailbox?.mails.filter(({ from }) => from?.address === `${tenantId}@example.com`) ?? [],
    content: ({ processType, id }: { processType: string; id: number }, section: string) =>
      assistant.readJson("get_process_content", { processType, id, section }),
    /** For actions after the clock has moved past the end of the connection and the session. */
    async signInAgain() {
      [assistant, signedIn] = [await admin.connect(), undefined];
    },
    /** Moves the clock on and sweeps. */
    async pass(ms: number) {
      server.clock.advance(ms);
      expect(await server.sweep()).toMatchObject({ failed: 0 });
    },
  };
}

export type Producer = Awaited<ReturnType<typeof newProducer>>;

export const byMail = { template: "letter-mail", emailServer: "smtp", data: { name: "Ada", email: "ada@example.org" } };
