import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { WordedParagraph } from "../../../../shared/contracts/app/workbench.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, Field, Loaded, Notice } from "../../ui/index.ts";
import { texts } from "./texts.ts";

const shownAtOnce = 100;

/** New words by the paragraph's present ones, so that they find it again in a later version. */
export type TypedWording = Record<string, string>;

/** Paragraphs with the same words are told apart by a number. It ends the key, so that no key reads as the name of a secret. */
function withKeys(paragraphs: WordedParagraph[]): (WordedParagraph & { key: string; number: number })[] {
  const counts = new Map<string, number>();
  return paragraphs.map((paragraph, index) => {
    const count = (counts.get(paragraph.text) ?? 0) + 1;
    counts.set(paragraph.text, count);
    return { ...paragraph, key: `${paragraph.text} ${count}`, number: index + 1 };
  });
}

interface WordingEditorProps {
  templateId: number;
  typed: TypedWording;
  onChange: (typed: TypedWording) => void;
  /** Is given the id of a temporary file that has the new wording. */
  onReworded: (artifactId: string) => void;
}

export function WordingEditor({ templateId: id, typed, onChange, onReworded }: WordingEditorProps): ReactNode {
  const t = useTexts(texts);
  const [search, setSearch] = useState("");
  const query = useQuery({
    queryKey: ["template wording", id],
    queryFn: () => api("GET /workbench/templates/:id/wording", { params: { id } }),
    select: withKeys,
    staleTime: Infinity,
  });
  const paragraphs = (query.data ?? []).flatMap(({ key, start, text }) => {
    const now = typed[key] ?? text;
    return now === text ? [] : { start, text: now };
  });
  const homeless = Object.entries(typed).filter(([key, now]) =>
    query.data?.every((one) => one.key !== key && one.text !== now),
  );

  function enter(key: string, now: string | undefined): void {
    const { [key]: _, ...others } = typed;
    onChange(now === undefined ? others : { ...others, [key]: now });
  }

  const rewording = useMutation({
    mutationFn: () => api("POST /workbench/templates/:id/wording", { params: { id }, body: { paragraphs } }),
    onSuccess: ({ artifactId }) => onReworded(artifactId),
  });
  return (
    <section className="stack tight" aria-label={t.wording}>
      {homeless.map(([key, now]) => (
        <Notice
          key={key}
          tone="warning"
          title={t.homeless}
          actions={
            <button type="button" className="button small" onClick={() => enter(key, undefined)}>
              {t.dropHomeless}
            </button>
          }
        >
          <p>{now}</p>
        </Notice>
      ))}
      <Field
        label={t.findWording}
        hint={t.wordingLead}
        type="search"
        required={false}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Loaded query={query}>
        {(all) => {
          const found = all.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));
          return (
            <div className="wording-fields">
              {found.slice(0, shownAtOnce).map(({ key, text, number }) => (
                <textarea
                  key={key}
                  aria-label={t.wordingOf(number)}
                  data-changed={key in typed}
                  value={typed[key] ?? text}
                  onChange={({ target }) => enter(key, target.value === text ? undefined : target.value)}
                  onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
                />
              ))}
              {found.length > shownAtOnce && <p className="detail">{t.moreWording(found.length - shownAtOnce)}</p>}
            </div>
          );
        }}
      </Loaded>
      {paragraphs.length > 0 && (
        <div className="stack tight wording-actions">
          <ErrorNotice error={rewording.error} />
          <div className="actions">
            <button
              type="button"
              className="button primary"
              disabled={rewording.isPending}
              onClick={() => rewording.mutate()}
            >
              {t.compareWording}
            </button>
            <button type="button" className="button quiet" onClick={() => onChange({})}>
              {t.undoWording}
            </button>
          </div>
        </div>
      )}
    </section>
  );
}
