import { webAddress } from "../../../contracts/app/integrations.ts";
import { integrationLimits } from "../../../contracts/limits.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { redacted } from "../../../kernel/redaction.ts";
import { openAuthorization } from "../secrets.ts";
import type { StepOf } from "./records.ts";
import { evaluateForStep, fillTags, resultOf, StepFailed, type StepRun } from "./step-run.ts";

/** Only `rest` may hold tags, and it starts with a character that ends the host: so no data can choose the host. */
export function splitAddress(url: string): { origin: string; rest: string } | undefined {
  const [, origin, rest = ""] = /^(https?:\/\/[^/\\?#<>]+)([/?].*)?$/i.exec(url) ?? [];
  return origin && webAddress.safeParse(origin).success ? { origin: new URL(origin).origin, rest } : undefined;
}

/** Percent-encoding does not keep these from climbing the path (URL Standard §4.1). */
const dotSegment = /^[^?]*\/(\.|%2e){1,2}(\/|\?|$)/i;

const asHeaderValue = (text: string): string =>
  Buffer.from(text)
    .toString()
    .replace(/\p{Cc}+/gu, " ")
    .replace(/[^ -~]+/g, encodeURIComponent);

export async function runHttpStep(run: StepRun, step: StepOf<"http">): Promise<unknown> {
  const { services, owner, timeoutMs, trace } = run;
  const address = splitAddress(step.url);
  if (!address) throw new StepFailed("setup", say("noFixedHost"));
  const [rest = "", ...values] = await fillTags(run, [
    { kind: "url", name: say("theAddress"), content: address.rest },
    ...step.headers.map(({ name, value }) => ({
      kind: "text" as const,
      name: say("theHeader", { name }),
      content: value,
    })),
  ]);
  if (dotSegment.test(rest)) throw new StepFailed("input", say("dotSegment", { rest }));
  const url = `${address.origin}/${rest.replace(/^\//, "")}`;
  const body = step.body.trim() ? await evaluateForStep(run, { name: say("theBody"), content: step.body }) : undefined;
  const headers = {
    accept: "application/json",
    ...(body !== undefined && { "content-type": "application/json" }),
    ...Object.fromEntries(
      step.headers.map(({ name }, index) => [name.toLowerCase(), asHeaderValue(values[index] ?? "")]),
    ),
  };
  const credentials = await openAuthorization(services, owner.tenantId, step.authorization);
  trace.secrets = credentials.secrets;
  trace.request = [
    `${step.method} ${url}`,
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    ...Object.keys(credentials.headers).map((name) => `${name}: ${redacted}`),
    ...(body === undefined ? [] : ["", body]),
  ].join("\n");

  const response = await services.outbound.send({
    url,
    method: step.method,
    headers: { ...headers, ...credentials.headers },
    body: body === undefined ? undefined : Buffer.from(body),
    timeoutMs,
    maxResponseBytes: integrationLimits.answerBytes,
  });
  const { status } = response;
  const text = new TextDecoder().decode(response.body);
  trace.response = `HTTP ${status}\n\n${text}`.trim();
  if (status >= 300)
    throw new StepFailed("status", sentences(say("httpAnswer", { status }), status < 400 && say("noRedirects")));
  return resultOf(run, text);
}
