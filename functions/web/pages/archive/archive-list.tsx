import { useInfiniteQuery } from "@tanstack/react-query";
import { Archive } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useSearchParams } from "wouter";
import type { ArchiveEntryView } from "../../../../shared/contracts/archive.ts";
import { archiveSources, archiveStates } from "../../../../shared/contracts/archive.ts";
import { addDays } from "../../../../shared/contracts/calendar.ts";
import { callLimits } from "../../../../shared/contracts/limits.ts";
import { api } from "../../api/index.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { useWallClock } from "../../language/wall-clock.ts";
import { Empty, Heading, Loaded } from "../../ui/index.ts";
import { MoreButton, terms } from "../processes/index.ts";
import { EntryDialog } from "./entry-dialog.tsx";
import { ArchiveFilterForm, type Filters } from "./filter-form.tsx";
import { texts } from "./texts.ts";

export function ArchiveList(): ReactNode {
  const t = useTexts(texts);
  const { toInstant } = useWallClock();
  const [address] = useSearchParams();
  const filters: Filters = useMemo(() => Object.fromEntries(address), [address]);
  const [opened, open] = useState<ArchiveEntryView>();
  const query = useInfiniteQuery({
    queryKey: ["archive", filters],
    queryFn({ pageParam: page, signal }) {
      const { from, to, search, state, source, legalCategory, legalHold, externalId } = filters;
      const query = {
        search,
        state: archiveStates.find((one) => one === state),
        source: archiveSources.find((one) => one === source),
        legalCategory,
        legalHold: legalHold ? legalHold === "true" : undefined,
        externalId,
        createdFrom: from && toInstant(`${from}T00:00`),
        createdBefore: to && toInstant(`${addDays(to, 1)}T00:00`),
        page,
        limit: callLimits.pageSize,
      };
      return api("GET /archive", { query, signal });
    },
    initialPageParam: 1,
    getNextPageParam: ({ pagination }) => pagination.nextPage,
    gcTime: 0,
  });
  // A new entry pushes older ones on to the next page, where they would come a second time.
  const byId = new Map(query.data?.pages.flatMap(({ items }) => items.map((entry) => [entry.id, entry])));
  const noMatch = query.hasNextPage ? t.noneYet : t.noMatch;

  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <ArchiveFilterForm filters={filters} />
      <div className="stack">
        <Loaded query={query}>
          {() =>
            byId.size === 0 ? (
              <Empty icon={Archive} title={t.none}>
                <p>{Object.keys(filters).length > 0 ? noMatch : t.noneText}</p>
              </Empty>
            ) : (
              <EntryTable entries={[...byId.values()]} onOpen={open} />
            )
          }
        </Loaded>
        <MoreButton query={query} />
      </div>
      {opened && <EntryDialog opened={opened} onClose={() => open(undefined)} />}
    </>
  );
}

function EntryTable({
  entries,
  onOpen,
}: {
  entries: ArchiveEntryView[];
  onOpen: (entry: ArchiveEntryView) => void;
}): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const formats = useFormats();
  return (
    <table className="process-table archive-table" aria-label={t.title}>
      <thead>
        <tr>
          {[t.file, words.externalId, t.category, t.retainUntil, t.archived].map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.id}>
            <th scope="row">
              <button type="button" onClick={() => onOpen(entry)}>
                {entry.fileName}
              </button>
            </th>
            <td>{entry.externalId}</td>
            <td>
              {entry.legalCategory}
              {entry.subTenant && <span className="detail"> · {entry.subTenant}</span>}
            </td>
            <td data-label={t.retainUntil}>
              <time dateTime={entry.retainUntil}>{formats.date(entry.retainUntil)}</time>{" "}
              {entry.state !== "retained" && <span className="badge">{t.states[entry.state]}</span>}{" "}
              {entry.legalHold && (
                <span className="badge" data-tone="warning">
                  {t.held}
                </span>
              )}
            </td>
            <td className="detail" data-label={t.archived}>
              <time dateTime={entry.createdAt}>{formats.dateTime(entry.createdAt)}</time>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
