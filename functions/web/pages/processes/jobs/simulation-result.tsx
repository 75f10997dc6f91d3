import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useMessageText, useTexts } from "../../../language/index.ts";
import { CopyBlock, Loaded, Notice, ServerWords, useKeptStore } from "../../../ui/index.ts";
import { ActionDialog } from "../actions/action-dialog.tsx";
import type { ActionTarget } from "../actions/action-form.tsx";
import { keptNameOf } from "../actions/options.ts";
import { Facts } from "../parts/facts.tsx";
import { readWithData } from "../parts/queries.ts";
import { terms } from "../parts/texts.ts";
import { storedVersions, Versions } from "../parts/versions.tsx";
import { texts } from "./texts.ts";

const lines = (all: string[]): string => all.join("\n");

export function SimulationResult({ jobId, processId }: { jobId: string; processId: number }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const inWords = useMessageText();
  const isKept = useKeptStore().read(keptNameOf({ action: "simulate_request", ids: [processId] })) !== undefined;
  const [target, setTarget] = useState<ActionTarget | null>(null);
  const query = useQuery({
    queryKey: ["process-simulation", jobId, processId],
    async queryFn({ signal }) {
      const { answer, textOf } = await readWithData("GET /process-jobs/:id/simulations/:processId", {
        params: { id: jobId, processId },
        signal,
      });
      return { ...answer, before: textOf("dataBefore"), after: textOf("dataAfter") };
    },
    gcTime: 0,
  });
  const change = isKept && (
    <button
      type="button"
      className="button"
      onClick={() => setTarget({ processType: "rendering_request", action: "simulate_request", ids: [processId] })}
    >
      {t.changeInput}
    </button>
  );
  const apply = isKept && (
    <button
      type="button"
      className="button primary"
      onClick={() => setTarget({ processType: "rendering_request", action: "correct_request", ids: [processId] })}
    >
      {t.apply}
    </button>
  );

  return (
    <section className="stack" aria-label={t.simulation}>
      <h2>{t.simulation}</h2>
      <Loaded query={query}>
        {({ failure, brandIdentifier, processes, mappings, validators, versions, stepsNotRun = [], before, after }) => (
          <>
            {failure ? (
              <Notice
                tone="warning"
                title={`${t.invalid}: ${words.causes[failure.failureCategory]}`}
                actions={failure.failureCategory === "review" ? apply : change}
              >
                <ServerWords message={failure} />
              </Notice>
            ) : (
              <Notice tone="success" title={t.valid} actions={apply} />
            )}
            <Facts
              of={{
                [words.brand]: brandIdentifier,
                [t.makes]: lines(
                  processes.map(({ processType, template }) => `${words.types[processType].one}: ${template}`),
                ),
                [t.notRun]: lines([...stepsNotRun, t.converting]),
                [t.mappings]: lines(
                  mappings.map(({ identifier, applied }) => (applied ? identifier : `${identifier}: ${t.notApplied}`)),
                ),
                [t.validators]: lines(
                  validators.map(
                    ({ identifier, passed, errorMessage }) =>
                      `${identifier}: ${passed ? t.passed : inWords(errorMessage || t.notPassed)}`,
                  ),
                ),
              }}
            />
            <div className="simulated-data process-code">
              <CopyBlock label={t.before} text={before} />
              <CopyBlock label={t.after} text={after} />
            </div>
            {storedVersions(versions).length > 0 && <Versions versions={versions} />}
          </>
        )}
      </Loaded>
      {target && <ActionDialog target={target} onClose={() => setTarget(null)} />}
    </section>
  );
}
