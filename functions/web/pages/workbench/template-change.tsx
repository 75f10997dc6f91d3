import { type ReactNode, useState } from "react";
import type { ScheduledChoice, TypeView, VersionView } from "../../../../shared/contracts/app/configuration.ts";
import type { FileView } from "../../../../shared/contracts/app/files.ts";
import type { TrialData } from "../../../../shared/contracts/app/workbench.ts";
import { ChooseAgain, useUploadState } from "../../files/index.ts";
import { useTexts } from "../../language/index.ts";
import {
  Dialog,
  DialogButtons,
  ErrorNotice,
  Field,
  Form,
  type KeptName,
  useKept,
  useKeptFields,
  useKeptStore,
} from "../../ui/index.ts";
import { storedContent } from "../configuration/content.ts";
import { OutdatedNotice } from "../configuration/outdated-notice.tsx";
import { useChange } from "../configuration/queries.ts";
import { discardUpload, saveFields } from "../configuration/save-fields.ts";
import { scheduleTexts } from "../configuration/schedule-texts.ts";
import { ScheduledVersions } from "../configuration/scheduled-versions.tsx";
import { ChunkedDownload } from "../configuration/stored-file.tsx";
import { texts as configurationTexts } from "../configuration/texts.ts";
import { OwnReview } from "./own-review.tsx";
import { TemplateUpload } from "./template-upload.tsx";
import { texts } from "./texts.ts";
import { type TypedWording, WordingEditor } from "./wording-editor.tsx";

interface TemplateChangeProps {
  type: TypeView;
  template: VersionView;
  sample: TrialData;
}

/** Input is kept for the item and not the version, so that it outlasts a colleague's save. */
const itemOf = ({ identifier, brandIdentifier, subTenant }: VersionView): KeptName => [
  identifier,
  brandIdentifier,
  subTenant,
];

const droppedName = (template: VersionView): KeptName => ["dropped file", ...itemOf(template)];

/** Whether a Word file was dropped on this template, and has been neither saved nor given up. */
export function useHasDroppedFile(template: VersionView): boolean {
  return useKeptStore().read(droppedName(template)) !== undefined;
}

/** A changed Word file, or changed wording, is compared with the template before it is saved. */
export function TemplateChange(props: TemplateChangeProps): ReactNode {
  const { type, template } = props;
  const t = useTexts(texts);
  const [{ dropped }, setDropped, keptFile] = useKept<{ dropped: FileView | null }>(droppedName(template), {
    dropped: null,
  });
  const upload = useUploadState(dropped?.artifactId);
  // The wording is kept and not the file made of it, which would undo a colleague's save.
  const [rewordedId, setRewordedId] = useState<string>();
  const draftId = rewordedId ?? (upload === "there" ? dropped?.artifactId : undefined);
  const [wording, setWording, keptWording] = useKept<TypedWording>(["wording", ...itemOf(template)], {});
  const { file } = template.files;

  function close(id: string): void {
    discardUpload(id);
    setRewordedId(undefined);
    keptFile.discard();
  }

  return (
    <div className="stack">
      {file && (
        <div className="actions">
          <ChunkedDownload
            chunks={storedContent(type.name, template.id).chunksOf(file.sha256)}
            fileName={file.fileName}
          >
            {t.downloadFile}
          </ChunkedDownload>
        </div>
      )}
      {dropped && upload === "gone" && <ChooseAgain fileName={dropped.fileName} />}
      <TemplateUpload label={t.dropFile} onSound={(sound) => setDropped({ dropped: sound })} />
      <WordingEditor templateId={template.id} typed={wording} onChange={setWording} onReworded={setRewordedId} />
      {draftId && (
        <ChangeDialog
          {...props}
          artifactId={draftId}
          onSaved={() => {
            keptFile.forget();
            if (rewordedId) keptWording.forget();
          }}
          onClose={() => close(draftId)}
        />
      )}
    </div>
  );
}

interface ChangeDialogProps extends TemplateChangeProps {
  artifactId: string;
  onSaved: () => void;
  onClose: () => void;
}

function ChangeDialog({ type, template, sample, artifactId, onSaved, onClose }: ChangeDialogProps): ReactNode {
  const t = useTexts(texts);
  const { shared } = useTexts(configurationTexts);
  const { conflict } = useTexts(scheduleTexts);
  const [scheduled, setScheduled] = useState<ScheduledChoice>();
  const kept = useKeptFields(["version comment", ...itemOf(template)]);
  const fields = { fileArtifactId: artifactId };
  const change = useChange(type, async (comment: string) => {
    const beside = { scheduled, basedOn: template.basedOn };
    const saved = await saveFields(type.name, template.id, { ...fields, comment }, beside);
    kept.forget();
    onSaved();
    discardUpload(artifactId);
    return saved;
  });
  return (
    <Dialog title={t.reviewTitle(template.identifier)} size="full" onClose={onClose}>
      <div className="change-dialog">
        <OwnReview of={{ type: type.name, id: template.id }} against={{ fields, sample }} />
        <Form kept={kept} onSubmit={(field) => change.mutate(field("comment"))}>
          <ScheduledVersions type={type} versions={template.scheduled} choice={scheduled} onChange={setScheduled} />
          {template.state === "superseded" && !change.isSuccess ? (
            <OutdatedNotice type={type} version={template} tone="danger">
              <p>{t.overtaken}</p>
            </OutdatedNotice>
          ) : (
            <ErrorNotice error={change.error} meanings={{ CONFLICT: conflict }} />
          )}
          <div className="test-choices">
            <Field name="comment" label={shared.comment} required={false} />
            <DialogButtons submit={t.saveVersion} busy={change.isPending} onCancel={onClose} />
          </div>
        </Form>
      </div>
    </Dialog>
  );
}
