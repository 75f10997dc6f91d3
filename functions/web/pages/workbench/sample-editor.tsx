import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { VersionView } from "../../../../shared/contracts/app/configuration.ts";
import type { TrialData } from "../../../../shared/contracts/app/workbench.ts";
import type { SuggestedCase } from "../../../../shared/contracts/template-analysis.ts";
import { api, apiBlob, useSession } from "../../api/index.ts";
import { JsonEditor } from "../../editor/index.tsx";
import { useFormats, useTexts } from "../../language/index.ts";
import { Check, ErrorNotice, SelectField } from "../../ui/index.ts";
import { placedIdentifier } from "../configuration/choices.tsx";
import { editableText, readShown, storedContent } from "../configuration/content.ts";
import { useChoices } from "../configuration/queries.ts";
import { isOperator } from "../processes/parts/process-link.tsx";
import { dataIn, indentedJson } from "./sample.ts";
import { texts } from "./texts.ts";

interface DataSource {
  key: string;
  name: string;
  read: () => Promise<TrialData>;
}

interface SampleEditorProps {
  sample: TrialData;
  onChange: (sample: TrialData) => void;
  generated?: SuggestedCase[] | undefined;
  /** Only requests for this template are offered. */
  template?: string | undefined;
}

const recentCount = 10;

export async function readTestData(version: VersionView): Promise<TrialData> {
  const { fields } = await readShown(storedContent("test_data", version.id), version);
  return { data: editableText(fields.data), mapped: fields.mapped !== false };
}

function useSources({ generated = [], template }: SampleEditorProps): [string, DataSource[]][] {
  const t = useTexts(texts);
  const formats = useFormats();
  const caseNames = new Map(Object.entries(t.cases));
  const stored = useChoices("test_data").data ?? [];
  const recent = useQuery({
    queryKey: ["recent requests", template],
    queryFn: () => api("GET /processes", { query: { processType: "rendering_request", template, limit: recentCount } }),
    enabled: isOperator(useSession()),
  });
  const requests = recent.data?.items.filter(({ anonymized }) => !anonymized) ?? [];
  const readRequest = async (id: number, requestedAs: string): Promise<TrialData> => {
    const payload = await apiBlob("GET /processes/:id/payload", { params: { id } });
    return { data: indentedJson(await payload.text()), mapped: false, requestedAs };
  };
  return [
    [
      t.generated,
      generated.map(({ name, data }) => ({
        key: `generated ${name}`,
        name: caseNames.get(name) ?? name,
        read: async () => ({ data: indentedJson(data), mapped: true }),
      })),
    ],
    [
      t.stored,
      stored.map((one) => ({ key: `stored ${one.id}`, name: placedIdentifier(one), read: () => readTestData(one) })),
    ],
    [
      t.recent,
      requests.map(({ id, externalId, template: named, createdAt }) => ({
        key: `request ${id}`,
        name: [externalId ?? t.request(id), named, formats.dateTime(createdAt)].join(" · "),
        read: () => readRequest(id, named),
      })),
    ],
  ];
}

/** The data with which something is tried, and the places from which to take it. */
export function SampleEditor(props: SampleEditorProps): ReactNode {
  const { sample, onChange } = props;
  const t = useTexts(texts);
  const groups = useSources(props).filter(([, sources]) => sources.length > 0);
  const [taken, setTaken] = useState<{ key: string; data: string }>();
  const taking = useMutation({ mutationFn: ({ read }: DataSource) => read() });

  function take(key: string): void {
    const source = groups.flatMap(([, sources]) => sources).find((one) => one.key === key);
    if (!source) return;
    taking.mutate(source, {
      onSuccess(read) {
        setTaken({ key, data: read.data });
        onChange(read);
      },
    });
  }

  return (
    <div className="sample-editor">
      {groups.length > 0 && (
        <SelectField
          label={t.takeFrom}
          value={taken?.data === sample.data ? taken.key : ""}
          onChange={({ target }) => take(target.value)}
        >
          <option value="">{t.choose}</option>
          {groups.map(([label, sources]) => (
            <optgroup key={label} label={label}>
              {sources.map(({ key, name }) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </SelectField>
      )}
      <ErrorNotice error={taking.error} />
      <JsonEditor label={t.json} value={sample.data} onChange={(data) => onChange({ ...sample, data })} />
      {!dataIn(sample.data) && (
        <p className="json-problem" role="status">
          {t.notJson}
        </p>
      )}
      <Check checked={sample.mapped} onChange={(mapped) => onChange({ ...sample, mapped })}>
        {t.mapped}
      </Check>
    </div>
  );
}
