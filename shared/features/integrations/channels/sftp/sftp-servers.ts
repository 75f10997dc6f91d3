import { createHash } from "node:crypto";
import * as z from "zod";
import { type SftpServer, sftpServerInput } from "../../../../contracts/app/integrations.ts";
import { ImprimaturError } from "../../../../contracts/errors.ts";
import { inField, say, sentences } from "../../../../contracts/said.ts";
import type { BusinessCall, BusinessServices } from "../../../../kernel/services.ts";
import { defineRecord } from "../../../../kernel/store/record-type.ts";
import type { SshSecrets } from "../../../../ports/sftp.ts";
import { type DestinationType, destinationKey, destinationShape } from "../../destinations.ts";
import { sealOrKeep } from "../../secrets.ts";

const schema = z.object({
  ...destinationShape,
  host: z.string(),
  port: z.int(),
  hostKey: z.string(),
  folder: z.string(),
  username: z.string(),
  signIn: sftpServerInput.shape.signIn,
  /** Each is empty where there is none. */
  sealedPassword: z.string(),
  sealedPrivateKey: z.string(),
});
type StoredSftpServer = z.infer<typeof schema>;
type SealedSecrets = Pick<StoredSftpServer, "sealedPassword" | "sealedPrivateKey">;

/** People are given a fingerprint, alone or in a program's sentence, a public key, or a line of `known_hosts`. */
function readHostKey(typed: string): string {
  // The format of RFC 4716 breaks a key into lines.
  const wrapped = typed.match(/(AAAA[A-Za-z\d+/=\s]+)---- END/)?.[1];
  const key = wrapped ?? typed.match(/(?:^|\s)(AAAA[A-Za-z\d+/]{60,}=*)(?:\s|$)/)?.[1];
  const fingerprint = typed.match(/(?:^|\s|SHA256:)([A-Za-z\d+/]{43})(?![A-Za-z\d+/])/i)?.[1];
  const digest = key ? createHash("sha256").update(Buffer.from(key, "base64")).digest("base64") : fingerprint;
  if (digest) return `SHA256:${digest.replaceAll("=", "")}`;
  if (!typed) return "";
  throw new ImprimaturError(
    "INVALID_INPUT",
    inField("hostKey", say("badHostKey")),
    sentences(say("testForFingerprint"), say("md5Unsafe")),
  );
}

export async function openSshSecrets(
  { vault }: BusinessServices,
  tenantId: string,
  { sealedPassword, sealedPrivateKey }: SealedSecrets,
): Promise<SshSecrets> {
  return {
    password: sealedPassword && (await vault.open(tenantId, sealedPassword)),
    privateKey: sealedPrivateKey && (await vault.open(tenantId, sealedPrivateKey)),
  };
}

async function sealSshSecrets(
  call: BusinessCall,
  { signIn, password, privateKey }: SftpServer,
  kept: SealedSecrets | undefined,
): Promise<SealedSecrets> {
  const { tenantId } = call.actor;
  if (signIn === "password") {
    return { sealedPassword: await sealOrKeep(call, "password", password, kept?.sealedPassword), sealedPrivateKey: "" };
  }
  // A new key does not inherit the passphrase of the old one.
  const keptPassphrase = privateKey ? "" : (kept?.sealedPassword ?? "");
  const sealed = {
    sealedPassword: password ? await call.vault.seal(tenantId, password) : keptPassphrase,
    sealedPrivateKey: await sealOrKeep(call, "privateKey", privateKey, kept?.sealedPrivateKey),
  };
  const fault = await call.sftp.findKeyFault(await openSshSecrets(call, tenantId, sealed));
  if (!fault) return sealed;
  throw new ImprimaturError("INVALID_INPUT", inField("privateKey", fault), say("pasteKey"));
}

export const sftpServers: DestinationType<SftpServer, StoredSftpServer> = {
  singular: "SFTP server",
  records: defineRecord({ name: "sftp_server", schema, ...destinationKey }),
  input: sftpServerInput,
  async seal(call, input, stored) {
    const { password: _, privateKey: __, ...open } = input;
    const isSame = stored?.host === input.host && stored.port === input.port && stored.signIn === input.signIn;
    const hostKey = readHostKey(input.hostKey);
    const secrets = await sealSshSecrets(call, input, isSame ? stored : undefined);
    return { ...open, ...secrets, hostKey, tenantId: call.actor.tenantId };
  },
  edited: ({ tenantId: _, sealedPassword, sealedPrivateKey, ...edited }) => ({
    ...edited,
    password: sealedPassword,
    privateKey: sealedPrivateKey,
  }),
  show: ({ tenantId: _, sealedPassword: __, sealedPrivateKey: ___, ...shown }) => ({
    ...shown,
    password: "",
    privateKey: "",
  }),
};
