import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { TestRenderingView, TypeView, VersionView } from "../../../../shared/contracts/app/configuration.ts";
import type { TemplateSamples } from "../../../../shared/contracts/app/workbench.ts";
import { api, useSession } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice, Loaded, Loading, Switcher } from "../../ui/index.ts";
import { ItemSelect } from "../configuration/choices.tsx";
import { renderedPdf } from "../configuration/content.ts";
import { ProductionNotice } from "../configuration/production-notice.tsx";
import { readEnded } from "../configuration/read-ended.ts";
import { ChunkedDownload } from "../configuration/stored-file.tsx";
import { texts as configurationTexts } from "../configuration/texts.ts";
import { isOperator } from "../processes/parts/process-link.tsx";
import { FieldList } from "./field-list.tsx";
import { KeepSample } from "./keep-sample.tsx";
import { LivePages } from "./live-pages.tsx";
import { MakeDocumentButton } from "./make-document.tsx";
import { PlacedFindings } from "./placed-findings.tsx";
import { dataIn, indentedJson, useKeptSample, useSettledSample, useTemplateSamples } from "./sample.ts";
import { SampleEditor } from "./sample-editor.tsx";
import { useMarking } from "./show-spot.tsx";
import { TemplateChange, useHasDroppedFile } from "./template-change.tsx";
import { texts } from "./texts.ts";

interface BenchProps {
  type: TypeView;
  template: VersionView;
}

const tabs = ["data", "fields", "findings", "change"] as const;

/** A template's pages beside its data, its fields and its wording. */
export function TemplateBench(props: BenchProps): ReactNode {
  return (
    <Loaded query={useTemplateSamples(props.template.id)}>{(samples) => <Bench {...props} samples={samples} />}</Loaded>
  );
}

function Bench({
  type,
  template,
  samples: { usual, generated },
}: BenchProps & { samples: TemplateSamples }): ReactNode {
  const t = useTexts(texts);
  const names = useTexts(configurationTexts);
  const session = useSession();
  const { id, identifier, mayChange, state, active } = template;
  const isChangeable = mayChange && !session.delegatedBy && (state === "in_force" || state === "scheduled");
  const hasDroppedFile = useHasDroppedFile(template);
  const [tab, setTab] = useState<(typeof tabs)[number]>(hasDroppedFile && isChangeable ? "change" : "data");
  const [brand, setBrand] = useState("");
  // It is kept for the item and not the version, so that the data stays when a change is saved.
  const [typed, setTyped] = useKeptSample([identifier, template.subTenant]);
  const sample = typed ?? { data: indentedJson(usual.data), mapped: usual.mapped };
  const settled = useSettledSample(sample, usual.data);

  const live = { placeholderData: keepPreviousData, staleTime: Infinity, gcTime: 0 };
  const rendering = useQuery<TestRenderingView>({
    ...live,
    queryKey: ["bench pages", id, settled, brand],
    // Pages stay while their data changes, but those of one brand must never pass for another's.
    placeholderData: (earlier, query) => (query?.queryKey.at(-1) === brand ? earlier : undefined),
    async queryFn({ signal }) {
      const data = { testData: dataIn(settled.data), mapped: settled.mapped };
      const body = { ...data, templateId: id, ...(brand && { brandIdentifier: brand }) };
      return readEnded((await api("POST /test-renderings", { body })).renderId, signal);
    },
  });
  const { renderId = "", warnings = [], production } = rendering.data ?? {};
  const check = useQuery({
    ...live,
    queryKey: ["bench findings", id, settled, renderId],
    queryFn: () =>
      api("POST /workbench/templates/:id/check", {
        params: { id },
        body: { ...settled, ...(renderId && { renderId }) },
      }),
    enabled: !rendering.isFetching,
  });
  const findings = check.data?.findings ?? [];
  const { marked, actionFor } = useMarking(production ? renderId : undefined, tab === "findings" ? findings : []);
  const graveCount = findings.filter(({ severity }) => severity !== "info").length;

  return (
    <section className="bench" aria-label={t.title}>
      <div className="bench-side">
        <Switcher
          label={t.shown}
          options={tabs.filter((one) => one !== "change" || isChangeable)}
          value={tab}
          onChange={setTab}
        >
          {(one) => (
            <>
              {t.tabs[one]}
              {one === "findings" && graveCount > 0 && (
                <span className="badge" data-tone="warning">
                  {graveCount}
                </span>
              )}
            </>
          )}
        </Switcher>
        <div className="bench-panel" hidden={tab !== "data"}>
          <SampleEditor sample={sample} onChange={setTyped} generated={generated} template={identifier} />
          {mayChange && <KeepSample sample={sample} suggestedName={identifier} />}
        </div>
        {tab !== "data" && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
          <section className="bench-panel" aria-label={t.tabs[tab]} tabIndex={0}>
            {tab === "fields" && <FieldList templateId={id} />}
            {tab === "findings" && (
              <>
                <ErrorNotice error={check.error} />
                {check.isPending && <Loading />}
                {check.isSuccess && findings.length === 0 && <p className="muted">{t.noFindings}</p>}
                <PlacedFindings findings={findings} actionFor={actionFor} />
              </>
            )}
            {tab === "change" && <TemplateChange type={type} template={template} sample={settled} />}
          </section>
        )}
      </div>
      <div className="bench-pages">
        <div className="bench-tools">
          {template.brandIdentifier === "default" && (
            <ItemSelect
              type="brands"
              label={names.shared.brandIdentifier}
              none={names.brandOfData}
              value={brand}
              onChange={setBrand}
            />
          )}
          {production && !rendering.isPlaceholderData && (
            <ChunkedDownload chunks={renderedPdf(renderId)} fileName={`${identifier}.pdf`}>
              {names.downloadPdf}
            </ChunkedDownload>
          )}
          {isOperator(session) && state === "in_force" && active && (
            <MakeDocumentButton template={identifier} sample={sample} forecast={production} />
          )}
        </div>
        <LivePages
          rendering={rendering.data}
          isOutdated={rendering.isFetching}
          error={rendering.error}
          marked={marked}
        />
        {production && <ProductionNotice forecast={production} listed={tab === "findings" ? warnings : []} />}
      </div>
    </section>
  );
}
