import { type InfiniteData, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import { Layers } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import type { FoundProcesses, ProcessFilters, ProcessSummary } from "../../../../../shared/contracts/app/processes.ts";
import { callLimits } from "../../../../../shared/contracts/limits.ts";
import type { ProcessType } from "../../../../../shared/contracts/processes.ts";
import { SECOND } from "../../../../../shared/contracts/units.ts";
import { api, useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { useWallClock } from "../../../language/wall-clock.ts";
import { Empty, Heading, Loaded, Notice, Switcher } from "../../../ui/index.ts";
import { MoreButton } from "../parts/more-button.tsx";
import { listPath } from "../parts/paths.ts";
import { isOperator } from "../parts/process-link.tsx";
import { refreshMs } from "../parts/queries.ts";
import { terms } from "../parts/texts.ts";
import { FilterForm } from "./filter-form.tsx";
import { ProcessTable } from "./process-table.tsx";
import { addressOf, filtersOf, isFiltered, readSearch, type Search } from "./search.ts";
import { SearchBox } from "./search-box.tsx";
import { allowsAny, type Selection } from "./selection.ts";
import { SelectionBar } from "./selection-bar.tsx";
import { texts } from "./texts.ts";

const typesInOrder: ProcessType[] = ["document", "email", "xml", "rendering_request", "data_collector", "batch"];

export function ProcessList(): ReactNode {
  const t = useTexts(texts);
  const { types } = useTexts(terms);
  const [, navigate] = useLocation();
  const [query] = useSearchParams();
  const search = useMemo(() => readSearch(query), [query]);
  const mayFind = isOperator(useSession());
  const text = mayFind ? (query.get("search")?.trim() ?? "") : "";
  if (text) {
    return (
      <>
        <Heading title={t.title} lead={t.lead} />
        <SearchBox text={text} />
        <Found text={text} />
      </>
    );
  }
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <div className="stack">
        <SearchBox />
        <Switcher
          label={t.type}
          options={typesInOrder}
          value={search.type}
          onChange={(type) => navigate(addressOf({ ...search, type, state: "" }))}
        >
          {(type) => types[type].many}
        </Switcher>
        <FilterForm search={search} />
      </div>
      <Results key={addressOf(search)} search={search} />
    </>
  );
}

function useProcesses(
  wanted: ProcessFilters & { processType?: ProcessType },
): [ProcessSummary[], UseInfiniteQueryResult<InfiniteData<FoundProcesses>>] {
  const query = useInfiniteQuery({
    queryKey: ["processes", wanted],
    queryFn: ({ pageParam: page, signal }) =>
      api("GET /processes", { query: { ...wanted, page, limit: callLimits.pageSize }, signal }),
    initialPageParam: 1,
    getNextPageParam: ({ pagination }) => pagination.nextPage,
    refetchInterval: ({ state }) => (state.data?.pages[0]?.isIndexing ? 2 * SECOND : refreshMs),
    gcTime: 0,
  });
  // A new process pushes older ones on to the next page, where they would come a second time.
  const byId = new Map(query.data?.pages.flatMap(({ items }) => items.map((process) => [process.id, process])));
  return [[...byId.values()], query];
}

/** Processes of every kind stand together here, so no action can be started on a selection. */
function Found({ text }: { text: string }): ReactNode {
  const t = useTexts(texts);
  const [processes, query] = useProcesses({ search: text });
  return (
    <div className="stack">
      {query.data?.pages[0]?.isIndexing && <Notice tone="neutral" title={t.indexing} />}
      <Loaded query={query}>
        {() =>
          processes.length === 0 ? (
            <Empty icon={Layers} title={t.none}>
              <p>{query.hasNextPage ? t.noneYet : t.notFound}</p>
            </Empty>
          ) : (
            <ProcessTable
              label={t.found}
              processes={processes}
              selectable={[]}
              selection={new Set()}
              onSelect={() => {}}
            />
          )
        }
      </Loaded>
      <MoreButton query={query} />
      <p>
        <Link href={listPath}>{t.showAll}</Link>
      </p>
    </div>
  );
}

function Results({ search }: { search: Search }): ReactNode {
  const t = useTexts(texts);
  const { types } = useTexts(terms);
  const mayAct = isOperator(useSession());
  const processType = search.type;
  const filters = filtersOf(search, useWallClock().toInstant);
  const [selection, setSelection] = useState<Selection>(new Set());
  const [processes, query] = useProcesses({ processType, ...filters });
  const selectable = processes.filter((process) => mayAct && allowsAny(process));

  function whyEmpty(): string {
    if (query.hasNextPage) return t.noneYet;
    return isFiltered(search) ? t.noMatch : t.noneText;
  }

  return (
    <div className="stack">
      <Loaded query={query}>
        {() =>
          processes.length === 0 ? (
            <Empty icon={Layers} title={t.none}>
              <p>{whyEmpty()}</p>
            </Empty>
          ) : (
            <ProcessTable
              label={types[processType].many}
              processes={processes}
              selectable={selectable}
              selection={selection}
              onSelect={setSelection}
            />
          )
        }
      </Loaded>
      <MoreButton query={query} />
      <SelectionBar
        processType={processType}
        filters={filters}
        selectable={selectable}
        selection={selection}
        hasMore={query.hasNextPage}
        onSelect={setSelection}
      />
    </div>
  );
}
