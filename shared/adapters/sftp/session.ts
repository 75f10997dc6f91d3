import { createHash } from "node:crypto";
import { addAbortListener } from "node:events";
import { promisify } from "node:util";
import { LRUCache } from "lru-cache";
import ssh2, { type AnyAuthMethod, type Client, type ServerHostKeyAlgorithm, type SFTPWrapper } from "ssh2";
import { integrationLimits, sftpLimits } from "../../contracts/limits.ts";
import { say, sentences, WordedError } from "../../contracts/said.ts";
import type { SftpAccount } from "../../ports/sftp.ts";
import { type AddressRule, connectTo } from "../outbound/connect.ts";
import { readPrivateKey } from "./private-key.ts";

/** Every further attempt would end the same way, until someone changes the settings or the server. */
export class SetupFault extends WordedError {}

export interface SftpSession {
  sftp: SFTPWrapper;
  /** Rejects when the connection ends. A request that is made after that would never be answered. */
  lost: Promise<never>;
  close: () => void;
}

/** A server has a key of each kind and shows only one, which need not be the one whose fingerprint its owner gave. */
const keyKinds: ServerHostKeyAlgorithm[][] = [
  ["ssh-ed25519"],
  ["ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521"],
  ["rsa-sha2-512", "rsa-sha2-256", "ssh-rsa"],
];
/** By fingerprint. Servers count connections that end before the sign-in against their client. */
const knownKinds = new LRUCache<string, ServerHostKeyAlgorithm[]>({ max: integrationLimits.perKind });

const fingerprintOf = (key: Buffer): string =>
  `SHA256:${createHash("sha256").update(key).digest("base64").replaceAll("=", "")}`;

function signInsOf(account: SftpAccount): AnyAuthMethod[] {
  const { username, password, privateKey } = account;
  if (privateKey) {
    const key = readPrivateKey(account);
    if (key instanceof Error) throw new SetupFault(key.said);
    return [{ type: "publickey", username, key }];
  }
  return [
    { type: "password", username, password },
    // Many servers take a password only as the answer to a prompt.
    {
      type: "keyboard-interactive",
      username,
      prompt: (_name, _instructions, _language, prompts, finish) => finish(prompts.map(() => password)),
    },
  ];
}

function whenLost(client: Client): Promise<never> {
  const lost = new Promise<never>((_, reject) =>
    client.on("error", reject).on("close", () => reject(new Error("The server closed the connection"))),
  );
  // It also rejects after a session that went well, when nobody waits for it.
  lost.catch(() => {});
  return lost;
}

/** Gives nothing if the server has no key of this kind, or not the pinned one. `shown` gains the fingerprint that it has. */
async function connectWith(
  kind: ServerHostKeyAlgorithm[],
  { rule, account, signal, shown }: { rule: AddressRule; account: SftpAccount; signal: AbortSignal; shown: string[] },
): Promise<SftpSession | undefined> {
  const { host, port, username, hostKey } = account;
  const authHandler = signInsOf(account);
  const socket = await connectTo(host, port, rule, signal);
  const client = new ssh2.Client();
  const lost = whenLost(client);
  const giveUp = (): void => void socket.destroy(new Error("The server did not answer in time"));
  const deadline = addAbortListener(signal, giveUp);
  socket.setTimeout(sftpLimits.silenceMs, giveUp).once("close", () => deadline[Symbol.dispose]());
  let isPinned: boolean | undefined;
  function hostVerifier(key: Buffer): boolean {
    shown.push(fingerprintOf(key));
    isPinned = fingerprintOf(key) === hostKey;
    return isPinned;
  }
  try {
    const ready = new Promise<void>((resolve) => client.once("ready", resolve));
    client.connect({ sock: socket, username, authHandler, hostVerifier, algorithms: { serverHostKey: kind } });
    await Promise.race([ready, lost]);
    const sftp = await Promise.race([promisify(client.sftp.bind(client))(), lost]);
    sftp.on("error", (error: Error) => socket.destroy(error));
    return { sftp, lost, close: () => void client.end() };
  } catch (error) {
    socket.destroy();
    const { level, message } = Object(error);
    if (isPinned === false || /no matching host key/.test(message)) return undefined;
    if (level === "client-authentication") throw new SetupFault(say("signInRefused", { username }));
    if (/no matching|subsystem/.test(message)) throw new SetupFault(say("noSftp", { message }));
    throw error;
  }
}

/** Signs in, but only to a server that has proved that it has the pinned key. */
export async function openSftpSession(
  rule: AddressRule,
  account: SftpAccount,
  signal: AbortSignal,
): Promise<SftpSession> {
  const { hostKey } = account;
  const shown: string[] = [];
  for (const kind of new Set([knownKinds.get(hostKey) ?? [], ...keyKinds].filter(({ length }) => length > 0))) {
    const session = await connectWith(kind, { rule, account, signal, shown });
    if (!session) continue;
    knownKinds.set(hostKey, kind);
    return session;
  }
  const problem = hostKey ? say("otherHostKey", { hostKey }) : say("noHostKey");
  throw new SetupFault(
    sentences(
      say("nothingSent", { problem }),
      say("serverShows", { shown: shown.join(", ") || say("noUsableKey") }),
      say("askForFingerprint"),
    ),
  );
}
