import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { BatchDraftView, BatchSettings } from "../../../../shared/contracts/app/batches.ts";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import type { ListReadingOptions } from "../../../../shared/contracts/lists.ts";
import { api, hasCode } from "../../api/index.ts";
import { ChooseAgain } from "../../files/index.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, Heading, Loading, useKept } from "../../ui/index.ts";
import { Columns, ListFindings } from "./columns.tsx";
import { EarlierRun } from "./earlier-run.tsx";
import { type ChosenList, ListChooser, ReadingOptions } from "./list-fields.tsx";
import { Samples } from "./samples.tsx";
import { OutputFields, TemplatePicker } from "./settings-fields.tsx";
import { texts } from "./texts.ts";

const blank: BatchSettings = { template: "", output: "pdf" };

/** A list is not kept itself, since it holds people's data that an erasure could not reach in the browser. */
interface ListInput {
  file: Pick<ChosenList, "name" | "sha256"> | null;
  options: ListReadingOptions;
}

const noList: ListInput = { file: null, options: {} };

/** The list is read again whenever a choice changes, so what is on screen is always what would be started. */
export function NewBatch(): ReactNode {
  const t = useTexts(texts);
  const [, navigate] = useLocation();
  const [settings, setSettings] = useKept(["new batch"], blank);
  const [list, setList] = useState<ChosenList | null>(null);
  const [{ file, options }, setListInput, keptList] = useKept(["batch list"], noList);
  const setOptions = (next: ListReadingOptions): void => setListInput({ file, options: next });
  const isComplete = list !== null && settings.template !== "" && settings.emailServer !== "";
  const reading = useQuery<BatchDraftView>({
    queryKey: ["batch-reading", list?.key, settings, options],
    queryFn: isComplete
      ? ({ signal }) => api("POST /batch-drafts", { query: { ...settings, ...options }, body: list.content, signal })
      : skipToken,
    placeholderData: (previous) => previous,
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const start = useMutation({
    mutationFn: (id: string) => api("POST /batch-drafts/:id/start", { params: { id } }),
    onSuccess({ id }) {
      keptList.forget();
      navigate(pagePaths.batch(id), { replace: true });
    },
    // The template has changed or the list has expired, so the person looks again before the next click.
    onError: (error) => (hasCode(error, "CONFLICT") || hasCode(error, "RESOURCE_EXPIRED")) && reading.refetch(),
  });
  const draft = isComplete && !reading.error ? reading.data : undefined;
  const forgetColumns = (): void => setOptions({ ...options, columns: undefined });

  /** Another file may be written in another way, so only the choice of columns carries over to it. */
  function chooseList(chosen: ChosenList, listLocale: string | undefined): void {
    const { name, sha256 } = chosen;
    setList(chosen);
    setListInput({
      file: { name, sha256 },
      options: sha256 === file?.sha256 ? options : { columns: options.columns, listLocale },
    });
  }

  return (
    <>
      <Heading title={t.newBatch} lead={t.newLead} />
      <div className="batch-layout">
        <div className="stack">
          <section className="card stack" aria-label={t.source}>
            <h2>{t.source}</h2>
            <TemplatePicker
              settings={settings}
              onChange={(next) => {
                setSettings(next);
                forgetColumns();
              }}
            />
            {file && !list && <ChooseAgain fileName={file.name} />}
            <ListChooser list={list} onChosen={chooseList} />
            {isComplete && (
              <ErrorNotice
                error={reading.error}
                meanings={{ INVALID_INPUT: t.unreadable, CONFLICT: t.otherOutput }}
                onRetry={() => reading.refetch()}
              >
                {options.columns && (
                  <button type="button" className="button small" onClick={forgetColumns}>
                    {t.forgetColumns}
                  </button>
                )}
              </ErrorNotice>
            )}
            {list && <ReadingOptions key={list.key} list={list} options={options} onChange={setOptions} />}
          </section>
          {draft && (
            <section className="card stack" aria-label={t.columns}>
              <h2>{t.columns}</h2>
              <Columns
                draft={draft}
                onChoose={(columns) => setOptions({ ...options, columns: { ...options.columns, ...columns } })}
              />
              <ListFindings draft={draft} />
            </section>
          )}
          <section className="card stack" aria-label={t.result}>
            <h2>{t.result}</h2>
            <OutputFields settings={settings} fields={draft?.fields ?? []} onChange={setSettings} />
          </section>
          <ErrorNotice error={start.error} meanings={{ CONFLICT: t.changed, RESOURCE_EXPIRED: t.changed }} />
          <EarlierRun run={draft?.earlierRun} />
          <div className="actions end">
            <button
              type="button"
              className="button primary"
              disabled={!draft || reading.isFetching || start.isPending}
              onClick={() => draft && start.mutate(draft.id)}
            >
              {draft ? t.start(draft.records, Boolean(settings.emailServer)) : t.startPlain}
            </button>
          </div>
        </div>
        {reading.isFetching ? (
          <Loading />
        ) : draft ? (
          <Samples key={draft.id} id={draft.id} />
        ) : (
          <p className="muted batch-waiting">{t.noSamples}</p>
        )}
      </div>
    </>
  );
}
