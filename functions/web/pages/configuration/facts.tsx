import { type ReactNode, useState } from "react";
import type { FormField, TypeView } from "../../../../shared/contracts/app/configuration.ts";
import { useFormats, useLanguage, useTexts } from "../../language/index.ts";
import { HtmlFrame } from "../../ui/index.ts";
import { changedWords, type WordingPassage } from "../proposals/comparison/changed-words.ts";
import { editableText, type Fields, type Shown } from "./content.ts";
import { StoredFileLink } from "./stored-file.tsx";
import { texts } from "./texts.ts";

/** One line of what a version holds. Two with the same `text` are the same. */
export interface Fact {
  key: string;
  label: string;
  text: string;
  control?: FormField["control"];
  file?: ReactNode;
}

const codeControls = ["html", "condition", "jsonata", "settings", "json", "formFields"];
/** A longer text is shown on request, and without marks. */
const shownLength = 100_000;

/** Gives a reader of all that a version of this type holds, set or not. */
export function useFacts(type: TypeView): (shown: Shown) => Fact[] {
  const t = useTexts(texts);
  const language = useLanguage();
  const formats = useFormats();

  function inWords(value: unknown, control?: FormField["control"]): string {
    if (control !== "value" && typeof value === "boolean") return value ? t.yes : t.no;
    const isList = control === "references" || control === "list";
    return isList && Array.isArray(value) ? value.join(", ") : editableText(value ?? "");
  }

  function own(declared: FormField[], fields: Fields, prefix = ""): Fact[] {
    return declared.flatMap(({ name, label, control, earlier, choices, fields: inner }) => {
      const title = prefix + label[language];
      if (inner) return own(inner, Object(fields[name]), `${title}: `);
      const text = inWords(fields[name] ?? earlier, control);
      return [{ key: prefix + name, label: title, control, text: choices?.[text]?.[language] ?? text }];
    });
  }

  return ({ version, fields, source }) => {
    const shared = {
      ...(type.branded && { brandIdentifier: version.brandIdentifier }),
      subTenant: version.subTenant,
      subTenantDefault: version.subTenantDefault || null,
      description: version.description,
      comment: version.comment,
      active: version.active,
      activeFrom: version.activeFrom ? formats.dateTime(version.activeFrom) : t.atOnce,
    };
    const labels: Record<string, string> = t.shared;
    return [
      ...type.files.map(({ slot, label }): Fact => {
        const file = version.files[slot];
        const shown = file && <StoredFileLink file={file} source={source} />;
        return { key: slot, label: label[language], text: file ? file.sha256 + file.fileName : "", file: shown };
      }),
      ...own(type.fields, fields),
      ...Object.entries(shared).map(([key, value]) => ({ key, label: labels[key] ?? key, text: inWords(value) })),
    ];
  };
}

export function markDifferences(before: Fact, after: Fact): { before?: WordingPassage[]; after?: WordingPassage[] } {
  const isComparable = [before, after].every(({ text, file }) => text && !file && text.length <= shownLength);
  return isComparable ? changedWords(before.text, after.text) : {};
}

export function FactValue({
  fact,
  marks,
  mark: Mark = "ins",
}: {
  fact: Fact;
  marks?: WordingPassage[] | undefined;
  mark?: "ins" | "del";
}): ReactNode {
  const t = useTexts(texts);
  const [isWhole, setWhole] = useState(false);
  const { text, control = "plain", file, label } = fact;
  if (file) return file;
  if (!text) return <span className="muted">{t.notSet}</span>;
  const isCut = !isWhole && text.length > shownLength;
  return (
    <div className="stack tight">
      {control === "html" && <HtmlFrame title={t.preview(label)} html={text.replace(/<<(.{1,200}?)>>/g, "«$1»")} />}
      <div className="fact-text" data-code={codeControls.includes(control)}>
        {control === "color" && <span className="swatch" style={{ backgroundColor: text }} />}
        {marks?.map((passage) => (passage.changed ? <Mark key={passage.start}>{passage.text}</Mark> : passage.text)) ??
          (isCut ? `${text.slice(0, shownLength)}…` : text)}
      </div>
      {isCut && (
        <button type="button" className="button small" onClick={() => setWhole(true)}>
          {t.showAll}
        </button>
      )}
    </div>
  );
}

export function FactList({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="rows">
      {facts
        .filter(({ text }) => text)
        .map((fact) => (
          <div key={fact.key} className="fact">
            <dt>{fact.label}</dt>
            <dd>
              <FactValue fact={fact} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
