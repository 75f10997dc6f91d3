import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Quota } from "../../../../../shared/contracts/app/files.ts";
import { pagePaths } from "../../../../../shared/contracts/app/pages.ts";
import { useSession } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { Heading, Loaded } from "../../../ui/index.ts";
import { useAddress } from "./queries.ts";
import { texts } from "./texts.ts";

interface WorkPageProps<Data> {
  page: "files" | "openWork";
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** What *Files* and *Open work* share: the heading, the way to the other, the refusals and the quota. */
export function WorkPage<Data extends { connectionName: string | null; quota: Quota }>(
  props: WorkPageProps<Data>,
): ReactNode {
  const { page, query, children } = props;
  const t = useTexts(texts);
  const { connectionId } = useAddress();
  const meanings = useSession().delegatedBy ? { ACCESS_DENIED: t.delegated } : t.refusals;
  const other = page === "files" ? "openWork" : "files";
  const name = query.data?.connectionName;
  const link = query.data && (
    <Link className="button" href={pagePaths[other](connectionId)}>
      {t.pages[other].title}
    </Link>
  );
  return (
    <>
      <Heading title={t.pages[page].title} lead={name ? t.pages[page].lead(name) : undefined} actions={link} />
      <Loaded query={query} meanings={meanings}>
        {(data) => (
          <>
            {children(data)}
            <QuotaLine {...data.quota} />
          </>
        )}
      </Loaded>
    </>
  );
}

function QuotaLine({ usedBytes, freeBytes, usedFiles, freeFiles }: Quota): ReactNode {
  const t = useTexts(texts);
  const { bytes } = useFormats();
  return (
    <p className="detail">
      {t.quota(usedFiles, usedFiles + freeFiles, bytes(usedBytes), bytes(usedBytes + freeBytes))}
    </p>
  );
}
