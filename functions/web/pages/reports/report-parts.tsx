import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Language } from "../../../../shared/contracts/access.ts";
import { formatMonth } from "../../../../shared/contracts/report-words.ts";
import type { ReportSummary } from "../../../../shared/contracts/reports.ts";
import { SECOND } from "../../../../shared/contracts/units.ts";
import { apiBlob } from "../../api/index.ts";
import { DownloadButton, downloadInChunks, TransferError } from "../../files/index.ts";
import { useTexts } from "../../language/index.ts";
import { texts } from "./texts.ts";

export function refreshFor(reports: (ReportSummary | undefined)[] = []): number | false {
  return reports.some((report) => report?.status === "queued") && SECOND;
}

export function nameOf({ kind, from, to, subTenant }: ReportSummary, language: Language): string {
  // The days are the tenant's already, so no time zone may shift them.
  const days = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeZone: "UTC" });
  const period = kind === "monthly" ? formatMonth(from, language) : days.formatRange(new Date(from), new Date(to));
  return subTenant === null ? period : `${period} · ${subTenant}`;
}

/** The download, or why there is none. */
export function ReportFile({ report, className }: { report: ReportSummary; className: string }): ReactNode {
  const t = useTexts(texts);
  const { id, kind, status, file } = report;
  const download = useMutation({
    async mutationFn() {
      if (file)
        await downloadInChunks(file, (offset, length) =>
          apiBlob("GET /reports/:id/file", { params: { id }, query: { offset, length } }),
        );
    },
  });
  if (status !== "ready") {
    return (
      <span className="badge" data-tone={status === "failed" ? "danger" : "accent"}>
        {t.statuses[status]}
      </span>
    );
  }
  return (
    <span>
      <DownloadButton download={download} fileName={file?.fileName ?? id} className={className}>
        {kind === "monthly" ? "PDF" : "CSV"}
      </DownloadButton>
      <TransferError error={download.error} />
    </span>
  );
}
