import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { BatchFileView, BatchView } from "../../../../shared/contracts/app/batches.ts";
import { api, apiBlob } from "../../api/index.ts";
import { DownloadButton, downloadInChunks, TransferError } from "../../files/index.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { ErrorNotice, Notice } from "../../ui/index.ts";
import { texts } from "./texts.ts";

function FileLine({ id, file, isLatest }: { id: number; file: BatchFileView; isLatest: boolean }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { number, fileName, rows, pages, size, lackingRows, erased, discarded, outdatedDocuments, replaced } = file;
  const download = useMutation({
    mutationFn: () =>
      downloadInChunks(file, (offset, length) =>
        apiBlob("GET /batches/:id/files/:number", { params: { id, number }, query: { offset, length } }),
      ),
  });
  return (
    <li>
      <div className="process-line">
        <span>
          <strong>{fileName}</strong>{" "}
          <span className="detail">
            {[t.fileRows(rows), pages && t.pages(pages), formats.bytes(size)].filter(Boolean).join(" · ")}
          </span>{" "}
          {lackingRows > 0 && (
            <span className="badge" data-tone="warning">
              {t.lacks(lackingRows)}
            </span>
          )}{" "}
          {replaced && <span className="badge">{t.replaced}</span>}
          {!replaced && outdatedDocuments > 0 && (
            <span className="badge" data-tone="warning">
              {t.outdated(outdatedDocuments)}
            </span>
          )}
        </span>
        {erased || discarded ? (
          <span className="badge">{erased ? t.erased : t.discarded}</span>
        ) : (
          <DownloadButton download={download} fileName={fileName} className={isLatest ? "button primary" : "button"} />
        )}
      </div>
      <TransferError error={download.error} />
    </li>
  );
}

export function BatchFiles({ batch, onChange }: { batch: BatchView; onChange: () => unknown }): ReactNode {
  const t = useTexts(texts);
  const { id, state, output, progress, files, hasNewDocuments, makesFiles } = batch;
  const hasLeftOver = state === "discarded" || hasNewDocuments || progress.held + progress.retrying > 0;
  const add = useMutation({
    mutationFn: (body: { replaces?: number }) => api("POST /batches/:id/files", { params: { id }, body }),
    onSettled: onChange,
  });
  const offer = (label: string, wanted: { replaces?: number }): ReactNode => (
    <button type="button" className="button" disabled={add.isPending} onClick={() => add.mutate(wanted)}>
      {label}
    </button>
  );
  return (
    <>
      {files.length > 0 && (
        <ul className="rows" aria-label={t.files}>
          {files.map((file) => (
            <FileLine key={file.number} id={id} file={file} isLatest={file === files.at(-1)} />
          ))}
        </ul>
      )}
      {output !== "single" && !makesFiles && hasLeftOver && (
        <Notice tone="warning" title={t.noMoreFiles}>
          <p>{t.noMoreFilesText}</p>
        </Notice>
      )}
      {makesFiles && hasNewDocuments && (
        <Notice tone="neutral" title={t.newDocuments} actions={offer(t.packNew, {})}>
          <p>{t.newDocumentsText}</p>
        </Notice>
      )}
      {files
        .filter(({ canBeReplaced }) => canBeReplaced)
        .map(({ number, fileName, erased }) => (
          <Notice
            key={number}
            tone="warning"
            title={erased ? t.fileErased(fileName) : t.fileOutdated(fileName)}
            actions={offer(t.replace, { replaces: number })}
          >
            <p>{t.replaceText}</p>
          </Notice>
        ))}
      <ErrorNotice error={add.error} />
    </>
  );
}
