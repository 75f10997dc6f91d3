import { useInfiniteQuery } from "@tanstack/react-query";
import { Layers, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { pagePaths } from "../../../../shared/contracts/app/pages.ts";
import { api } from "../../api/index.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { Empty, Heading, Loaded } from "../../ui/index.ts";
import { MoreButton, StateBadges } from "../processes/index.ts";
import { newBatchPath } from "./paths.ts";
import { texts } from "./texts.ts";

export function BatchList(): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const query = useInfiniteQuery({
    queryKey: ["batches"],
    queryFn: ({ pageParam, signal }) =>
      api("GET /processes", { query: { processType: "batch", page: pageParam }, signal }),
    initialPageParam: 1,
    getNextPageParam: ({ pagination }) => pagination.nextPage,
    gcTime: 0,
  });
  const start = (
    <Link className="button primary" href={newBatchPath}>
      <Plus />
      {t.newBatch}
    </Link>
  );
  return (
    <>
      <Heading title={t.title} lead={t.lead} actions={start} />
      <Loaded query={query}>
        {({ pages }) => {
          const batches = pages.flatMap(({ items }) => items);
          return batches.length === 0 ? (
            <Empty icon={Layers} title={t.none}>
              <p>{t.noneText}</p>
            </Empty>
          ) : (
            <div className="stack">
              <ul className="rows" aria-label={t.title}>
                {batches.map((batch) => (
                  <li key={batch.id} className="process-line">
                    <span>
                      <Link href={pagePaths.batch(batch.id)}>{t.named(batch.id)}</Link>{" "}
                      <span className="detail">
                        {batch.template} · {formats.dateTime(batch.createdAt)}
                      </span>
                    </span>
                    <StateBadges process={batch} />
                  </li>
                ))}
              </ul>
              <MoreButton query={query} />
            </div>
          );
        }}
      </Loaded>
    </>
  );
}
