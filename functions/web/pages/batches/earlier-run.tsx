import type { ReactNode } from "react";
import { Link } from "wouter";
import type { BatchDraftView } from "../../../../shared/contracts/app/batches.ts";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { useFormats, useMessageText, useTexts } from "../../language/index.ts";
import { Notice } from "../../ui/index.ts";
import { texts } from "./texts.ts";

export function EarlierRun({ run }: { run: BatchDraftView["earlierRun"] | undefined }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const inWords = useMessageText();
  if (!run) return null;
  return (
    <Notice tone="warning" title={t.alreadyRun}>
      <p>
        {t.alreadyRunText(inWords(run.startedBy), formats.dateTime(run.startedAt))}{" "}
        <Link href={pagePaths.batch(run.batchId)}>{t.named(run.batchId)}</Link>
      </p>
    </Notice>
  );
}
