import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { PackageOpen } from "lucide-react";
import type { ReactNode } from "react";
import { filePlaces } from "../../../../shared/contracts/app/files.ts";
import type { ExportChoices } from "../../../../shared/contracts/app/transfer.ts";
import { transferLimits } from "../../../../shared/contracts/limits.ts";
import { api } from "../../api/index.ts";
import { DownloadButton, TransferError, useDownload } from "../../files/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { Empty, ErrorNotice, Field, Heading, Loaded, Notice, RestoredNotice, useKept } from "../../ui/index.ts";
import { ItemName } from "./item-name.tsx";
import { texts } from "./texts.ts";

type Category = ExportChoices["categories"][number];

interface Choice {
  category: string;
  id: number;
}

interface Chosen {
  has: (choice: Choice) => boolean;
  set: (choices: Choice[], isChosen: boolean) => void;
}

const choicesOf = ({ category, items }: Category): Choice[] => items.map(({ id }) => ({ category, id }));

interface ExportInput {
  filter: { search: string; includeVersions: boolean };
  /** What is chosen stays so while the filter changes. */
  selected: Choice[];
}

const blank: ExportInput = { filter: { search: "", includeVersions: false }, selected: [] };

export function Export(): ReactNode {
  const t = useTexts(texts).export;
  const [{ filter, selected }, setInput, kept] = useKept(["export"], blank);
  const setFilter = (next: ExportInput["filter"]): void => setInput({ filter: next, selected });
  const setSelected = (next: Choice[]): void => setInput({ filter, selected: next });
  const choices = useQuery({
    queryKey: ["export", filter],
    queryFn: ({ signal }) => api("GET /export", { query: filter, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const selection: Record<string, number[]> = {};
  for (const { category, id } of selected) selection[category] = [...(selection[category] ?? []), id];
  const download = useDownload(filePlaces.session, async () => {
    const file = await api("POST /export", { body: { selection } });
    // A later export would otherwise begin with these versions, although newer ones may be in force by then.
    kept.forget();
    return file;
  });
  const chosen: Chosen = {
    has: ({ id }) => selected.some((one) => one.id === id),
    set(changed, isChosen) {
      const others = selected.filter(({ id }) => !changed.some((one) => one.id === id));
      setSelected(isChosen ? [...others, ...changed] : others);
    },
  };
  const filled = choices.data?.categories.filter(({ items }) => items.length > 0) ?? [];
  const mayExport = selected.length > 0 && selected.length <= transferLimits.versions;

  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <RestoredNotice {...kept} />
      <div className="transfer-options">
        <Field
          label={t.search}
          type="search"
          required={false}
          value={filter.search}
          onChange={({ target }) => setFilter({ ...filter, search: target.value })}
        />
        <label className="check">
          <input
            type="checkbox"
            checked={filter.includeVersions}
            onChange={({ target }) => setFilter({ ...filter, includeVersions: target.checked })}
          />
          {t.includeVersions}
        </label>
      </div>
      <Loaded query={choices}>
        {() =>
          filled.length === 0 ? (
            <Empty icon={PackageOpen} title={t.none}>
              <p>{filter.search ? t.noMatch : t.noneText}</p>
            </Empty>
          ) : (
            <div className="rows">
              {filled.map((category) => (
                <CategoryChoice key={category.category} category={category} chosen={chosen} />
              ))}
            </div>
          )
        }
      </Loaded>
      <p className="detail">{t.leftOut}</p>
      {choices.data && (
        <div className="transfer-bar">
          {mayExport && <Needs selection={selection} chosen={chosen} />}
          <TransferError error={download.error} />
          <ErrorNotice error={choices.error} />
          <p className="muted" aria-live="polite">
            {t.count(selected.length, transferLimits.versions)}
          </p>
          <button type="button" className="button quiet" onClick={() => setSelected([])}>
            {t.chooseNone}
          </button>
          <button type="button" className="button" onClick={() => chosen.set(filled.flatMap(choicesOf), true)}>
            {t.chooseAll}
          </button>
          <fieldset disabled={!mayExport}>
            <DownloadButton download={download} fileName="ZIP" className="button primary">
              {t.download}
            </DownloadButton>
          </fieldset>
        </div>
      )}
    </>
  );
}

/** Offers what the chosen items need and what is not chosen yet. */
function Needs({ selection, chosen }: { selection: Record<string, number[]>; chosen: Chosen }): ReactNode {
  const t = useTexts(texts).export;
  const language = useLanguage();
  const { data, error } = useQuery({
    queryKey: ["export needs", selection],
    queryFn: ({ signal }) => api("POST /export/needs", { body: { selection }, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const needed = data?.categories.filter(({ items }) => items.length > 0) ?? [];
  if (needed.length === 0) return <ErrorNotice error={error} />;
  const add = (
    <button type="button" className="button small" onClick={() => chosen.set(needed.flatMap(choicesOf), true)}>
      {t.addNeeded}
    </button>
  );
  const namesOf = ({ items }: Category): string => [...new Set(items.map(({ identifier }) => identifier))].join(", ");
  return (
    <Notice tone="warning" title={t.needed} actions={add}>
      <p>{needed.map((category) => `${category.label[language]}: ${namesOf(category)}`).join(" · ")}</p>
    </Notice>
  );
}

function CategoryChoice({ category, chosen }: { category: Category; chosen: Chosen }): ReactNode {
  const t = useTexts(texts).export;
  const label = category.label[useLanguage()];
  const all = choicesOf(category);
  return (
    <fieldset className="export-category" aria-label={label}>
      <label className="check">
        <input
          type="checkbox"
          checked={all.every(chosen.has)}
          onChange={({ target }) => chosen.set(all, target.checked)}
        />
        <h3>{label}</h3>
      </label>
      <div className="stack tight">
        {category.items.map((item) => {
          const choice = { category: category.category, id: item.id };
          return (
            <label key={item.id} className="check">
              <input
                type="checkbox"
                checked={chosen.has(choice)}
                onChange={({ target }) => chosen.set([choice], target.checked)}
              />
              <ItemName item={item} />
            </label>
          );
        })}
        {category.hasMore && <p className="detail">{t.more}</p>}
      </div>
    </fieldset>
  );
}
