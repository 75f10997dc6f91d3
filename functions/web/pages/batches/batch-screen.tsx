import { type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useParams } from "wouter";
import type { BatchView } from "../../../../shared/contracts/app/batches.ts";
import { rowStatuses } from "../../../../shared/contracts/batches.ts";
import { SECOND } from "../../../../shared/contracts/units.ts";
import { api } from "../../api/index.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { Dialog, DialogButtons, ErrorNotice, Heading, Loaded, Notice, ServerWords } from "../../ui/index.ts";
import { ProcessLink, StateBadges } from "../processes/index.ts";
import { BatchFiles } from "./batch-files.tsx";
import { BatchRows, rowTones } from "./batch-rows.tsx";
import { texts } from "./texts.ts";

const isMoving = ({ finishedAt, blocked, progress }: BatchView): boolean =>
  (finishedAt === null && !blocked) || progress.running > 0;

export function useBatch(id: number | string): UseQueryResult<BatchView> {
  return useQuery({
    queryKey: ["batch", String(id)],
    queryFn: ({ signal }) => api("GET /batches/:id", { params: { id }, signal }),
    refetchInterval: ({ state: { data } }) => (data && isMoving(data) ? SECOND : 15 * SECOND),
    gcTime: 0,
  });
}

export function Progress({ batch, children }: { batch: BatchView; children?: ReactNode }): ReactNode {
  const t = useTexts(texts);
  const { progress, state, output } = batch;
  const ended = progress.records - progress.waiting - progress.running;
  const isPacking = state === "running" && output !== "single" && ended === progress.records;
  return (
    <section className="card stack tight job-progress" aria-label={t.progress}>
      <p role="status">
        <strong>{t.through(ended, progress.records)}</strong>{" "}
        {isPacking && <span className="muted">· {t.packing}</span>}
      </p>
      <progress aria-label={t.progress} value={ended} max={progress.records} />
      <p className="state-badges">
        {rowStatuses
          .filter((status) => progress[status] > 0)
          .map((status) => (
            <span key={status} className="badge" data-tone={rowTones[status]}>
              {t.statuses[status]}: {progress[status]}
            </span>
          ))}
      </p>
      {children}
    </section>
  );
}

function Cancel({ id, onDone }: { id: number; onDone: () => unknown }): ReactNode {
  const t = useTexts(texts);
  const [isAsking, setAsking] = useState(false);
  const cancel = useMutation({
    mutationFn: () => api("POST /batches/:id/cancel", { params: { id } }),
    onSuccess: onDone,
  });
  return (
    <p className="actions">
      <button type="button" className="button" onClick={() => setAsking(true)}>
        {t.stop}
      </button>
      {isAsking && (
        <Dialog title={t.stop} onClose={() => setAsking(false)}>
          <p>{t.stopText}</p>
          <ErrorNotice error={cancel.error} meanings={{ CONFLICT: t.tooLate }} />
          <DialogButtons
            submit={t.stop}
            busy={cancel.isPending}
            destructive
            onSubmit={() => cancel.mutate()}
            onCancel={() => setAsking(false)}
          />
        </Dialog>
      )}
    </p>
  );
}

export function BatchScreen(): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const query = useBatch(useParams<{ id: string }>().id);
  return (
    <Loaded query={query} meanings={{ NOT_FOUND: t.notFound }}>
      {(batch) => {
        const { id, state, failure, template, output, createdAt, anonymized, files } = batch;
        const canStop = (state === "open" || state === "running") && files.length === 0 && !anonymized;
        return (
          <article className="stack batch">
            <Heading
              title={t.named(id)}
              lead={[template, t.outputs[output], formats.dateTime(createdAt)].join(" · ")}
              actions={<StateBadges process={{ ...batch, heldRows: batch.progress.held }} />}
            />
            <ErrorNotice error={query.error} />
            {failure && (batch.blocked || batch.retrying) && (
              <Notice tone={batch.blocked ? "danger" : "warning"} title={batch.blocked ? t.blocked : t.retrying}>
                <ServerWords className="detail" message={failure} />
              </Notice>
            )}
            {!anonymized && (
              <>
                <Progress batch={batch}>{canStop && <Cancel id={id} onDone={query.refetch} />}</Progress>
                <BatchFiles batch={batch} onChange={query.refetch} />
                <BatchRows batch={batch} />
              </>
            )}
            <p className="detail">
              {t.log} <ProcessLink id={id} type="batch" />
            </p>
          </article>
        );
      }}
    </Loaded>
  );
}
