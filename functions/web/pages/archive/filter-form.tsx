import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { archiveSources, archiveStates } from "../../../../shared/contracts/archive.ts";
import { archiveLimits } from "../../../../shared/contracts/limits.ts";
import { useTexts } from "../../language/index.ts";
import { Field, Form, SelectField } from "../../ui/index.ts";
import { queryOf, terms } from "../processes/index.ts";
import { archivePath } from "./paths.ts";
import { texts } from "./texts.ts";

/** The filters as the address and the fields hold them. Only the days `from` and `to` are converted for the server. */
export type Filters = Partial<Record<string, string>>;

export function ArchiveFilterForm({ filters }: { filters: Filters }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const [, navigate] = useLocation();
  const [{ basis, draft }, setState] = useState({ basis: filters, draft: filters });
  // Going back in the history resets the fields.
  if (basis !== filters) setState({ basis: filters, draft: filters });

  const bind = (
    name: string,
  ): { value: string; required: false; onChange: (event: { target: { value: string } }) => void } => ({
    value: draft[name] ?? "",
    required: false,
    onChange: ({ target }) => setState({ basis, draft: { ...draft, [name]: target.value } }),
  });

  return (
    <Form holdsOnly="search" onSubmit={() => navigate(`${archivePath}?${queryOf(draft)}`)}>
      <div className="process-filters">
        <Field label={t.search} placeholder={t.searchHint} maxLength={archiveLimits.searchLength} {...bind("search")} />
        <Field label={words.externalId} {...bind("externalId")} />
        <Field label={t.category} {...bind("legalCategory")} />
        <SelectField label={t.source} {...bind("source")}>
          <option value="">{t.any}</option>
          {archiveSources.map((source) => (
            <option key={source} value={source}>
              {words.types[source].many}
            </option>
          ))}
        </SelectField>
        <SelectField label={words.state} {...bind("state")}>
          <option value="">{t.kept}</option>
          {archiveStates.map((state) => (
            <option key={state} value={state}>
              {t.states[state]}
            </option>
          ))}
        </SelectField>
        <SelectField label={t.hold} {...bind("legalHold")}>
          <option value="">{t.any}</option>
          <option value="true">{words.yes}</option>
          <option value="false">{words.no}</option>
        </SelectField>
        <Field label={t.from} type="date" min="2000-01-01" max={draft.to || "2999-12-31"} {...bind("from")} />
        <Field label={t.to} type="date" min="2000-01-01" max="2999-12-31" {...bind("to")} />
        <div className="actions">
          <button type="submit" className="button">
            {t.show}
          </button>
          {Object.keys(filters).length > 0 && (
            <Link className="button quiet" href={archivePath}>
              {t.clear}
            </Link>
          )}
        </div>
      </div>
    </Form>
  );
}
