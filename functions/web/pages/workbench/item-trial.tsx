import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { TestRenderingView, TypeView } from "../../../../shared/contracts/app/configuration.ts";
import { type TrialData, type TriedDataItem, trialKinds } from "../../../../shared/contracts/app/workbench.ts";
import { warningAsFinding } from "../../../../shared/contracts/findings.ts";
import { api } from "../../api/index.ts";
import { JsonEditor } from "../../editor/index.tsx";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, Loading } from "../../ui/index.ts";
import type { Fields } from "../configuration/content.ts";
import type { Values } from "../configuration/form-values.ts";
import { Notices } from "../configuration/notices.tsx";
import { ProductionNotice } from "../configuration/production-notice.tsx";
import { useChoices } from "../configuration/queries.ts";
import { readEnded } from "../configuration/read-ended.ts";
import { VerdictView } from "../proposals/items/data-trial.tsx";
import { FilledMail } from "./filled-mail.tsx";
import { formFieldsIn } from "./form-fields.tsx";
import { FormTrial } from "./form-trial.tsx";
import { LivePages } from "./live-pages.tsx";
import { PlacedFindings } from "./placed-findings.tsx";
import { indentedJson, useKeptSample, useSettled, useSettledSample, useTemplateSamples } from "./sample.ts";
import { readTestData, SampleEditor } from "./sample-editor.tsx";
import { useMarking } from "./show-spot.tsx";
import { texts } from "./texts.ts";

interface ItemTrialProps {
  type: TypeView;
  /** The version that the form changes, if it is no new item. */
  id: number | undefined;
  identifier: string | undefined;
  /** Gives the fields and files that saving would send. */
  readChanges: () => Fields;
  place: Fields;
  values: Values;
}

/** Stands beside an item's form, and shows what the form's present values would do. */
export function UnsavedTrial(props: ItemTrialProps): ReactNode {
  const t = useTexts(texts);
  const { type, values } = props;
  const formFields = type.fields.find(({ control }) => control === "formFields");
  if (!formFields && !trialKinds[type.name]) return null;
  return (
    <section className="item-trial" aria-label={t.trial}>
      <div>
        <h2>{t.trial}</h2>
        <p className="detail">{t.trialLead}</p>
      </div>
      {formFields ? (
        <FormTrial fields={formFieldsIn(String(values[formFields.name] ?? ""))} />
      ) : (
        <TrialWithData {...props} />
      )}
    </section>
  );
}

/** The template whose data suits the item best: itself, or the first that its form names. */
function useSuitedTemplate({ type, id, values }: ItemTrialProps): { id: number | undefined; isPending: boolean } {
  const { data, isPending } = useChoices("templates");
  if (type.name === "templates") return { id, isPending: false };
  const [named] = Array.isArray(values.templates) ? values.templates : [];
  return { id: data?.find(({ identifier }) => identifier === named)?.id, isPending };
}

function TrialWithData(props: ItemTrialProps): ReactNode {
  const template = useSuitedTemplate(props);
  const samples = useTemplateSamples(template.id);
  const choices = useChoices("test_data");
  const first = choices.data?.[0];
  const stored = useQuery({
    queryKey: ["first test data", first?.id],
    queryFn: async (): Promise<TrialData> => (first ? readTestData(first) : { data: "{}", mapped: false }),
    enabled: !choices.isPending && !template.isPending && template.id === undefined,
    staleTime: Infinity,
  });
  const [typed, setTyped] = useKeptSample(["trial", props.type.name, props.identifier ?? null]);
  const usual = samples.data?.usual;
  const opening = usual ? { data: indentedJson(usual.data), mapped: usual.mapped } : stored.data;
  const error = samples.error ?? stored.error;
  if (!opening) return error ? <ErrorNotice error={error} /> : <Loading />;
  const sample = typed ?? opening;
  return (
    <>
      <SampleEditor sample={sample} onChange={setTyped} generated={samples.data?.generated} />
      <Outcome {...props} sample={sample} opening={opening.data} />
    </>
  );
}

function Outcome(props: ItemTrialProps & { sample: TrialData; opening: string }): ReactNode {
  const { type, id, readChanges, place, sample, opening } = props;
  const t = useTexts(texts);
  const changes: Fields = JSON.parse(useSettled(JSON.stringify(readChanges())) ?? "{}");
  // A new item is tried under a name of its own, so that a name that is taken or not yet typed is no obstacle.
  const fields = id === undefined ? { ...changes, ...place, [type.identity]: t.unsavedName } : changes;
  const unsaved = { id, fields, sample: useSettledSample(sample, opening) };
  const isEmpty = id === undefined && Object.keys(changes).length === 0;
  const query = useQuery({
    queryKey: ["item trial", type.name, unsaved],
    async queryFn({ signal }) {
      const trial = await api("POST /workbench/:type/trial", { params: { type: type.name }, body: unsaved });
      return { trial, rendering: trial.kind === "pages" ? await readEnded(trial.renderId, signal) : undefined };
    },
    enabled: !isEmpty,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  if (isEmpty) return <p className="muted">{t.fillIn}</p>;
  if (query.error) return <ErrorNotice error={query.error} meanings={{ INVALID_INPUT: t.incomplete }} />;
  if (!query.data) return <Loading />;
  const { trial, rendering } = query.data;
  return (
    <div className="stack tight" aria-busy={query.isFetching}>
      <Notices notices={trial.notices} />
      {trial.kind === "mail" && <FilledMail type={type.name} unsaved={unsaved} mail={trial} />}
      {trial.kind === "data" && <DataOutcome tried={trial} showsOutput={type.name === "data_mappings"} />}
      {rendering && (
        <>
          {type.name === "templates" && rendering.production && (
            <ProductionNotice forecast={rendering.production} listed={rendering.warnings} />
          )}
          <PagesWithFindings rendering={rendering} isOutdated={query.isFetching} />
        </>
      )}
    </div>
  );
}

/** Warnings are listed at once, and get their places as soon as those are known. */
function PagesWithFindings({
  rendering,
  isOutdated,
}: {
  rendering: TestRenderingView;
  isOutdated: boolean;
}): ReactNode {
  const { renderId: id, warnings, production } = rendering;
  const placed = useQuery({
    queryKey: ["placed warnings", id],
    queryFn: ({ signal }) => api("GET /workbench/renderings/:id/findings", { params: { id }, signal }),
    enabled: warnings.length > 0,
    staleTime: Infinity,
    gcTime: 0,
  });
  const findings = placed.data?.findings ?? warnings.map(warningAsFinding);
  const { marked, actionFor } = useMarking(production ? id : undefined, findings);
  return (
    <>
      <PlacedFindings findings={findings} actionFor={actionFor} />
      <LivePages rendering={rendering} isOutdated={isOutdated} marked={marked} />
    </>
  );
}

function DataOutcome({ tried, showsOutput }: { tried: TriedDataItem; showsOutput: boolean }): ReactNode {
  const t = useTexts(texts);
  const { template, verdict, output } = tried;
  return (
    <>
      <VerdictView label={template ? t.requestedAs(template) : ""} verdict={verdict} />
      {showsOutput && output !== null && (
        <>
          <h3>{t.output}</h3>
          <JsonEditor label={t.output} value={indentedJson(output)} />
        </>
      )}
    </>
  );
}
