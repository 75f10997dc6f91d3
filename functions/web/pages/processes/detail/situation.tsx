import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure, ProcessView } from "../../../../../shared/contracts/app/processes.ts";
import { deliveryLimits } from "../../../../../shared/contracts/limits.ts";
import { DAY } from "../../../../../shared/contracts/units.ts";
import { isFault } from "../../../../../shared/contracts/warnings.ts";
import { api } from "../../../api/index.ts";
import { useFormats, useTexts } from "../../../language/index.ts";
import { ErrorNotice, Notice, ServerWords } from "../../../ui/index.ts";
import { Facts } from "../parts/facts.tsx";
import { ProcessLink } from "../parts/process-link.tsx";
import { toneOfCause } from "../parts/state-badges.tsx";
import { terms } from "../parts/texts.ts";
import { HoldRemedies } from "./hold-remedies.tsx";
import { useStepName } from "./step-names.ts";
import { texts } from "./texts.ts";

/** Says why a process is not simply done. */
export function Situation({ process }: { process: ProcessView }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const nameOf = useStepName();
  const { state, step, failure, successorId, nextAttemptAt, waitsFor, related } = process;

  if (process.anonymized) {
    return (
      <Notice tone="neutral" title={t.erased}>
        <p>{t.erasedText}</p>
      </Notice>
    );
  }
  if (state === "discarded") {
    return (
      <Notice tone="neutral" title={t.discarded}>
        <p className="process-message">{process.discardReason}</p>
      </Notice>
    );
  }
  if (successorId !== null && !process.blocked) {
    return (
      <Notice tone="neutral" title={t.replaced}>
        <p>
          <ProcessLink id={successorId} type="rendering_request" />
        </p>
      </Notice>
    );
  }
  if (failure && (process.blocked || process.retrying || state === "rejected")) {
    return <FailureNotice key={failure.time} process={process} failure={failure} />;
  }
  if (process.refusedRecipients.length > 0) {
    return (
      <Notice tone="warning" title={t.refusedRecipients}>
        {process.refusedRecipients.map(({ address, answer }) => (
          <p key={address} className="process-message">
            {address}: <span lang="en">{answer}</span>
          </p>
        ))}
      </Notice>
    );
  }
  if (waitsFor.length > 0) {
    return (
      <Notice tone="neutral" title={t.waiting}>
        {waitsFor.map((id) => (
          <p key={id}>
            <ProcessLink id={id} type={related.find((other) => other.id === id)?.processType} />
          </p>
        ))}
      </Notice>
    );
  }
  if (nextAttemptAt !== null) {
    const time = formats.dateTime(nextAttemptAt);
    return state === "open" ? (
      <Notice tone="neutral" title={t.closes(time)} />
    ) : (
      <Notice tone="warning" title={t.triesAgain(time)} />
    );
  }
  return step !== null && <Notice tone="neutral" title={t.working(nameOf(step))} />;
}

function FailureNotice({ process, failure }: { process: ProcessView; failure: Failure }): ReactNode {
  const t = useTexts(texts);
  const nameOf = useStepName();
  const { causes } = useTexts(terms);
  const formats = useFormats();
  const analysis = useMutation({
    mutationFn: () => api("POST /processes/:id/analysis", { params: { id: process.id } }),
  });
  const cause = failure.failureCategory;

  const analyse = process.canAnalyse && cause !== "review" && (
    <button
      type="button"
      className="button"
      aria-busy={analysis.isPending}
      onClick={() => analysis.isPending || analysis.mutate()}
    >
      {analysis.isPending ? <span className="spinner" /> : <Sparkles />}
      {analysis.isPending ? t.analysing : t.analyse}
    </button>
  );
  return (
    <>
      <Notice
        tone={process.retrying ? "warning" : toneOfCause(cause)}
        title={process.state === "rejected" ? t.rejected : causes[cause]}
        actions={analyse}
      >
        <ServerWords message={failure} />
        {failure.outcomeUnknown && <strong>{t.mayHaveArrived}</strong>}
        {process.retrying && (
          <p>
            {t.keepsTrying(deliveryLimits.retryMs / DAY)}{" "}
            {process.nextAttemptAt ? t.nextAttempt(formats.dateTime(process.nextAttemptAt)) : t.nextInLine}
          </p>
        )}
        <p className="detail">
          {nameOf(failure.step)} · {formats.dateTime(failure.time)}
        </p>
        {cause === "review" && process.warnings.some(isFault) && <HoldRemedies process={process} />}
      </Notice>
      <ErrorNotice error={analysis.error} title={t.analysisFailed} />
      {analysis.data && (
        <Notice tone="neutral" title={t.analysis}>
          <Facts
            of={{
              [t.cause]: <span lang="en">{analysis.data.cause}</span>,
              [t.nextStep]: <span lang="en">{analysis.data.nextStep}</span>,
            }}
          />
          <p className="detail">{t.analysisHint}</p>
        </Notice>
      )}
    </>
  );
}
