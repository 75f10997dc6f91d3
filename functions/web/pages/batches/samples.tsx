import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { BatchDraftView } from "../../../../shared/contracts/app/batches.ts";
import { causeOf } from "../../../../shared/contracts/forecast.ts";
import { SECOND } from "../../../../shared/contracts/units.ts";
import { api, apiUrl } from "../../api/index.ts";
import { PageImages } from "../../files/index.ts";
import { useTexts } from "../../language/index.ts";
import { CopyBlock, HtmlFrame, Loaded, Loading, Notice, ServerWords, Switcher } from "../../ui/index.ts";
import { Facts } from "../processes/index.ts";
import { texts } from "./texts.ts";

export function useBatchDraft(id: string): UseQueryResult<BatchDraftView> {
  return useQuery({
    queryKey: ["batch-draft", id],
    queryFn: ({ signal }) => api("GET /batch-drafts/:id", { params: { id }, signal }),
    refetchInterval: ({ state: { data, error } }) => (data?.samples === null && !error ? SECOND : false),
    gcTime: 0,
  });
}

function SampleMail({ id, index }: { id: string; index: number }): ReactNode {
  const t = useTexts(texts);
  const query = useQuery({
    queryKey: ["batch-draft", id, "mail", index],
    queryFn: ({ signal }) => api("GET /batch-drafts/:id/samples/:index/mail", { params: { id, index }, signal }),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ html, text }) =>
        html ? <HtmlFrame title={t.mailBody} html={html} /> : text && <CopyBlock label={t.mailBody} text={text} />
      }
    </Loaded>
  );
}

/** The first rows, as production would make them. */
export function Samples({ id }: { id: string }): ReactNode {
  const t = useTexts(texts);
  const [index, setIndex] = useState(0);
  return (
    <section className="stack tight batch-samples" aria-label={t.samples}>
      <Loaded query={useBatchDraft(id)}>
        {({ samples }) => {
          const sample = samples?.[index];
          if (!samples || !sample) return <Loading />;
          const { forecast, mail } = sample;
          const pages = Array.from({ length: sample.pages }, (_, page) => ({
            source: apiUrl("GET /batch-drafts/:id/samples/:index/pages/:page", {
              params: { id, index, page: page + 1 },
            }),
          }));
          return (
            <>
              <div className="batch-line">
                <h2>{t.samples}</h2>
                <Switcher label={t.samples} options={[...samples.keys()]} value={index} onChange={setIndex}>
                  {(one) => t.row(null, samples[one]?.row ?? 0)}
                </Switcher>
              </div>
              {forecast.outcome !== "pass" && (
                <Notice tone="warning" title={t.wouldBeHeld}>
                  <ServerWords message={causeOf(forecast)} />
                </Notice>
              )}
              {mail && <Facts of={{ [t.to]: mail.to, [t.subject]: mail.subject }} />}
              {mail && <SampleMail id={id} index={index} />}
              {pages.length > 0 && <PageImages pages={pages} />}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}
