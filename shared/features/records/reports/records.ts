import * as z from "zod";
import { reportLimits } from "../../../contracts/limits.ts";
import { failureCategories, processTypes } from "../../../contracts/processes.ts";
import { reportKinds, reportStatuses } from "../../../contracts/reports.ts";
import { saidSchema } from "../../../contracts/said-schema.ts";
import { DAY } from "../../../contracts/units.ts";
import { defineRecord } from "../../../kernel/store/record-type.ts";
import { figuresSchema } from "./figures.ts";

const subTenant = z.string().nullable();

const outcomeSchema = z.object({
  tenantId: z.string(),
  day: z.string(),
  subTenant,
  at: z.number(),
  processId: z.int(),
  result: z.enum(["finished", "failed"]),
  processType: z.enum(processTypes),
  template: z.string(),
  brand: z.string(),
  externalId: z.string().nullable(),
  pages: z.int().nullable(),
  /** From the request's acceptance to the delivery. */
  durationMs: z.number().nullable(),
  failureCategory: z.enum(failureCategories).nullable(),
});
export type CountedOutcome = z.infer<typeof outcomeSchema>;

/** A row for each process that finished or failed, by the tenant's day. */
export const outcomes = defineRecord({
  name: "report-outcome",
  nature: "business",
  schema: outcomeSchema,
  partition: ["tenantId", "day"],
  sort: ["subTenant", "at", "processId", "result"],
  // Two days more, so that the first day that can be asked for is whole in every zone.
  endsAt: ({ at }) => at + (reportLimits.renderingDays + 2) * DAY,
});

/** Counters are sharded by process, so that steps at the same moment seldom write the same row. */
const counter = z.object({ tenantId: z.string(), month: z.string(), subTenant, shard: z.int() });

export const volumes = defineRecord({
  name: "report-volume",
  nature: "business",
  schema: counter.extend({ template: z.string(), brand: z.string(), figures: figuresSchema }),
  partition: ["tenantId", "month"],
  sort: ["subTenant", "template", "brand", "shard"],
});

const counts = z.record(z.string(), z.int());
const monthSchema = counter.extend({
  /** This and the next count are kept by day. */
  finished: counts,
  failures: counts,
  /** Deliveries by their class of duration. */
  durations: counts,
  withinTarget: z.int(),
  targetSeconds: z.array(z.int()),
  changedAt: z.number(),
  /** Null once the month's report has all that is counted here. */
  dueAt: z.number().nullable(),
});
export type MonthShard = z.infer<typeof monthSchema>;

export const monthShards = defineRecord({
  name: "report-month",
  nature: "business",
  schema: monthSchema,
  partition: ["tenantId", "month"],
  sort: ["subTenant", "shard"],
  dueAt: (shard) => shard.dueAt,
  isHousekeeping: () => true,
});

const reportSchema = z.object({
  tenantId: z.string(),
  kind: z.enum(reportKinds),
  id: z.string(),
  subTenant,
  /** Whether the report mentions sub-tenants, and so needs their module. */
  hasSubTenants: z.boolean(),
  from: z.string(),
  to: z.string(),
  status: z.enum(reportStatuses),
  problem: saidSchema.nullable(),
  createdAt: z.number(),
  dueAt: z.number().nullable(),
  /** `breakdowns` and `parts` are the hashes of JSON in storage. The parts list a rendering report's rows. */
  content: z
    .object({
      totals: figuresSchema,
      file: z.object({ fileName: z.string(), size: z.int(), sha256: z.string() }),
      breakdowns: z.string(),
      parts: z.array(z.string()),
    })
    .nullable(),
});
export type Report = z.infer<typeof reportSchema>;

export const reports = defineRecord({
  name: "report",
  nature: "business",
  schema: reportSchema,
  partition: ["tenantId", "kind"],
  sort: ["id"],
  dueAt: (report) => report.dueAt,
  endsAt: ({ kind, createdAt }) => (kind === "rendering" ? createdAt + reportLimits.renderingReportMs : null),
});
