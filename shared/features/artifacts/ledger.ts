import type { Quota } from "../../contracts/app/files.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { artifactLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { formatBytes } from "../../contracts/units.ts";
import type { Owner } from "../../kernel/access.ts";
import type { Reader, Transaction } from "../../kernel/store/store.ts";
import { type LedgerEntry, ledgers } from "./records.ts";

export function fileEnded(id: string): ImprimaturError {
  return new ImprimaturError(
    "RESOURCE_EXPIRED",
    `The file ${id} has expired or was released, or one that it was made from has.`,
    "Upload or make it again.",
  ).shownAs(say("fileEnded"));
}

/** A user's live files and reservations, oldest first. Changes are stored by `changeLedger`. */
export class Ledger {
  constructor(
    public entries: readonly LedgerEntry[],
    private readonly now: number,
  ) {}

  find(id: string): LedgerEntry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  get quota(): Quota {
    const usedBytes = this.entries.reduce((sum, { bytes }) => sum + bytes, 0);
    const usedFiles = this.entries.reduce((sum, { files }) => sum + files, 0);
    const { quotaBytes, quotaFiles } = artifactLimits;
    return { usedBytes, usedFiles, freeBytes: quotaBytes - usedBytes, freeFiles: quotaFiles - usedFiles };
  }

  add(entry: LedgerEntry): void {
    const ended = entry.sources.find((id) => !this.find(id));
    if (ended) throw fileEnded(ended);
    const { freeBytes, freeFiles } = this.quota;
    if (entry.bytes > freeBytes || entry.files > freeFiles) {
      throw new ImprimaturError(
        "LIMIT_EXCEEDED",
        `A user has at most ${artifactLimits.quotaFiles} temporary files and ${formatBytes(artifactLimits.quotaBytes)}. ` +
          `This needs ${entry.files} and ${formatBytes(entry.bytes)}; ${freeFiles} and ${formatBytes(freeBytes)} are free.`,
        "See list_open_template_work, and free room with close_template_edit or release_artifact.",
      ).shownAs(say("quotaFull"));
    }
    this.entries = [...this.entries, entry];
  }

  change(id: string, changes: Partial<LedgerEntry>): void {
    if (!this.find(id)) throw fileEnded(id);
    this.entries = this.entries.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry));
  }

  markUsed(id: string, editId: string): void {
    this.change(id, { usedBy: [...new Set([...(this.find(id)?.usedBy ?? []), editId])] });
  }

  forgetUse(editId: string): void {
    this.entries = this.entries.map((entry) => ({ ...entry, usedBy: entry.usedBy.filter((id) => id !== editId) }));
  }

  /** Ends the files and all that was made from them. Gives what ended, for `deleteContent`. */
  end(ids: readonly string[]): LedgerEntry[] {
    const ended = new Set(ids);
    // A Set's loop also visits what is added meanwhile.
    for (const id of ended) for (const entry of this.entries) if (entry.sources.includes(id)) ended.add(entry.id);
    const gone = this.entries.filter(({ id }) => ended.has(id));
    this.entries = this.entries.filter(({ id }) => !ended.has(id));
    return gone;
  }

  /** Ends files as `end` does, but refuses while a running operation uses one. */
  discard(ids: readonly string[]): LedgerEntry[] {
    const gone = this.end(ids);
    this.checkIdle(gone);
    return gone;
  }

  checkIdle(entries: readonly LedgerEntry[]): void {
    if (entries.every(({ busyUntil }) => busyUntil <= this.now)) return;
    throw new ImprimaturError(
      "CONFLICT",
      "An operation is still running on these files.",
      "Wait until it has ended, then try again.",
    ).shownAs(say("filesBusy"));
  }
}

export async function readLedger(reader: Reader, owner: Owner, now: number): Promise<Ledger> {
  const entries = (await reader.get(ledgers, owner))?.entries ?? [];
  return new Ledger(
    entries.filter(({ expiresAt }) => expiresAt > now),
    now,
  );
}

export async function changeLedger<Result>(
  transaction: Transaction,
  owner: Owner,
  change: (ledger: Ledger) => Result,
): Promise<Result> {
  const ledger = await readLedger(transaction, owner, transaction.now);
  const result = change(ledger);
  if (ledger.entries.length === 0) transaction.remove(ledgers, owner);
  else transaction.put(ledgers, { userId: owner.userId, entries: [...ledger.entries] });
  return result;
}
