import type { ReactNode } from "react";
import type { ProcessSummary } from "../../../../../shared/contracts/app/processes.ts";
import { indexLimits } from "../../../../../shared/contracts/limits.ts";
import type { Worded } from "../../../../../shared/contracts/said.ts";
import { useFormats, useMessageText, useTexts } from "../../../language/index.ts";
import { Check } from "../../../ui/index.ts";
import { ProcessLink } from "../parts/process-link.tsx";
import { StateBadges } from "../parts/state-badges.tsx";
import { terms } from "../parts/texts.ts";
import { type SelectionProps, selectedOf } from "./selection.ts";
import { texts } from "./texts.ts";

interface ProcessTableProps extends Omit<SelectionProps, "processType"> {
  label: string;
  processes: ProcessSummary[];
}

export function ProcessTable(props: ProcessTableProps): ReactNode {
  const { label, processes, selectable, onSelect } = props;
  const t = useTexts(texts);
  const words = useTexts(terms);
  const formats = useFormats();
  const selectableIds = new Set(selectable.map(({ id }) => id));
  const selectedIds = new Set(selectedOf(props).map(({ id }) => id));
  const hasTicks = selectableIds.size > 0;
  const hasSearchValues = processes.some(({ searchValues }) => searchValues?.length);

  function tick(id: number, isTicked: boolean): void {
    onSelect(new Set(isTicked ? [...selectedIds, id] : [...selectedIds].filter((other) => other !== id)));
  }

  return (
    <table className="process-table" aria-label={label}>
      <thead>
        <tr>
          {hasTicks && (
            <td className="tick">
              <Check
                checked={selectedIds.size === selectableIds.size}
                onChange={(isTicked) => onSelect(isTicked ? selectableIds : new Set())}
              >
                <span className="visually-hidden">{t.selectShown}</span>
              </Check>
            </td>
          )}
          <th scope="col">{words.process}</th>
          <th scope="col">{words.template}</th>
          <th scope="col">{hasSearchValues ? t.references : words.externalId}</th>
          <th scope="col">{words.state}</th>
          <th scope="col">{words.created}</th>
        </tr>
      </thead>
      <tbody>
        {processes.map((process) => (
          <tr key={process.id}>
            {hasTicks && (
              <td className="tick">
                {selectableIds.has(process.id) && (
                  <Check checked={selectedIds.has(process.id)} onChange={(isTicked) => tick(process.id, isTicked)}>
                    <span className="visually-hidden">{t.select(process.id)}</span>
                  </Check>
                )}
              </td>
            )}
            <th scope="row">
              <ProcessLink id={process.id} type={process.processType} />
            </th>
            <td>
              {process.template}
              {process.subTenant && <span className="detail"> · {process.subTenant}</span>}
            </td>
            <td>
              {process.externalId}
              {process.searchValues?.length ? (
                <p className="detail search-values">
                  {process.searchValues
                    .slice(0, indexLimits.listedValues)
                    .map(({ value }) => value)
                    .join(" · ")}
                </p>
              ) : null}
            </td>
            <td className="state">
              <StateBadges process={process} />
              {process.failure && <FailureExcerpt message={process.failure} />}
            </td>
            <td className="detail">
              <time dateTime={process.createdAt}>{formats.dateTime(process.createdAt)}</time>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function FailureExcerpt({ message }: { message: Worded }): ReactNode {
  const worded = useMessageText()(message);
  return (
    <p className="detail failure-excerpt" lang={message.said ? undefined : "en"} title={worded}>
      {worded}
    </p>
  );
}
