import * as z from "zod";
import { batchOutputs } from "../../contracts/batches.ts";
import { perChannel } from "../../contracts/channels.ts";
import { outputFormats } from "../../contracts/documents.ts";
import { einvoiceFormats, einvoiceProfiles } from "../../contracts/einvoice.ts";
import { failureCategories, processStates, processTypes, withdrawnStates } from "../../contracts/processes.ts";
import { saidSchema } from "../../contracts/said-schema.ts";
import { wordedWarningSchema } from "../../contracts/warning-schema.ts";
import { defineRecord } from "../../kernel/store/record-type.ts";
import { storedFileSchema } from "../configuration/index.ts";
import { workflowRefSchema } from "../integrations/index.ts";
import { dependencySchema } from "../rendering/index.ts";
import { searchValueSchema } from "./search-values.ts";

const failureSchema = z.object({
  category: z.enum(failureCategories),
  step: z.string(),
  at: z.number(),
  message: z.string(),
  said: saidSchema.optional(),
  outcomeUnknown: z.boolean(),
});

export const refusedRecipientSchema = z.object({ address: z.string(), answer: z.string(), isTemporary: z.boolean() });

/** What the caller asked for. A request hands it down to the processes that it makes. */
export const orderSchema = z.object({
  tenantId: z.string(),
  subTenant: z.string().nullable(),
  template: z.string(),
  format: z.enum(outputFormats),
  pdfA: z.boolean().default(false),
  externalId: z.string().nullable(),
  /** The identifier of its destination in each channel. */
  ...perChannel(() => z.string().nullable().default(null)),
  comment: z.string().nullable(),
  /** JSON text, so that numbers keep their digits. */
  metadata: z.string(),
  /** An e-invoice goes out although it breaks rules. */
  skipValidation: z.boolean(),
  /** Its documents have gone their own way before, and are made again only for the mail to attach. */
  mailOnly: z.boolean().default(false),
  /** The row of a batch that it is made for. `label` quotes the data. */
  batchRow: z
    .object({
      batchId: z.int(),
      index: z.int(),
      part: z.int().nullable(),
      row: z.int(),
      label: z.string(),
      isSheetRow: z.boolean().optional(),
    })
    .nullable()
    .default(null),
});
export type Order = z.infer<typeof orderSchema>;

export const batchSettingsSchema = z.object({
  output: z.enum(batchOutputs),
  duplex: z.boolean(),
  /** The place in each record that has the external id of its request. */
  externalIdField: z.string().nullable(),
});

const batchFileSchema = storedFileSchema.extend({
  /** The batch's edition in which it was made. */
  number: z.int(),
  madeAt: z.number().default(0),
  pages: z.int().nullable(),
  rows: z.int(),
  lacks: z.string().nullable(),
  lackingRows: z.int(),
  /** The hash of the content that lists its segments and documents. */
  manifest: z.string(),
  /** A later file takes its place, so its documents count as being in no file. */
  replaced: z.boolean().default(false),
  erased: z.boolean(),
  /** It was replaced while it waited for a destination. */
  withdrawn: z.boolean().default(false),
  /** It was tried again or replaced although a destination may have had it. */
  mayHaveArrived: z.boolean().default(false),
});

const batchSchema = batchSettingsSchema.extend({
  parts: z.array(
    z.object({ number: z.int(), hash: z.string(), records: z.int(), bytes: z.int(), digest: z.string().default("0") }),
  ),
  /** The last batch before it that had the same list and template. While it is open, its parts so far count as the list. */
  earlierRun: z.object({ batchId: z.int(), startedAt: z.number() }).nullable().default(null),
  /** The hash of the content that says how far the next file has got. */
  packing: z.string().nullable(),
  /** The sum of its lanes' `finishes` when the latest file was begun. */
  packedFinishes: z.int(),
  files: z.array(batchFileSchema),
});

