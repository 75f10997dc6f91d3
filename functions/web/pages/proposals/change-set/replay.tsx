import { useMutation, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { hasRole } from "../../../../../shared/contracts/access.ts";
import type { CheckView, ReplayOrder } from "../../../../../shared/contracts/app/change-sets.ts";
import { changeSetLimits } from "../../../../../shared/contracts/limits.ts";
import { SECOND } from "../../../../../shared/contracts/units.ts";
import { api, useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { useWallClock } from "../../../language/wall-clock.ts";
import {
  Dialog,
  ErrorNotice,
  Field,
  Loaded,
  Notice,
  NumberField,
  RestoredNotice,
  ServerWords,
  useKept,
} from "../../../ui/index.ts";
import { ReportContext } from "../items/review-state.ts";
import { OutlierCard } from "./cards.tsx";
import { texts } from "./texts.ts";

interface ReplayProps {
  start: (order: ReplayOrder) => Promise<CheckView>;
  /** A replay that was started earlier. */
  earlierId?: string | null | undefined;
  /** Replays the requests that made this template's documents, also those of mails that attach it. */
  template?: string | undefined;
}

const isRunning = (check: CheckView | undefined): boolean =>
  ["queued", "running", "interrupted"].includes(check?.status ?? "");

/** Only someone who may read requests sees it. */
export function ReplayButton(props: ReplayProps): ReactNode {
  const t = useTexts(texts);
  const { user, delegatedBy } = useSession();
  const [isOpen, setOpen] = useState(false);
  const [startedId, setStartedId] = useState<string>();
  if (!hasRole(user.roles, "operator") || delegatedBy) return null;
  return (
    <div className="actions">
      <button type="button" className="button" onClick={() => setOpen(true)}>
        <History />
        {t.tryReplay}
      </button>
      {isOpen && (
        <Dialog title={t.tryReplay} size="full" onClose={() => setOpen(false)}>
          {/* What this dialog fails to show is no gap in the review around it. */}
          <ReportContext value={() => {}}>
            <Replay {...props} earlierId={startedId ?? props.earlierId} onStarted={setStartedId} />
          </ReportContext>
        </Dialog>
      )}
    </div>
  );
}

export function ProposalReplay({ id, template }: { id: string; template?: string }): ReactNode {
  const earlier = useQuery({
    queryKey: ["replay of", id],
    queryFn: () => api("GET /proposals/:id/replay", { params: { id } }),
  });
  const start = (body: ReplayOrder): Promise<CheckView> => api("POST /proposals/:id/replay", { params: { id }, body });
  return <ReplayButton start={start} earlierId={earlier.data?.checkId} template={template} />;
}

const usualFilters: { named: string; since: string; limit: number } = {
  named: "",
  since: "",
  limit: changeSetLimits.replayed.default,
};

function Replay({
  start,
  earlierId,
  template,
  onStarted,
}: ReplayProps & { onStarted: (id: string) => void }): ReactNode {
  const t = useTexts(texts);
  const wallClock = useWallClock();
  const [input, setInput, kept] = useKept(["replay", useLocation()[0]], usualFilters);
  const { named, since, limit } = input;
  const starting = useMutation({
    mutationFn: async () => {
      const only = template ?? named.trim();
      const filters = {
        ...(only && { template: only }),
        ...(since && { createdFrom: wallClock.toInstant(`${since}T00:00`) }),
      };
      return start({ filters, limit, ...(template && { processType: "document" }) });
    },
    onSuccess: ({ checkId }) => onStarted(checkId),
  });
  return (
    <div className="replay stack">
      <p className="muted">{t.replayLead}</p>
      <RestoredNotice {...kept} />
      <div className="replay-filters">
        {!template && (
          <Field
            label={t.template}
            required={false}
            value={named}
            onChange={({ target }) => setInput({ ...input, named: target.value })}
          />
        )}
        <Field
          label={t.since}
          type="date"
          required={false}
          value={since}
          onChange={({ target }) => setInput({ ...input, since: target.value })}
        />
        <NumberField
          label={t.limit}
          min={1}
          max={changeSetLimits.replayed.max}
          value={limit}
          onChange={(typed) => setInput({ ...input, limit: typed })}
        />
        <button
          type="button"
          className="button primary"
          disabled={starting.isPending || !Number.isFinite(limit)}
          onClick={() => starting.mutate()}
        >
          {t.start}
        </button>
      </div>
      <ErrorNotice error={starting.error} />
      {earlierId && <Outcome key={earlierId} id={earlierId} />}
    </div>
  );
}

function Outcome({ id }: { id: string }): ReactNode {
  const t = useTexts(texts);
  const [openId, setOpenId] = useState<string>();
  const query = useQuery({
    queryKey: ["check", id],
    queryFn: ({ signal }) => api("GET /checks/:id", { params: { id }, signal }),
    refetchInterval: ({ state }) => isRunning(state.data) && SECOND,
  });
  return (
    <Loaded query={query}>
      {({ status, completedSteps, totalSteps, error, summary }) => (
        <>
          {status === "interrupted" && <Notice tone="warning" title={t.interrupted} />}
          {error && (
            <Notice tone="danger" title={t.incomplete}>
              <ServerWords message={error} />
            </Notice>
          )}
          <p role="status">
            {isRunning(query.data) && t.running(completedSteps, totalSteps)}
            {summary?.replay && (summary.replay.total > 0 ? t.counts(summary.replay) : t.noneMatch)}
          </p>
          {summary?.outliers.map((group) => (
            <OutlierCard
              key={group.caseId}
              group={group}
              checkId={id}
              isOpen={group.caseId === openId}
              onOpen={() => setOpenId(group.caseId)}
            />
          ))}
        </>
      )}
    </Loaded>
  );
}
