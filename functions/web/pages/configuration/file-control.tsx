import type { ReactNode } from "react";
import type { FormFile } from "../../../../shared/contracts/app/configuration.ts";
import { type FileView, filePlaces } from "../../../../shared/contracts/app/files.ts";
import { ChooseAgain, FileUpload, useUploadState } from "../../files/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { useFieldProblem } from "../../ui/index.ts";
import { discardUpload } from "./save-fields.ts";
import { texts } from "./texts.ts";

/** An upload, null for a stored file that is to go, or undefined while nothing has changed. */
export type FileChoice = FileView | null | undefined;

interface FileControlProps {
  slot: FormFile;
  storedName: string | undefined;
  choice: FileChoice;
  onChange: (choice: FileChoice) => void;
}

export function FileControl({ slot, storedName, choice, onChange }: FileControlProps): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const name = choice === undefined ? storedName : choice?.fileName;
  const problem = useFieldProblem(slot.input, slot.label[language]);
  const isGone = useUploadState(choice?.artifactId) === "gone";

  function choose(next: FileChoice): void {
    if (choice && choice.artifactId !== next?.artifactId) discardUpload(choice.artifactId);
    onChange(next);
  }

  return (
    <fieldset className="stack tight">
      <legend>{slot.label[language]}</legend>
      {name && (
        <div className="actions">
          <strong>{name}</strong>
          {(choice || slot.removedBy) && (
            <button type="button" className="button small" onClick={() => choose(choice ? undefined : null)}>
              {t.remove}
            </button>
          )}
        </div>
      )}
      {choice && isGone && <ChooseAgain fileName={choice.fileName} />}
      <FileUpload place={filePlaces.session} accept={slot.accept} label={name && t.replace} onUploaded={choose} />
      {problem && <p className="field-problem">{problem}</p>}
    </fieldset>
  );
}
