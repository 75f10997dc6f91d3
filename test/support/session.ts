import { expect } from "vitest";

/** Calls the app API as the web app does: with the cookie, and its own origin. */
export function sessionOf(url: string, cookie: string) {
  async function request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(`${url}/api/app${path}`, {
      method,
      headers: { Cookie: cookie, Origin: url, "Content-Type": "application/json", ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const answer = isJson ? await response.json() : Buffer.from(await response.arrayBuffer());
    // That is how a message reads which was put into a template literal.
    if (isJson) expect(JSON.stringify(answer), path).not.toContain("[object Object]");
    return { status: response.status, headers: response.headers, body: answer };
  }
  /** Gives the body of an answer that must be a success. */
  async function ok(method: string, path: string, body?: unknown) {
    const answer = await request(method, path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }
  return {
    cookie,
    request,
    ok,
    get: (path: string) => ok("GET", path),
    post: (path: string, body: unknown = {}) => ok("POST", path, body),
    /** What a reviewer who has seen every page would send. */
    async confirmationFor(proposalId: string) {
      const { comparisonFingerprint, review } = await ok("GET", `/proposals/${proposalId}`);
      if (!comparisonFingerprint) return {};
      return { comparisonFingerprint, confirmedCaseIds: review.cases.map(({ caseId }) => caseId) };
    },
    async approve(proposalId: string) {
      return request("POST", `/proposals/${proposalId}/approve`, await this.confirmationFor(proposalId));
    },
    /** The delegated session in which this admin acts as a user. */
    async actAs(userId: string) {
      return sessionOf(url, cookieOf((await request("POST", "/delegation", { userId })).headers));
    },
  };
}

export type Session = ReturnType<typeof sessionOf>;

const cookieOf = (headers: Headers) => headers.getSetCookie()[0]?.split(";")[0] ?? "";

export async function signInByApi(url: string, credentials: { email: string; password: string }) {
  const { status, headers } = await sessionOf(url, "").request("POST", "/session", credentials);
  expect(status).toBe(200);
  return sessionOf(url, cookieOf(headers));
}
