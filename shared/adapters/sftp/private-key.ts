import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import ssh2, { type ParsedKey } from "ssh2";
import { integrationLimits } from "../../contracts/limits.ts";
import { type Said, say, WordedError } from "../../contracts/said.ts";
import type { SshSecrets } from "../../ports/sftp.ts";

/** Unlocking a key is slow by design, and holds up the whole process. */
const unlocked = new LRUCache<string, ParsedKey>({ max: integrationLimits.perKind });

function faultOf(privateKey: string, { message }: Error): Said {
  if (privateKey.startsWith("PuTTY-User-Key-File")) return say("puttyKey");
  return /passphrase/i.test(message) ? say("wrongPassphrase") : say("unreadableKey", { detail: message });
}

export function readPrivateKey({ privateKey, password }: SshSecrets): ParsedKey | WordedError {
  const name = createHash("sha256")
    .update(JSON.stringify([privateKey, password]))
    .digest("hex");
  const key = unlocked.get(name) ?? ssh2.utils.parseKey(privateKey, password || undefined);
  if (key instanceof Error) return new WordedError(faultOf(privateKey, key));
  if (!key.isPrivateKey()) return new WordedError(say("publicKeyGiven"));
  unlocked.set(name, key);
  return key;
}

export function findKeyFault(secrets: SshSecrets): Said | undefined {
  const key = readPrivateKey(secrets);
  return key instanceof Error ? key.said : undefined;
}