const processSchema = orderSchema.extend({
  id: z.int(),
  type: z.enum(processTypes),
  state: z.enum(processStates),
  blocked: z.boolean(),
  failure: failureSchema.nullable(),
  anonymized: z.boolean(),

  /** The step to run next, or the one that failed. Null once the process is finished. */
  step: z.string().nullable(),
  /** Raised by every change. A worker's claim and a frozen action each hold for one turn only. */
  turn: z.int(),
  failedAttempts: z.int(),
  notBefore: z.number().nullable(),
  /** The time and turn at which the delivery that is being retried first failed. */
  failingSince: z.object({ at: z.number(), turn: z.int() }).nullable().default(null),
  /** The other system for which it waits to be free, or to be back. */
  line: z.object({ peer: z.string(), since: z.number() }).nullable().default(null),
  /** The process does not run `step` before each of these processes has let it through. */
  gate: z.object({ step: z.string(), waitsFor: z.array(z.int()) }).nullable(),
  /** The processes whose gates wait for this one. */
  awaitedBy: z.array(z.int()),
  /** The item of a job that ends when this process comes to rest. */
  errand: z.object({ jobId: z.string(), processId: z.int() }).nullable(),
  /** When a person last set it going. */
  actedAt: z.number().nullable().default(null),
  dueAt: z.number().nullable(),
  /** Until then its caller waits for it, so it takes the interactive queue. */
  awaitedUntil: z.number().nullable().default(null),

  parentId: z.int().nullable(),
  childIds: z.array(z.int()),
  /** The processes whose files go into this one's: a mail's attachments, or a document's e-invoice. */
  sourceIds: z.array(z.int()),
  /** The request that took its place. From then on it allows no action. */
  successorId: z.int().nullable(),
  discardReason: z.string().nullable().default(null),

  brandIdentifier: z.string().nullable(),
  /** The moment whose configuration it uses. */
  resolvedAt: z.number(),
  /** The newest version of configuration that counts for it. Its first step sets it. */
  upToId: z.int().nullable().default(null),
  versions: z.array(dependencySchema),
  /** The revision of its template's workflow, with the names of the steps that fall to this process. */
  workflow: workflowRefSchema.extend({ before: z.array(z.string()), after: z.array(z.string()) }).nullable(),
  /** The workflow steps that have run, here or in its request. No action runs one of these again. */
  stepsDone: z.array(z.string()),
  /**
   * The hashes of its JSON in storage: the data as posted and as mapped, `$vars`, and a composed mail. A PDF with a
   * password also has a copy without, from which its pages are drawn.
   */
  parts: z.partialRecord(z.enum(["posted", "data", "vars", "mail", "unlocked"]), z.string()),
  file: storedFileSchema.extend({ pages: z.int().nullable() }).nullable(),
  /** The warnings from the latest rendering or composing. They quote the data, and are erased with it. */
  warnings: z.array(wordedWarningSchema).default([]),
  /** Raised when a delivery is meant to be a new one for its receiver. */
  edition: z.int(),
  /** What the mail server has said about each address of a mail's edition. A request hands it to a reprocessed mail. */
  recipients: z
    .object({
      edition: z.int(),
      accepted: z.array(z.string()),
      refused: z.array(refusedRecipientSchema),
      /** The server's answer to each attempt that it took, with the addresses that got the mail by it. */
      receipts: z.array(z.object({ answer: z.string(), addresses: z.array(z.string()) })).default([]),
    })
    .nullable()
    .default(null),
  /** The addresses to which a person has had the mail sent, in place of all its own. */
  sendTo: z.string().nullable().default(null),
  /** Its templates' search fields, and its mail's addresses. A request hands them down. */
  searchValues: z.array(searchValueSchema).default([]),
  /**
   * Whether its search terms have their index rows. It gets them with its own first step, since the transaction that makes
   * a request's processes has no room for those of all.
   */
  isIndexed: z.boolean().default(false),
  einvoice: z.object({ profile: z.enum(einvoiceProfiles), format: z.enum([...einvoiceFormats, "zugferd"]) }).nullable(),
  collector: z
    .object({
      key: z.string(),
      records: z.int(),
      bytes: z.int(),
      closeAtCount: z.int(),
      /** With these, it ends in a batch and not in one request. */
      batch: batchSettingsSchema.optional(),
    })
    .nullable(),
  batch: batchSchema.nullable(),
  logLength: z.int(),

  /** When its request was accepted. It is the time that its documents print. */
  acceptedAt: z.number(),
  /** When the first of the requests that corrected one another was accepted. The customer has waited since then. */
  firstAcceptedAt: z.number(),
  createdAt: z.number(),
  deliveredAt: z.number().nullable(),
  finishedAt: z.number().nullable(),
  /** When it was counted for each event. Each counts once, however often an action sets it going again. */
  countedAt: z.partialRecord(z.enum(["finished", "failed"]), z.number()),
});
export type Process = z.infer<typeof processSchema>;
export type ProcessRef = Pick<Process, "tenantId" | "id">;

