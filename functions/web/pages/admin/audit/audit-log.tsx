import { useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type AuditEntryView, commandLineName } from "../../../../../shared/contracts/app/administration.ts";
import type { QueryOf } from "../../../../../shared/contracts/app/route-shapes.ts";
import { api } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { useWallClock } from "../../../language/wall-clock.ts";
import { Empty, ErrorNotice, Field, Form, Heading, Loaded } from "../../../ui/index.ts";
import { eventTexts } from "./event-texts.ts";
import { texts } from "./texts.ts";

const goodResults = ["ok", "applied", "rejected", "delivered"];

const wordsFor = (name: string, words: Record<string, string>): string => words[name] ?? name;

export function AuditLog(): ReactNode {
  const t = useTexts(texts);
  const wallClock = useWallClock();
  const [filter, setFilter] = useState<QueryOf<"GET /audit">>({ search: "" });
  const { actions, results } = useTexts(eventTexts);
  const sought = filter.search?.trim().toLowerCase();
  const named = [actions, results, { [commandLineName]: t.commandLine }]
    .flatMap((words) => Object.entries(words))
    .flatMap(([name, words]) => (sought && words.toLowerCase().includes(sought) ? [name] : []))
    .join(",");
  const log = useInfiniteQuery({
    queryKey: ["audit", filter, named],
    queryFn: ({ pageParam: after, signal }) => api("GET /audit", { query: { ...filter, named, after }, signal }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    gcTime: 0,
  });
  const entries = log.data?.pages.flatMap(({ items }) => items) ?? [];

  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <Form
        holdsOnly="search"
        onSubmit={(field) =>
          setFilter({ search: field("search"), ...(field("until") && { until: wallClock.toInstant(field("until")) }) })
        }
      >
        <div className="audit-filter">
          <Field label={t.search} name="search" type="search" required={false} placeholder={t.searchHint} />
          <Field label={t.until} name="until" type="datetime-local" required={false} />
          <button type="submit" className="button">
            {t.show}
          </button>
        </div>
      </Form>
      <Loaded query={log}>
        {() =>
          entries.length === 0 ? (
            <Empty icon={ScrollText} title={t.none}>
              <p>{log.hasNextPage ? t.noneYet : t.noneText}</p>
            </Empty>
          ) : (
            <ul className="rows" aria-label={t.title}>
              {entries.map((entry) => (
                <Entry key={entry.id} entry={entry} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {log.data && <ErrorNotice error={log.error} />}
      {log.hasNextPage && (
        <button type="button" className="button" disabled={log.isFetchingNextPage} onClick={() => log.fetchNextPage()}>
          {t.older}
        </button>
      )}
    </>
  );
}

function Entry({ entry }: { entry: AuditEntryView }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { actions, results } = useTexts(eventTexts);
  const connection = entry.connectionName ?? entry.connectionId;
  return (
    <li className="audit-entry">
      <time className="detail" dateTime={entry.at} title={entry.at}>
        {formats.dateTime(entry.at)}
      </time>
      <div>
        <p>{entry.email === commandLineName ? t.commandLine : entry.email}</p>
        {entry.delegatedBy && <p className="detail">{t.delegatedBy(entry.delegatedBy)}</p>}
        {connection && <p className="detail">{t.through(connection)}</p>}
      </div>
      <div>
        <p>{wordsFor(entry.action, actions)}</p>
        <p className="detail">
          <code>{entry.action}</code> {entry.target}
        </p>
      </div>
      <span
        className="badge"
        title={entry.result}
        data-tone={goodResults.includes(entry.result) ? undefined : "danger"}
      >
        {wordsFor(entry.result, results)}
      </span>
    </li>
  );
}
