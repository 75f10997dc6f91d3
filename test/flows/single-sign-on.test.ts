import { expect, test } from "vitest";
import { accessLimits } from "../../shared/contracts/limits.ts";
import { authenticateToken, fromCommandLine } from "../../shared/features/access/index.ts";
import { startIdentityProvider } from "../support/peers/identity-provider.ts";
import { loopbackAllowed } from "../support/peers/index.ts";
import { newColleague, newTenant, password } from "../support/people.ts";
import { startServer, useServer } from "../support/server.ts";
import { sessionOf } from "../support/session.ts";

const provider = await startIdentityProvider();
const server = useServer({ settings: loopbackAllowed });
const browserAfter = ({ headers }) => sessionOf(server.url, headers.getSetCookie()[0]?.split(";")[0] ?? "");
const anonymous = () => sessionOf(server.url, "");
const verified = ({ email }, sub = email) => ({ sub, email, email_verified: true });

async function setUp(fields = {}) {
  const admin = await newTenant(server);
  const session = await admin.signIn();
  const save = (rule, changes = {}, by = session) =>
    by.request("PUT", "/sign-in-settings", { rule, provider: { ...provider.settings, ...fields, ...changes } });
  expect((await save("password")).body).toMatchObject({ provider: { clientSecret: "" } });
  const start = () => anonymous().request("POST", "/single-sign-on", { tenantId: admin.tenantId });

  async function signIn(claims, starting = start()) {
    const started = await starting;
    provider.signsIn = claims;
    const { search } = await provider.visit(started.body.redirectTo);
    const finished = await browserAfter(started).request("POST", "/single-sign-on/finish", { query: search });
    return { ...finished, session: browserAfter(finished) };
  }
  return { admin, session, save, start, signIn };
}

test("a verified address links an account once; from then on only issuer and subject count", async () => {
  const { admin, session, signIn } = await setUp();
  const user = await newColleague(server, admin, ["operator"]);
  expect((await signIn({ sub: "ada", email: user.email })).body.message).toContain("no verified e-mail address");
  const first = await signIn({ sub: "ada", email: user.email.toUpperCase(), xms_edov: true });
  expect((await first.session.get("/session")).user).toMatchObject({ id: user.userId, roles: ["operator"] });
  expect((await signIn(verified(admin, "ada"))).body.user.id).toBe(user.userId);
  expect((await signIn(verified(user, "successor"))).body.message).toContain("linked to another account");

  await session.ok("DELETE", `/users/${user.userId}/identity`, {});
  expect((await first.session.request("GET", "/session")).status).toBe(401);
  expect((await signIn(verified(user, "successor"))).body.user.id).toBe(user.userId);
  expect((await signIn({ sub: "ada" })).status).toBe(403);
  await user.change({ active: false });
  expect((await signIn({ sub: "successor" })).body.message).toContain("deactivated");
});

test("a provider admits nobody to another tenant, and makes no account unasked", async () => {
  const { signIn } = await setUp({ groupRoles: [{ group: "staff", role: "viewer" }] });
  for (const person of [await newTenant(server), { email: "nobody@example.com" }]) {
    expect((await signIn({ ...verified(person), groups: ["staff"] })).body.message).toContain("has no account");
  }
});

test("groups set the roles at each sign-in and can make an account, but never take the last admin's role", async () => {
  const groupRoles = [
    { group: "staff", role: "viewer" },
    { group: "billing", role: "operator" },
  ];
  const { admin, signIn } = await setUp({ groupRoles, createsUsers: true });
  const newcomer = { ...verified({ email: `new-${admin.email}` }), name: "Ada" };
  const first = await signIn({ ...newcomer, groups: ["staff", "billing", "choir"] });
  expect(first.body.user).toMatchObject({ name: "Ada", roles: ["viewer", "operator"] });
  await signIn({ ...newcomer, groups: ["staff"] });
  expect((await first.session.get("/session")).user.roles).toEqual(["viewer"]);
  expect((await signIn({ ...newcomer, groups: ["choir"] })).status).toBe(403);

  const asStaff = async () => (await signIn({ ...verified(admin), groups: ["staff"] })).body.user.roles;
  expect(await asStaff()).toEqual(["viewer", "admin"]);
  await newColleague(server, admin, ["admin"]);
  expect(await asStaff()).toEqual(["viewer"]);
});

/** Two sweeps at once must not both spend a refresh token, or the provider revokes it. */
async function afterNextCheck() {
  server.clock.advance(accessLimits.identityCheckMs);
  expect(await Promise.all([server.sweep(), server.sweep()])).toMatchObject([{ failed: 0 }, { failed: 0 }]);
}
const statusOf = async (session) => (await session.request("GET", "/session")).status;