/** The first format kept neither the first acceptance nor the times of counting. These are the nearest that it has. */
function withTimes(stored: unknown): unknown {
  const { counted, ...process } = Object(stored);
  const times = { finished: process.finishedAt, failed: process.failure?.at };
  const countedAt = Object.entries(times)
    .filter(([event]) => counted.includes(event))
    .map(([event, at]) => [event, at ?? process.createdAt]);
  return { ...process, firstAcceptedAt: process.acceptedAt, countedAt: Object.fromEntries(countedAt) };
}

/** Each has a partition of its own, so that no step contends with another process. */
export const processes = defineRecord({
  name: "process",
  nature: "business",
  schema: processSchema,
  partition: ["tenantId", "id"],
  sort: [],
  usual: {
    ...perChannel(() => null),
    subTenant: null,
    comment: null,
    blocked: false,
    failure: null,
    anonymized: false,
    notBefore: null,
    failingSince: null,
    line: null,
    gate: null,
    errand: null,
    actedAt: null,
    awaitedUntil: null,
    successorId: null,
    discardReason: null,
    workflow: null,
    recipients: null,
    sendTo: null,
    searchValues: [],
    isIndexed: false,
    einvoice: null,
    collector: null,
    batch: null,
    batchRow: null,
  },
  upgrades: [withTimes],
  dueAt: (process) => process.dueAt,
  isHousekeeping: ({ finishedAt }) => finishedAt !== null,
});

/** What a collector has gathered, as JSON text. */
export const collectedRecords = defineRecord({
  name: "collected",
  nature: "business",
  schema: z.object({ tenantId: z.string(), id: z.int(), index: z.int(), data: z.string() }),
  partition: ["tenantId", "id"],
  sort: ["index"],
});

/** A person has ended it, and nothing more of it may go out. */
export function isWithdrawn({ state }: Pick<Process, "state">): boolean {
  return withdrawnStates.some((withdrawn) => withdrawn === state);
}

/** A document or e-invoice that was made again for a reprocessed mail. It goes nowhere by itself. */
export function isOnlyAttached({ mailOnly, type }: Process): boolean {
  return mailOnly && type !== "email";
}

/** The fields of a process that has no failure and waits for nothing. */
export const untroubled = {
  blocked: false,
  failure: null,
  failedAttempts: 0,
  failingSince: null,
  notBefore: null,
  line: null,
} as const satisfies Partial<Process>;

/** Its delivery has failed, and is tried again without anyone's help. */
export function isRetrying({ failure, blocked, step }: Process): boolean {
  return failure !== null && !blocked && step !== null;
}

/** False while a process is finished, blocked, or held at its gate: then only something else can move it on. */
export function isUnderWay({ step, blocked, gate }: Process): boolean {
  return step !== null && !blocked && !(gate?.step === step && gate.waitsFor.length > 0);
}
