import { type ReactNode, useState } from "react";
import { type FileView, filePlaces } from "../../../../shared/contracts/app/files.ts";
import type { ImportCounts } from "../../../../shared/contracts/app/transfer.ts";
import { zipType } from "../../../../shared/contracts/files.ts";
import { ChooseAgain, deleteFile, FileUpload, useUploadState } from "../../files/index.ts";
import { useTexts } from "../../language/index.ts";
import { Heading, Loading, Notice, useKept } from "../../ui/index.ts";
import { ImportChoice } from "./import-choice.tsx";
import { texts } from "./texts.ts";

export function ImportScreen(): ReactNode {
  const t = useTexts(texts).import;
  const [{ file }, setInput, kept] = useKept<{ file: FileView | null }>(["import"], { file: null });
  const upload = useUploadState(file?.artifactId);
  const [done, setDone] = useState<ImportCounts | null>(null);

  function finish(counts: ImportCounts | null): void {
    // A file that cannot be released now expires by itself.
    if (file) deleteFile(filePlaces.session, file.artifactId).catch(() => {});
    kept.discard();
    setDone(counts);
  }

  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      {!file && done && (
        <Notice tone="success" title={t.done}>
          <p>{t.outcome(done)}</p>
        </Notice>
      )}
      {upload === "unknown" && <Loading />}
      {file && upload === "there" && <ImportChoice file={file} onFinished={finish} />}
      {file && upload === "gone" && <ChooseAgain fileName={file.fileName} />}
      {(!file || upload === "gone") && (
        <FileUpload
          place={filePlaces.session}
          accept={[zipType]}
          label={t.choose}
          onUploaded={(uploaded) => setInput({ file: uploaded })}
        />
      )}
    </>
  );
}
