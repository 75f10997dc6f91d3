import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { BatchView } from "../../../../shared/contracts/app/batches.ts";
import { type RowStatus, rowStatuses } from "../../../../shared/contracts/batches.ts";
import { callLimits } from "../../../../shared/contracts/limits.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { Loaded, ServerWords, Switcher } from "../../ui/index.ts";
import { MoreButton, processPath } from "../processes/index.ts";
import { texts } from "./texts.ts";

export const rowTones = {
  running: "accent",
  retrying: "warning",
  held: "warning",
  dropped: "neutral",
  done: "success",
} satisfies Record<RowStatus, string>;

/** It opens on the rows that need a person. */
export function BatchRows({ batch: { id, progress } }: { batch: BatchView }): ReactNode {
  const t = useTexts(texts);
  const [chosen, setChosen] = useState<RowStatus | null>(null);
  const present = rowStatuses.filter((one) => one !== "running" && progress[one] > 0);
  const status = [chosen, "held", "retrying", "done", "dropped"].flatMap((one) =>
    present.filter((other) => other === one),
  )[0];
  const query = useInfiniteQuery({
    // The first page of what is done fills once, and need not be read again every second.
    queryKey: [
      "batch-rows",
      id,
      status,
      status &&
        (status === "done" && progress.waiting > 0
          ? Math.min(progress.done, callLimits.defaultPageSize)
          : progress[status]),
    ],
    queryFn: ({ pageParam, signal }) =>
      api("GET /batches/:id/rows", { params: { id }, query: { status, page: pageParam }, signal }),
    initialPageParam: 1,
    getNextPageParam: ({ pagination }) => pagination.nextPage,
    placeholderData: (previous) => previous,
    enabled: status !== undefined,
    gcTime: 0,
  });
  if (!status) return null;
  return (
    <section className="stack tight" aria-label={t.rows}>
      <div className="batch-line">
        <h2>{t.rows}</h2>
        <Switcher label={t.rows} options={present} value={status} onChange={setChosen}>
          {(one) => t.statuses[one]}
        </Switcher>
      </div>
      {status === "held" && <p className="muted">{t.heldText}</p>}
      <Loaded query={query}>
        {({ pages }) => (
          <ul className="rows">
            {pages
              .flatMap(({ items }) => items)
              .map(({ part, row, label, requestId, processId, failure }) => (
                <li key={requestId} className="batch-row">
                  <Link href={processPath(processId ?? requestId)}>{t.row(part, row)}</Link>
                  <span>{label}</span>
                  {failure && <ServerWords message={failure} />}
                </li>
              ))}
          </ul>
        )}
      </Loaded>
      <MoreButton query={query} />
    </section>
  );
}
