import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { RenderingRequest } from "../../../../shared/contracts/app/processes.ts";
import type { TrialData } from "../../../../shared/contracts/app/workbench.ts";
import { fileChannelFields } from "../../../../shared/contracts/channels.ts";
import type { Forecast } from "../../../../shared/contracts/forecast.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { Dialog, DialogButtons, ErrorNotice, Form, Notice, useKeptFields } from "../../ui/index.ts";
import { ProductionNotice } from "../configuration/production-notice.tsx";
import { useVersions } from "../configuration/queries.ts";
import { DestinationField } from "../processes/parts/order-fields.tsx";
import { documentOfRequestPath } from "../processes/parts/paths.ts";
import { dataIn } from "./sample.ts";
import { SampleRequest } from "./sample-request.tsx";
import { texts } from "./texts.ts";

interface MakeDocumentProps {
  template: string;
  sample: TrialData;
  /** That of the pages on screen. */
  forecast: Forecast | null | undefined;
}

/** Sends the workbench's data to production, as a business system would. */
export function MakeDocumentButton({ template, sample, forecast }: MakeDocumentProps): ReactNode {
  const t = useTexts(texts);
  const [, navigate] = useLocation();
  const [isOpen, setOpen] = useState(false);
  const kept = useKeptFields(["make document", template]);
  const data = dataIn(sample.data);
  const hasMappings = Boolean(useVersions("data_mappings", "").data?.pages[0]?.items.length);
  const request = useMutation({
    mutationFn: (body: RenderingRequest) => api("POST /renderings", { body }),
    onSuccess({ id }) {
      kept.forget();
      navigate(documentOfRequestPath(id));
    },
  });
  const destinations = (typed: (name: string) => string): Record<string, string> =>
    Object.fromEntries(fileChannelFields.map((field) => [field, typed(field)]));
  return (
    <>
      <button type="button" className="button primary" disabled={!data} onClick={() => setOpen(true)}>
        {t.make}
      </button>
      {isOpen && data && (
        <Dialog title={t.make} onClose={() => setOpen(false)}>
          <Form kept={kept} onSubmit={(typed) => request.mutate({ ...destinations(typed), template, data })}>
            <p>{t.makeLead}</p>
            {sample.mapped && hasMappings && <Notice tone="warning" title={t.mappingsRun} />}
            {forecast?.requestBrand && forecast.requestBrand !== forecast.brandIdentifier && (
              <Notice tone="warning" title={t.otherBrand(forecast.brandIdentifier, forecast.requestBrand)} />
            )}
            {forecast && forecast.outcome !== "pass" && <ProductionNotice forecast={forecast} />}
            {fileChannelFields.map((field) => (
              <DestinationField key={field} of={field} name={field} />
            ))}
            <details className="unchanged">
              <summary>{t.fromSystem}</summary>
              <SampleRequest label="curl" template={template} data={sample.data} />
            </details>
            <ErrorNotice error={request.error} />
            <DialogButtons submit={t.makeNow} busy={request.isPending} onCancel={() => setOpen(false)} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
