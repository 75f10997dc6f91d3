import type { LargeContent } from "../contracts/files.ts";
import type { Said } from "../contracts/said.ts";
import type { DeliveryOutcome } from "./call-failure.ts";

export interface SshSecrets {
  /** Without one, `password` signs in. With one, `password` is its passphrase, if it has any. */
  privateKey: string;
  password: string;
}

export interface SftpAccount extends SshSecrets {
  host: string;
  port: number;
  username: string;
  /** The fingerprint of one of the server's keys, as `SHA256:…`. No other server is told a secret or sent a file. */
  hostKey: string;
  /** Empty for the one in which the account starts. */
  folder: string;
}

export interface SftpUpload {
  /** The same for every attempt at one file, and for no other file. Letters, digits, `_` and `-`. */
  deliveryId: string;
  /** Without one, all that a delivery needs is tried with a hidden file, which is removed again. */
  file?: { fileName: string; bytes: Uint8Array | LargeContent } | undefined;
}

/** Keeps to the same rule about private addresses as `OutboundHttp`. */
export interface Sftp {
  /** One attempt. The file appears whole or not at all, and replaces no other. `cutOff` ends the attempt early. */
  upload(account: SftpAccount, upload: SftpUpload, timeoutMs: number, cutOff?: AbortSignal): Promise<DeliveryOutcome>;
  /** Why this private key cannot sign in anywhere, if that is so. */
  findKeyFault(secrets: SshSecrets): Promise<Said | undefined>;
}
