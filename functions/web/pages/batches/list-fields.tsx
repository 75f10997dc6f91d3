import { Upload } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import { callLimits } from "../../../../shared/contracts/limits.ts";
import type { ListReadingOptions } from "../../../../shared/contracts/lists.ts";
import { sha256Of } from "../../files/index.ts";
import { useFormats, useLanguage, useTexts } from "../../language/index.ts";
import { Field, Notice, SelectField } from "../../ui/index.ts";
import { texts } from "./texts.ts";

export interface ChosenList {
  /** New with every choice, also of the same file after it has been corrected. */
  key: string;
  name: string;
  sha256: string;
  /** A copy in memory, so that saving the file again meanwhile changes nothing. */
  content: Blob;
}

const locales = ["de", "de-CH", "en-GB", "en-US", "fr"] as const;
const encodings = ["windows-1252", "windows-1250", "macintosh"] as const;
const isWorkbook = (name: string): boolean => /\.xls[xm]$/i.test(name);

interface ChooserProps {
  list: ChosenList | null;
  onChosen: (list: ChosenList, listLocale: string | undefined) => void;
}

export function ListChooser({ list, onChosen }: ChooserProps): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const most = useFormats().bytes(callLimits.bodyBytes);
  const [isOver, setOver] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function choose(file: File | undefined): Promise<void> {
    if (!file) return;
    const bytes = file.size > callLimits.bodyBytes ? null : await file.arrayBuffer().catch(() => undefined);
    setProblem(bytes ? null : bytes === null ? t.tooLarge(file.name, most) : t.cannotOpen(file.name));
    // A workbook does not say how its cells look. That depends on who opens it, which is this person.
    const own = locales.find((locale) => navigator.languages.includes(locale) && locale.startsWith(language));
    const listLocale = isWorkbook(file.name) ? (own ?? locales.find((locale) => locale === language)) : undefined;
    if (!bytes) return;
    const content = new Blob([bytes]);
    onChosen({ key: crypto.randomUUID(), name: file.name, sha256: await sha256Of(content), content }, listLocale);
  }

  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void choose(event.dataTransfer.files[0]);
  }

  return (
    <>
      <label className="file-chooser" data-over={isOver} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
        <Upload />
        <strong>{list?.name ?? t.chooseList}</strong>
        <span className="detail">{list ? t.chooseAnother : t.listHint(most)}</span>
        <input
          type="file"
          className="visually-hidden"
          accept=".xlsx,.xlsm,.csv,.tsv,.txt,.json"
          onChange={({ target }) =>
            // Emptied, the field reports the same file again after it has been corrected.
            choose(target.files?.[0]).finally(() => Object.assign(target, { value: "" }))
          }
        />
      </label>
      {problem && <Notice tone="danger" title={problem} />}
    </>
  );
}

interface OptionsProps {
  list: ChosenList;
  options: ListReadingOptions;
  onChange: (options: ListReadingOptions) => void;
}

export function ReadingOptions({ list, options, onChange }: OptionsProps): ReactNode {
  const t = useTexts(texts);
  const set = (name: keyof ListReadingOptions, value: string): void =>
    onChange({ ...options, [name]: value || undefined });
  return (
    <div className="batch-fields reading">
      <SelectField
        label={t.listLocale}
        value={options.listLocale ?? ""}
        onChange={({ target }) => set("listLocale", target.value)}
      >
        <option value="">{t.fromTheList}</option>
        {locales.map((locale) => (
          <option key={locale} value={locale}>
            {(1234.5).toLocaleString(locale, { minimumFractionDigits: 2 })} ·{" "}
            {new Date(2030, 11, 31).toLocaleDateString(locale)}
          </option>
        ))}
      </SelectField>
      {isWorkbook(list.name) ? (
        <Field
          label={t.sheet}
          placeholder={t.fromTheList}
          defaultValue={options.sheet}
          required={false}
          onBlur={({ target }) => target.value !== (options.sheet ?? "") && set("sheet", target.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && set("sheet", currentTarget.value)}
        />
      ) : (
        <SelectField
          label={t.encoding}
          value={options.encoding ?? ""}
          onChange={({ target }) => set("encoding", target.value)}
        >
          <option value="">UTF-8</option>
          {encodings.map((encoding) => (
            <option key={encoding} value={encoding}>
              {t.encodings[encoding]}
            </option>
          ))}
        </SelectField>
      )}
    </div>
  );
}
