import { useMutation, useQueryClient } from "@tanstack/react-query";
import { FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { languages } from "../../../../shared/contracts/access.ts";
import { configurationPaths } from "../../../../shared/contracts/app/configuration.ts";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { isProposed } from "../../../../shared/contracts/app/proposals.ts";
import { type StarterChoice, starterNames } from "../../../../shared/contracts/app/workbench.ts";
import { api, hasCode } from "../../api/index.ts";
import { ChooseAgain, useUploadState } from "../../files/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import {
  Dialog,
  DialogButtons,
  ErrorNotice,
  Field,
  Form,
  Heading,
  Switcher,
  useKept,
  useKeptFields,
} from "../../ui/index.ts";
import { discardUpload, saveFields } from "../configuration/save-fields.ts";
import { texts as configurationTexts } from "../configuration/texts.ts";
import { dataIn } from "../workbench/sample.ts";
import { TemplateUpload } from "../workbench/template-upload.tsx";
import { texts } from "./texts.ts";

/** A Word file that waits for its identifier. A starter has test data too. */
interface Candidate {
  artifactId: string;
  name: string;
  data?: string;
}

/** Programs send it for years, so it has only letters, digits and hyphens. macOS names files with decomposed umlauts. */
function asIdentifier(name: string): string {
  const words = name
    .replace(/\.docx$/i, "")
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join("-") ?? "";
}

export function AddTemplate(): ReactNode {
  const t = useTexts(texts);
  const [language, setLanguage] = useState(useLanguage());
  const [{ candidate }, keep, kept] = useKept<{ candidate: Candidate | null }>(["new template"], { candidate: null });
  const setCandidate = (chosen: Candidate): void => keep({ candidate: chosen });
  const upload = useUploadState(candidate?.artifactId);
  const starting = useMutation({
    mutationFn: (body: StarterChoice) => api("POST /workbench/starters", { body }),
    onSuccess: (file, choice) => setCandidate({ ...file, name: texts[choice.language].names[choice.name] }),
  });

  function giveUp({ artifactId }: Candidate): void {
    discardUpload(artifactId);
    kept.discard();
  }

  return (
    <>
      <Heading title={t.add} lead={t.addLead} />
      <section className="stack tight" aria-label={t.own}>
        <h2>{t.own}</h2>
        {candidate && upload === "gone" && <ChooseAgain fileName={candidate.name} />}
        <TemplateUpload
          label={t.chooseFile}
          onSound={({ artifactId, fileName }) => setCandidate({ artifactId, name: fileName })}
        />
      </section>
      <section className="stack tight" aria-label={t.starters}>
        <div className="first-run-head">
          <div>
            <h2>{t.starters}</h2>
            <p className="muted">{t.startersText}</p>
          </div>
          <Switcher label={t.language} options={languages} value={language} onChange={setLanguage}>
            {(one) => t.languages[one]}
          </Switcher>
        </div>
        <div className="starters">
          {starterNames.map((name) => (
            <button
              key={name}
              type="button"
              className="card"
              disabled={starting.isPending}
              onClick={() => starting.mutate({ name, language })}
            >
              <FileText />
              <strong>{t.names[name]}</strong>
              <span className="muted">{t.about[name]}</span>
            </button>
          ))}
        </div>
        <ErrorNotice error={starting.error} />
      </section>
      <p>
        <Link href={`${configurationPaths.list("templates")}/new`}>{t.allSettings}</Link>
      </p>
      {candidate && upload === "there" && (
        <NameDialog candidate={candidate} onAdded={kept.forget} onClose={() => giveUp(candidate)} />
      )}
    </>
  );
}

/** Gives the address of the new template, or of the proposal that it has become. */
async function addTemplate({ artifactId, data }: Candidate, identifier: string): Promise<string> {
  const beside = { scheduled: undefined, basedOn: undefined };
  const saved = await saveFields("templates", undefined, { identifier, fileArtifactId: artifactId }, beside);
  discardUpload(artifactId);
  if (data) {
    // Test data that already has this name is the user's own, and stays.
    await saveFields("test_data", undefined, { name: identifier, data: dataIn(data) }, beside).catch(
      (error: unknown) => {
        if (!hasCode(error, "CONFLICT")) throw error;
      },
    );
  }
  return isProposed(saved) ? pagePaths.proposal(saved.proposalId) : configurationPaths.version("templates", saved.id);
}

interface NameDialogProps {
  candidate: Candidate;
  onAdded: () => void;
  onClose: () => void;
}

function NameDialog({ candidate, onAdded, onClose }: NameDialogProps): ReactNode {
  const t = useTexts(texts);
  const { shared } = useTexts(configurationTexts);
  const client = useQueryClient();
  const [, navigate] = useLocation();
  const kept = useKeptFields(["new template", candidate.name]);
  const adding = useMutation({
    mutationFn: (identifier: string) => addTemplate(candidate, identifier),
    onSuccess(path) {
      kept.forget();
      onAdded();
      navigate(path);
    },
    onSettled: () => void client.invalidateQueries({ queryKey: ["configuration"] }),
  });
  return (
    <Dialog title={t.add} onClose={onClose}>
      <Form kept={kept} onSubmit={(field) => adding.mutate(field("identifier"))}>
        <Field
          name="identifier"
          label={shared.identifier}
          hint={t.identifierHint}
          defaultValue={asIdentifier(candidate.name)}
        />
        <ErrorNotice error={adding.error} meanings={{ CONFLICT: t.taken }} />
        <DialogButtons submit={t.create} busy={adding.isPending} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
