import * as z from "zod";
import { meetsRule, roles, signInMethods } from "../../../contracts/access.ts";
import { webAddress } from "../../../contracts/app/integrations.ts";
import type { OwnSignIn, SignInSettings, SignInSettingsView } from "../../../contracts/app/sign-in.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { inputRule } from "../../../contracts/input-rules.ts";
import { accessLimits, integrationLimits } from "../../../contracts/limits.ts";
import { inField, instead, say, sentences } from "../../../contracts/said.ts";
import { basedOnInput } from "../../../contracts/seen-state.ts";
import { checkAccess, checkReach, checkUndelegated } from "../../../kernel/access.ts";
import { isLoopback } from "../../../kernel/http/site.ts";
import { guardSave, seenState } from "../../../kernel/seen-state.ts";
import type { BrowserCall } from "../../../kernel/services.ts";
import { approvalRules } from "../../approval-rule/index.ts";
import { audit } from "../../audit/index.ts";
import { sessions } from "../accounts/records.ts";
import { changeTenant, loadTenant } from "../accounts/tenants.ts";
import { loadUser } from "../accounts/users.ts";
import { administer, administering } from "../administration/administer.ts";
import { discoverProvider } from "./provider.ts";
import { type IdentityProvider, identityProviders, isLinked } from "./records.ts";

const line = z.string().trim().max(integrationLimits.lineLength);
const filledLine = line.min(1, "Required");

const providerInput = z
  .strictObject({
    issuer: webAddress
      .refine((text) => /^https:/i.test(text) || isLoopback(new URL(text)), inputRule("https"))
      // Providers show the address of their discovery document, and people paste that.
      .transform((text) => new URL(text.replace(/\/\.well-known\/openid-configuration$/, "")).href),
    clientId: filledLine,
    clientSecret: line.default(""),
    groupsClaim: filledLine.default("groups"),
    groupRoles: z
      .array(z.strictObject({ group: filledLine, role: z.enum(roles) }))
      .max(accessLimits.groupRoles)
      .default([]),
    createsUsers: z.boolean().default(false),
  })
  .refine(({ createsUsers, groupRoles }) => !createsUsers || groupRoles.length > 0, {
    path: ["createsUsers"],
    error: inputRule("groupWithRole"),
  });

export const signInSettingsInput = z.strictObject({
  rule: z.enum(signInMethods),
  provider: providerInput.nullable(),
  basedOn: basedOnInput,
});

function checkMayManage(call: BrowserCall): void {
  checkAccess(call, administering);
  checkReach(call, { subTenant: null, subTenantDefault: false }, "change", "how the tenant signs in");
}

/** The form's fields, with the secret as it is sealed. */
async function readSealed({ store, actor }: BrowserCall): Promise<SignInSettings> {
  const [tenant, stored] = await Promise.all([loadTenant(store, actor.tenantId), store.get(identityProviders, actor)]);
  if (!stored) return { rule: tenant.signInRule, provider: null };
  const { tenantId: _, sealedSecret, ...provider } = stored;
  return { rule: tenant.signInRule, provider: { ...provider, clientSecret: sealedSecret } };
}

const withoutSecret = ({ rule, provider }: SignInSettings): SignInSettings => ({
  rule,
  provider: provider && { ...provider, clientSecret: "" },
});

export async function readSignInSettings(call: BrowserCall): Promise<SignInSettingsView> {
  checkMayManage(call);
  const sealed = await readSealed(call);
  return { ...withoutSecret(sealed), basedOn: seenState(sealed) };
}

async function sealProvider(
  call: BrowserCall,
  { clientSecret, ...input }: z.output<typeof providerInput>,
): Promise<IdentityProvider> {
  const { tenantId } = call.actor;
  const stored = await call.store.get(identityProviders, { tenantId });
  const kept = stored?.issuer === input.issuer ? stored.sealedSecret : undefined;
  const sealedSecret = clientSecret ? await call.vault.seal(tenantId, clientSecret) : kept;
  if (!sealedSecret) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField("provider.clientSecret", instead("Required.", say("required"))),
      sentences(say("enterIt"), say("enterAfterChange")),
    );
  }
  const provider = { ...input, tenantId, sealedSecret };
  // A provider that is down must not keep an admin from loosening the rule.
  if (!kept) await discoverProvider(call, provider);
  return provider;
}

