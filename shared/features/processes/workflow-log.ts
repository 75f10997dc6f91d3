import * as z from "zod";
import type { StepLog } from "../../contracts/app/integrations.ts";
import type { LogEntry } from "../../contracts/app/processes.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { processLimits } from "../../contracts/limits.ts";
import { cutTo, type Said, say, type Worded } from "../../contracts/said.ts";
import { saidSchema } from "../../contracts/said-schema.ts";
import type { Services } from "../../kernel/services.ts";
import { defineRecord, type Nature } from "../../kernel/store/record-type.ts";
import { collect, type Transaction } from "../../kernel/store/store.ts";
import { isoTime } from "../../kernel/time.ts";
import { erased, readProcessContent } from "./content.ts";
import type { Process } from "./records.ts";

const noteSchema = z.object({
  step: z.string(),
  level: z.enum(["info", "warning", "error"]),
  message: z.string(),
  said: saidSchema.optional(),
  call: z.string().nullable(),
});

/** The entries of one commit share a row, under the index of the first. */
export const logEntries = defineRecord({
  name: "process-log",
  nature: "business",
  schema: noteSchema.extend({
    tenantId: z.string(),
    id: z.int(),
    index: z.int(),
    at: z.number(),
    further: z.array(noteSchema).default([]),
  }),
  partition: ["tenantId", "id"],
  sort: ["index"],
});

export interface Note {
  step: string;
  message: Said;
  level?: LogEntry["level"] | undefined;
  /** The hash of the content that holds a call's request and response. */
  call?: string | undefined;
}

export function shortenMessage(message: string, length: number = processLimits.messageLength): string {
  // A cut must not leave half of a surrogate pair.
  return message.length <= length ? message : `${message.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** What a record keeps of a message. */
export function keptMessage(said: Said, length: number = processLimits.messageLength): Worded {
  return cutTo(length, said, shortenMessage);
}

/** Gives the log's new length. */
export function appendToLog(transaction: Transaction<Nature>, process: Process, notes: readonly Note[]): number {
  const [first, ...further] = notes.map(({ step, message, level = "info", call = null }) => ({
    step,
    level,
    ...keptMessage(message),
    call,
  }));
  const { tenantId, id, logLength: index } = process;
  if (first) transaction.put(logEntries, { tenantId, id, index, at: transaction.now, further, ...first });
  return index + notes.length;
}

async function readEntries(
  { store }: Services,
  process: Process,
): Promise<(z.infer<typeof noteSchema> & { index: number; at: number })[]> {
  const rows = await collect(store.list(logEntries, process));
  return rows.flatMap((row) =>
    [row, ...row.further].map((note, offset) => ({ ...note, index: row.index + offset, at: row.at })),
  );
}

export async function readLog(services: Services, process: Process): Promise<LogEntry[]> {
  if (process.anonymized) throw erased(process);
  return (await readEntries(services, process)).map(({ index, at, step, level, message, said, call }) => ({
    index,
    time: isoTime(at),
    step,
    level,
    message,
    said,
    hasCall: call !== null,
  }));
}

export async function readLoggedCall(services: Services, process: Process, index: number): Promise<StepLog> {
  const call = (await readEntries(services, process)).find((entry) => entry.index === index)?.call;
  if (!call) throw new ImprimaturError("NOT_FOUND", say("noLoggedCall", { index }), say("reloadLog"));
  return JSON.parse(Buffer.from(await readProcessContent(services, process, call)).toString());
}
