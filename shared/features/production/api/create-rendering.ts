import { parseAccept } from "hono/utils/accept";
import * as z from "zod";
import { errorStatus, ImprimaturError } from "../../../contracts/errors.ts";
import { jsonType, outputTypes } from "../../../contracts/files.ts";
import { callLimits, processLimits } from "../../../contracts/limits.ts";
import { SECOND } from "../../../contracts/units.ts";
import { jsonText } from "../../../kernel/json.ts";
import { waitUntil } from "../../../kernel/time.ts";
import {
  erased,
  failureOf,
  fileResponse,
  findProcesses,
  isRetrying,
  isWithdrawn,
  noSuchProcess,
  type Process,
  readProcessFile,
  withDesk,
} from "../../processes/index.ts";
import { listenTo } from "../engine/awaited.ts";
import { renderingInput } from "../order.ts";
import { submitRequest } from "../submit-request.ts";
import { type ApiCall, defineEndpoint, nothing } from "./endpoint.ts";
import { documentsPath, isDownloadable, requestOutput, viewRequest } from "./views.ts";

const failedOutput = requestOutput.extend({ code: z.string(), message: z.string(), nextStep: z.string() });

/** RFC 7240 §2 and §4.3: the first `wait` counts, and one that cannot be read is ignored. */
function secondsToWait(prefer = ""): number | undefined {
  const [, seconds] = /(?:^|,)\s*wait\s*=\s*"?(\d+)"?\s*(?:[;,]|$)/i.exec(prefer) ?? [];
  return seconds === undefined ? undefined : Math.min(Number(seconds), processLimits.waitSeconds);
}

const withoutParameters = (type: string): string => type.replace(/;.*/, "");

/** Only a client that names the type before JSON wants the file. Many send `*` or `text/plain` without being asked. */
function wantsFile(type: string, accept = ""): boolean {
  const named = parseAccept(accept.toLowerCase()).filter(({ q }) => q > 0);
  return named.find((one) => one.type === type || one.type === jsonType)?.type === type;
}

interface Progress {
  request: Process;
  made: Process[];
}

async function readProgress({ store, submitter }: ApiCall, id: number): Promise<Progress> {
  const [request] = await findProcesses(store, submitter.tenantId, [id]);
  if (!request) throw noSuchProcess(id, "request");
  return { request, made: request.step === null ? await findProcesses(store, request.tenantId, request.childIds) : [] };
}

/** The process at which the request has come to a halt that only a person can end. */
function findHalted({ request, made }: Progress): Process | undefined {
  return [request, ...made].find(
    (one) => one.blocked || one.anonymized || one.state === "rejected" || isWithdrawn(one),
  );
}

/** A mail with several documents has no one file to answer with. */
function findDocument({ made }: Progress): Process | undefined {
  const [document, ...others] = made.filter(({ type }) => type === "document");
  return document && others.length === 0 && isDownloadable(document) ? document : undefined;
}

function isAtRest(progress: Progress): boolean {
  const { request, made } = progress;
  return findHalted(progress) !== undefined || [request, ...made].every((one) => one.step === null || isRetrying(one));
}

function json(status: number, body: unknown): Response {
  return new Response(jsonText(body), { status, headers: { "Content-Type": jsonType } });
}

async function refuse(call: ApiCall, request: Process, halted: Process): Promise<Response> {
  if (halted.anonymized) throw erased(halted);
  const error = new ImprimaturError(
    "RENDER_FAILED",
    halted.failure?.message ?? `The ${halted.type} ${halted.id} was ${halted.state}.`,
    halted.blocked
      ? "The request is stored. Once an operator has released or retried it, a repeat with the same Idempotency-Key gives its document. After a correction, follow its successorId."
      : "Follow its successorId if it has one, or send a new request.",
  );
  const state = await viewRequest(call, request);
  return json(errorStatus[error.code], failedOutput.parse({ ...state, ...error.toJSON(), failure: failureOf(halted) }));
}

async function answerWith(call: ApiCall, progress: Progress, asFile: boolean): Promise<Response> {
  const { request } = progress;
  const [document, halted] = [findDocument(progress), findHalted(progress)];
  // Behind CloudFront a larger answer would be lost. The state names the file, which can be read in parts.
  const largest = call.settings.hostIsRewritten ? callLimits.bodyBytes : Infinity;
  if (asFile && document?.file && document.file.size <= largest && request.successorId === null) {
    const response = fileResponse(await readProcessFile(call, document), {});
    response.headers.set("Content-Location", `${documentsPath}/${document.id}`);
    return response;
  }
  if (asFile && halted) return refuse(call, request, halted);
  return json(201, requestOutput.parse(await viewRequest(call, request)));
}

export const createRendering = defineEndpoint({
  name: "createRendering",
  method: "post",
  path: "/api/renderings",
  status: 201,
  idempotent: true,
  summary: "Accepts a request. It answers once the request is stored, or with Prefer: wait once the work is done.",
  headers: {
    Prefer: `wait=N waits up to N seconds, at most ${processLimits.waitSeconds}. The 201 then has the request's state, and an Accept of the format's type gives the file. Every such answer has the request's id in the header Imprimatur-Request-Id.`,
  },
  parameters: nothing,
  body: renderingInput,
  output: requestOutput.partial().required({ id: true }),
  otherAnswers: {
    200: { description: "The document", content: Object.values(outputTypes).map(withoutParameters) },
    422: { description: "The document was asked for, and the request is held or has failed", content: failedOutput },
  },
  async run({ body }, given) {
    const seconds = secondsToWait(given.header("Prefer"));
    if (seconds === undefined) return { id: (await submitRequest(given, given.submitter, body)).id };

    // A document that a head start has made is found on the desk.
    const call = withDesk(given);
    const waiting = { until: call.clock.now() + seconds * SECOND, converter: call.nearConverter };
    const deadline = performance.now() + seconds * SECOND;
    const { id, saved } = await submitRequest(call, call.submitter, body, waiting);
    const asFile = wantsFile(withoutParameters(outputTypes[body.format ?? "pdf"]), call.header("Accept"));
    const isSettled = (read: Progress): boolean =>
      (asFile && findDocument(read) !== undefined) || isAtRest(read) || call.isStopping();
    const [request, ...made] = saved;
    const progress =
      request && isSettled({ request, made })
        ? { request, made }
        : await waitUntil(
            () => readProgress(call, id),
            isSettled,
            deadline - performance.now(),
            (nudge) => listenTo(id, nudge),
          );
    const response = await answerWith(call, progress, asFile);
    response.headers.set("Preference-Applied", `wait=${seconds}`);
    response.headers.set("Imprimatur-Request-Id", String(id));
    return response;
  },
});