test("someone who is removed at the provider loses sessions and tokens, and a fault of the client signs nobody out", async () => {
  const { admin, save, signIn } = await setUp();
  const user = await newColleague(server, admin, ["operator"]);
  const { session } = await signIn(verified(user));
  const { token } = await session.post("/connections", { scopes: ["mcp:read"] });
  const hasAccess = async () => [
    (await statusOf(session)) === 200,
    (await authenticateToken(server.services.signer, server.services.store, token)) !== undefined,
  ];
  await afterNextCheck();
  await save("password", { clientSecret: "expired" });
  await afterNextCheck();
  await save("password");
  await afterNextCheck();
  expect(await hasAccess()).toEqual([true, true]);

  provider.accounts.delete(user.email);
  await afterNextCheck();
  expect(await hasAccess()).toEqual([false, false]);
  const again = await signIn(verified(user));
  await afterNextCheck();
  expect(await statusOf(again.session)).toBe(200);
  expect(await hasAccess()).toEqual([false, true]);
});

test("roles follow the groups between sign-ins, but not by a token from before any group was listed", async () => {
  const { admin, save, signIn } = await setUp();
  const [early, late] = [await newColleague(server, admin, ["viewer"]), await newColleague(server, admin, ["viewer"])];
  const before = await signIn({ ...verified(early), groups: ["billing"] });
  const groupRoles = [
    { group: "staff", role: "viewer" },
    { group: "billing", role: "operator" },
  ];
  await save("password", { groupRoles });
  const { session } = await signIn({ ...verified(late), groups: ["billing"] });
  const boss = await signIn({ ...verified(admin), groups: ["staff"] });
  provider.accounts.set(late.email, { ...verified(late), groups: ["staff"] });
  await afterNextCheck();
  expect((await session.get("/session")).user.roles).toEqual(["viewer"]);

  for (const one of [late, admin]) provider.accounts.set(one.email, verified(one));
  await afterNextCheck();
  expect([await statusOf(before.session), await statusOf(session)]).toEqual([200, 401]);
  expect((await boss.session.get("/session")).user.roles).toEqual(["admin"]);
});

test("an answer counts once, and only in the browser that asked", async () => {
  const { admin, start, signIn } = await setUp();
  const [own, other] = [await start(), await start()];
  provider.signsIn = verified(admin);
  const { search: query } = await provider.visit(own.body.redirectTo);
  const finish = async (browser) => (await browser.request("POST", "/single-sign-on/finish", { query })).status;
  expect([await finish(anonymous()), await finish(browserAfter(other))]).toEqual([410, 410]);
  expect([await finish(browserAfter(own)), await finish(browserAfter(own))]).toEqual([200, 409]);
  expect((await signIn(undefined)).body.message).toContain("access_denied");
});

test("an admin who has linked their account can require it, and the command line lets passwords back in", async () => {
  const { admin, session, save, signIn } = await setUp();
  const weak = await admin.signIn();
  expect((await save("single_sign_on")).body.code).toBe("CONFLICT");
  expect((await session.request("POST", "/single-sign-on/link", { password: "wrong" })).status).toBe(403);
  await signIn({ sub: "boss" }, session.request("POST", "/single-sign-on/link", { password }));
  expect((await save("single_sign_on", { clientSecret: "" })).status).toBe(200);
  expect((await save("single_sign_on", { clientId: "another" })).body.code).toBe("CONFLICT");

  const byPassword = () => anonymous().post("/session", { email: admin.email, password });
  expect(await byPassword()).toEqual({ next: "single_sign_on", tenantId: admin.tenantId });
  expect((await weak.request("GET", "/session")).status).toBe(401);
  expect((await signIn({ sub: "boss" })).body.user.id).toBe(admin.userId);
  await fromCommandLine.allowPasswords(server.services, admin.tenantId, "password");
  expect((await byPassword()).user.id).toBe(admin.userId);
});

test("only a main-tenant admin saves a provider, which must answer and gets no other's secret", async () => {
  const { admin, save } = await setUp();
  const integrator = await (await newColleague(server, admin, ["integrator"])).signIn();
  expect((await save("password", {}, integrator)).body.code).toBe("ROLE_REQUIRED");
  const issuer = `${provider.settings.issuer}/elsewhere`;
  expect((await save("password", { issuer, clientSecret: "" })).body.message).toContain("clientSecret");
  expect((await save("password", { issuer })).body.message).toContain("identity provider failed");
  const pasted = `${provider.settings.issuer}/.well-known/openid-configuration`;
  expect((await save("password", { issuer: pasted, clientSecret: "" })).status).toBe(200);
});

test("a provider on a private address needs the operator's allowance", async () => {
  const strict = await startServer();
  try {
    const session = await (await newTenant(strict)).signIn();
    const { body } = await session.request("PUT", "/sign-in-settings", {
      rule: "password",
      provider: provider.settings,
    });
    expect(body.message).toContain("private address");
  } finally {
    await strict.close();
  }
});

test("while a second approver is required, one admin cannot bring in a provider through which to be both", async () => {
  const { admin, session, save } = await setUp();
  await (await newColleague(server, admin, ["admin"])).signIn();
  await session.ok("PUT", "/approval-rule", { kinds: ["documents"] });
  expect((await save("password", { groupsClaim: "roles" })).status).toBe(200);
  await session.ok("PUT", "/sign-in-settings", { rule: "password", provider: null });
  expect((await save("password")).body.said.values.shown).toEqual({ code: "providerFixed" });
});
