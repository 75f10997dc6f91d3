import { posix } from "node:path";
import { promisify } from "node:util";
import ssh2, { type SFTPWrapper } from "ssh2";
import type { LargeContent } from "../../contracts/files.ts";
import { integrationLimits, sftpLimits } from "../../contracts/limits.ts";
import { type Said, say, worded } from "../../contracts/said.ts";
import { CallFailure, type DeliveryOutcome, outcomeOfFailure } from "../../ports/call-failure.ts";
import type { SftpAccount, SftpUpload } from "../../ports/sftp.ts";
import { type AddressRule, causeOf } from "../outbound/connect.ts";
import { withDeadline } from "../outbound/deadline.ts";
import { openSftpSession, SetupFault } from "./session.ts";

const { NO_SUCH_FILE, PERMISSION_DENIED, OP_UNSUPPORTED } = ssh2.utils.sftp.STATUS_CODE;

interface Attempt extends SftpUpload {
  sftp: SFTPWrapper;
  folder: string;
  /** True from asking for the file's real name until the answer. Only then can it have arrived unnoticed. */
  progress: { isRenaming: boolean };
}

/** The status with which the server refused a request. An error without one is not the server's answer. */
function statusOf(error: unknown): number | undefined {
  const { code } = Object(error);
  return typeof code === "number" ? code : undefined;
}

/** Keeps many writes under way, since one at a time would wait a round trip for every few kilobytes. */
async function writeChunk(sftp: SFTPWrapper, handle: Buffer, bytes: Uint8Array, position: number): Promise<void> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const write = promisify(sftp.write.bind(sftp));
  let next = 0;
  async function writeOn(): Promise<void> {
    while (next < buffer.length) {
      const at = next;
      next += sftpLimits.writeBytes;
      await write(handle, buffer, at, Math.min(sftpLimits.writeBytes, buffer.length - at), position + at);
    }
  }
  await Promise.all(Array.from({ length: sftpLimits.writesAtOnce }, writeOn));
}

async function writeWhole(sftp: SFTPWrapper, path: string, content: Uint8Array | LargeContent): Promise<void> {
  const handle = await new Promise<Buffer>((resolve, reject) =>
    sftp.open(path, "w", (error, opened) => (error ? reject(error) : resolve(opened))),
  );
  let position = 0;
  for await (const chunk of content instanceof Uint8Array ? [content] : content.read()) {
    await writeChunk(sftp, handle, chunk, position);
    position += chunk.length;
  }
  // Some servers store the file only now, and report a full disk here.
  await promisify(sftp.close.bind(sftp))(handle);
}

/** Undefined where the server does not say, as in a folder that can be written and not read. */
function sizeOf(sftp: SFTPWrapper, path: string): Promise<number | undefined> {
  return promisify(sftp.lstat.bind(sftp))(path).then(
    ({ size }) => size,
    (error: unknown) => {
      if (statusOf(error) === undefined) throw error;
      return undefined;
    },
  );
}

/**
 * False if the name is taken. The protocol's own rename refuses to replace a file, so two deliveries cannot both get one
 * name. Looking first is for the servers that replace it anyway.
 */
async function giveName({ sftp, progress }: Attempt, draft: string, path: string): Promise<boolean> {
  if ((await sizeOf(sftp, path)) !== undefined) return false;
  progress.isRenaming = true;
  try {
    await promisify(sftp.rename.bind(sftp))(draft, path);
    return true;
  } catch (error) {
    if (statusOf(error) === undefined) throw error;
    progress.isRenaming = false;
    if ((await sizeOf(sftp, path)) !== undefined) return false;
    throw error;
  }
}

/** The file's own name, and the one that it gets if that is taken. File systems count a name's length in bytes. */
function namesOf(fileName: string, deliveryId: string): [wanted: string, unique: string] {
  const { name, ext } = posix.parse(fileName);
  const stem = name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(sftpLimits.stemBytes)).read);
  return [stem + ext, `${stem}-${deliveryId}${ext}`];
}

async function place(attempt: Attempt): Promise<DeliveryOutcome> {
  const { sftp, folder, deliveryId, file } = attempt;
  // Shells and SFTP programs know `~`, but the protocol does not.
  const pathOf = (name: string): string => posix.join(folder.replace(/^~(?=\/|$)/, "."), name);
  const remove = (path: string): Promise<boolean> =>
    new Promise((resolve) => sftp.unlink(path, (error) => resolve(!error)));
  const delivered = (message: Said): DeliveryOutcome => ({ state: "delivered", ...worded(message) });
  // The next attempt writes over what a broken one has left.
  const draft = pathOf(`.${deliveryId}.part`);
  try {
    if (!file) {
      const renamed = pathOf(`.${deliveryId}.renamed.part`);
      await writeWhole(sftp, draft, Buffer.from("test"));
      await promisify(sftp.rename.bind(sftp))(draft, renamed);
      const ending = (await remove(renamed)) ? say("probeRemoved") : say("probeStays", { renamed });
      return delivered(say("probeTaken", { ending }));
    }
    const [wanted, unique] = namesOf(file.fileName, deliveryId);
    const earlierSize = await sizeOf(sftp, pathOf(unique));
    if (earlierSize === file.bytes.length) return delivered(say("storedEarlier", { unique: pathOf(unique) }));
    await writeWhole(sftp, draft, file.bytes);
    if (await giveName(attempt, draft, pathOf(wanted))) return delivered(say("storedAs", { wanted: pathOf(wanted) }));
    if (await giveName(attempt, draft, pathOf(unique)))
      return delivered(say("storedAsOther", { unique: pathOf(unique), wanted }));
    await remove(draft);
    return {
      state: "refused",
      cause: "content",
      ...worded(say("bothExist", { wanted, unique })),
    };
  } catch (error) {
    if (statusOf(error) !== undefined) await remove(draft);
    throw error;
  }
}

function outcomeOf(error: unknown, folder: string, isRenaming: boolean): DeliveryOutcome {
  if (error instanceof CallFailure) return outcomeOfFailure(error);
  // A failed sign-in for every waiting file would get the account locked, or this address banned.
  if (error instanceof SetupFault) return { state: "refused", cause: "gone", ...worded(error.said) };
  const cause = causeOf(error).slice(0, integrationLimits.quotedLength);
  if (isRenaming) return { state: "unknown", ...worded(say("renameUnconfirmed", { cause })) };
  const status = statusOf(error);
  if (status === undefined) return { state: "retry", ...worded(say("fileUndelivered", { cause })) };
  const message = say("storeRefused", { folder: folder ? say("inFolder", { folder }) : say("inOwnFolder"), cause });
  // A full disk or quota has no status of its own, and is mostly over once the receiver has fetched its files.
  const isLasting = status === NO_SUCH_FILE || status === PERMISSION_DENIED || status === OP_UNSUPPORTED;
  return isLasting
    ? { state: "refused", cause: "setup", status, ...worded(message) }
    : { state: "retry", status, ...worded(message) };
}

export function uploadBySftp(
  rule: AddressRule,
  account: SftpAccount,
  upload: SftpUpload,
  timeoutMs: number,
  cutOff?: AbortSignal,
): Promise<DeliveryOutcome> {
  const { folder } = account;
  const progress = { isRenaming: false };
  return withDeadline(timeoutMs, cutOff, async (signal) => {
    const { sftp, lost, close } = await openSftpSession(rule, account, signal);
    return Promise.race([place({ ...upload, sftp, folder, progress }), lost]).finally(close);
  }).catch((error: unknown) => outcomeOf(error, folder, progress.isRenaming));
}
