import type { ReactNode } from "react";
import { useParams } from "wouter";
import type { JobItem, JobView } from "../../../../../shared/contracts/app/processes.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { Heading, Loaded, ServerWords } from "../../../ui/index.ts";
import { texts as actionTexts } from "../actions/texts.ts";
import { MoreButton } from "../parts/more-button.tsx";
import { ProcessLink } from "../parts/process-link.tsx";
import { itemTones, JobProgress, useJob } from "./job-progress.tsx";
import { SimulationResult } from "./simulation-result.tsx";
import { texts } from "./texts.ts";

export function JobScreen(): ReactNode {
  const t = useTexts(texts);
  const query = useJob(useParams<{ id: string }>().id);
  return (
    <>
      <Loaded query={query} meanings={{ NOT_FOUND: t.notFound }}>
        {({ pages }) => pages[0] && <Job job={pages[0]} items={pages.flatMap(({ items }) => items)} />}
      </Loaded>
      <MoreButton query={query} />
    </>
  );
}

function Job({ job, items }: { job: JobView; items: JobItem[] }): ReactNode {
  const t = useTexts(texts);
  const { actions } = useTexts(actionTexts);
  const formats = useFormats();
  const started = t.started(formats.dateTime(job.createdAt));
  const isSimulation = job.action === "simulate_request";
  const simulated = isSimulation && items.find(({ status }) => status === "successful");
  return (
    <>
      <Heading
        title={`${t.job}: ${actions[job.action].name}`}
        lead={job.status === "completed" ? started : `${started} ${t.goesOn}`}
      />
      <div className="stack">
        <JobProgress job={job}>{!isSimulation && <p className="detail">{t.successMeans}</p>}</JobProgress>
        <ul className="rows" aria-label={t.items}>
          {items.map(({ processId, status, message, said, newRequestId }) => (
            <li key={processId} className="process-line">
              <div>
                <ProcessLink id={processId} type={job.processType} />
                {newRequestId !== null && (
                  <p className="detail">
                    {t.newRequest} <ProcessLink id={newRequestId} type="rendering_request" />
                  </p>
                )}
                {message && <ServerWords message={{ message, said }} />}
              </div>
              <span className="badge" data-tone={itemTones[status]}>
                {t.itemStatuses[status]}
              </span>
            </li>
          ))}
        </ul>
      </div>
      {simulated && <SimulationResult jobId={job.jobId} processId={simulated.processId} />}
    </>
  );
}