/** An admin can require only what they have just done themselves, so no save locks the whole tenant out. */
async function checkOwnWayIn(
  { store, actor }: BrowserCall,
  rule: SignInSettings["rule"],
  provider: IdentityProvider | undefined,
): Promise<void> {
  const [user, session] = await Promise.all([
    loadUser(store, actor),
    store.get(sessions, { userId: actor.userId, id: actor.session.id }),
  ]);
  const hasLink = provider !== undefined && isLinked(user, provider);
  if (rule !== "single_sign_on" && !hasLink && user.passwordHash === null) {
    throw new ImprimaturError("CONFLICT", say("noWayIn"), say("getResetLink"));
  }
  if (session && meetsRule(session.method, rule) && (rule !== "single_sign_on" || hasLink)) return;
  throw new ImprimaturError(
    "CONFLICT",
    say("ownSessionDiffers"),
    rule === "single_sign_on" ? say("tryProviderFirst") : say("setUpAuthenticator"),
  );
}

/** With a provider of their own, one admin could sign in as anybody, and so be both approvers. */
async function checkMayTrust({ store, actor }: BrowserCall, provider: IdentityProvider | undefined): Promise<void> {
  const [rule, stored] = await Promise.all([store.get(approvalRules, actor), store.get(identityProviders, actor)]);
  if (!rule || !provider || provider.issuer === stored?.issuer) return;
  throw new ImprimaturError(
    "ACCESS_DENIED",
    "Another identity provider can be set only while no second approver is required.",
    "Have two admins switch that rule off, set the provider, and switch the rule on again.",
  ).shownAs(say("providerFixed"));
}

function describe({ rule, provider }: SignInSettings): string {
  if (!provider) return `at least ${rule}; no identity provider`;
  const groups = provider.groupRoles.map(({ group, role }) => `; ${group}: ${role}`).join("");
  return `at least ${rule}; ${provider.clientId} at ${provider.issuer}${groups}${provider.createsUsers ? "; creates users" : ""}`;
}

export async function saveSignInSettings(
  call: BrowserCall,
  { rule, basedOn, ...input }: z.output<typeof signInSettingsInput>,
): Promise<SignInSettingsView> {
  checkMayManage(call);
  checkUndelegated(call.actor, "change users or settings");
  const provider = input.provider ? await sealProvider(call, input.provider) : undefined;
  return administer(call, async (inside, transaction) => {
    checkMayManage(inside);
    const before = await readSealed(inside);
    const noteSaved = await guardSave(transaction, inside.actor, {
      subject: ["sign-in"],
      what: "how the tenant signs in",
      basedOn,
      before,
      shown: withoutSecret(before),
    });
    await checkMayTrust(inside, provider);
    await checkOwnWayIn(inside, rule, provider);
    await changeTenant(inside, inside.actor.tenantId, { signInRule: rule });
    if (provider) transaction.put(identityProviders, provider);
    else transaction.remove(identityProviders, inside.actor);
    const after = await readSealed(inside);
    noteSaved(after);
    audit(transaction, inside.actor, { action: "change_sign_in", target: describe(after) });
    return { ...withoutSecret(after), basedOn: seenState(after) };
  });
}

export async function readOwnSignIn({ store, actor }: BrowserCall): Promise<OwnSignIn> {
  const [tenant, user, provider] = await Promise.all([
    loadTenant(store, actor.tenantId),
    loadUser(store, actor),
    store.get(identityProviders, actor),
  ]);
  const link = provider && isLinked(user, provider) ? "linked" : "unlinked";
  return {
    rule: tenant.signInRule,
    hasPassword: user.passwordHash !== null,
    recoveryCodesLeft: user.secondFactor?.recoveryHashes.length ?? null,
    singleSignOn: provider ? link : "off",
  };
}
