import { ImprimaturError } from "../../../contracts/errors.ts";
import { type MimeType, pdfType } from "../../../contracts/files.ts";
import type { Breakdowns, Figures } from "../../../contracts/reports.ts";
import { say, sentences } from "../../../contracts/said.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { jsonBytes } from "../../../kernel/json.ts";
import type { BusinessServices, Services } from "../../../kernel/services.ts";
import type { Report } from "./records.ts";

type ReportRef = Pick<Report, "tenantId" | "id">;
type Content = NonNullable<Report["content"]>;

export const reportFolderOf = ({ tenantId, id }: ReportRef): string => `${tenantId}/reports/${id}`;

interface Made {
  totals: Figures;
  breakdowns: Breakdowns;
  fileName: string;
  bytes: Uint8Array;
  parts?: unknown[];
}

/** Each piece is named by its hash, so of two makers of one report neither overwrites the other's. */
export async function putPiece({ permanent }: BusinessServices, report: ReportRef, bytes: Uint8Array): Promise<string> {
  const hash = sha256(bytes);
  await permanent.put(`${reportFolderOf(report)}/${hash}`, bytes);
  return hash;
}

export async function putReportContent(services: BusinessServices, report: ReportRef, made: Made): Promise<Content> {
  const put = (bytes: Uint8Array): Promise<string> => putPiece(services, report, bytes);
  const { totals, fileName, bytes, parts = [] } = made;
  return {
    totals,
    file: { fileName, size: bytes.length, sha256: await put(bytes) },
    breakdowns: await put(jsonBytes(made.breakdowns)),
    parts: await Promise.all(parts.map((part) => put(jsonBytes(part)))),
  };
}

async function readPiece({ permanent }: Services, report: ReportRef, hash: string): Promise<Uint8Array> {
  const bytes = await permanent.get(`${reportFolderOf(report)}/${hash}`);
  if (bytes) return bytes;
  throw new ImprimaturError("CONFLICT", say("reportFileMissing", { id: report.id }), say("tellOperator"));
}

export async function readReportJson(services: Services, report: ReportRef, hash: string): Promise<unknown> {
  return JSON.parse(Buffer.from(await readPiece(services, report, hash)).toString());
}

export async function readReportFile(
  services: Services,
  report: Report,
): Promise<Content["file"] & { mimeType: MimeType; bytes: Uint8Array }> {
  const { id, kind, content, problem } = report;
  if (!content) {
    throw problem === null
      ? new ImprimaturError("CONFLICT", say("reportUnderWay", { id }), say("tryInAMoment"))
      : new ImprimaturError("CONFLICT", sentences(say("reportFailed", { id }), problem), say("startOtherReport"));
  }
  const bytes = await readPiece(services, report, content.file.sha256);
  return { ...content.file, mimeType: kind === "monthly" ? pdfType : "text/csv", bytes };
}
