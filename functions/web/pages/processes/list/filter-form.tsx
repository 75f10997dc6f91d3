import { type ComponentProps, type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { isDeliveryCategory } from "../../../../../shared/contracts/channels.ts";
import { failureCategories, statesOfType } from "../../../../../shared/contracts/processes.ts";
import { useTexts } from "../../../language/index.ts";
import { Field, Form, SelectField } from "../../../ui/index.ts";
import { terms } from "../parts/texts.ts";
import { addressOf, isFiltered, type Search } from "./search.ts";
import { texts } from "./texts.ts";

type Binding = Pick<ComponentProps<"input"> & ComponentProps<"select">, "value" | "required" | "onChange">;

export function FilterForm({ search }: { search: Search }): ReactNode {
  const t = useTexts(texts);
  const words = useTexts(terms);
  const [, navigate] = useLocation();
  const [draft, setDraft] = useState(search);
  const [basis, setBasis] = useState(search);
  // Going back in the history resets the fields. A `key` would do that too, but would take the focus away.
  if (basis !== search) {
    setBasis(search);
    setDraft(search);
  }

  const bind = (name: keyof Search): Binding => ({
    value: draft[name],
    required: false,
    onChange: ({ target }: { target: { value: string } }) => setDraft({ ...draft, [name]: target.value }),
  });

  return (
    <Form holdsOnly="search" onSubmit={() => navigate(addressOf(draft))}>
      <div className="process-filters">
        <SelectField label={t.blocked} {...bind("blocked")}>
          <option value="">{t.any}</option>
          <option value="no">{t.notBlocked}</option>
          <option value="yes">{t.anyCause}</option>
          {failureCategories.map((cause) => (
            <option key={cause} value={cause}>
              {words.causes[cause]}
            </option>
          ))}
        </SelectField>
        {isDeliveryCategory(draft.blocked) && (
          <SelectField label={t.stillTried} {...bind("retrying")}>
            <option value="">{t.any}</option>
            <option value="yes">{words.yes}</option>
            <option value="no">{words.no}</option>
          </SelectField>
        )}
        <SelectField label={words.state} {...bind("state")}>
          <option value="">{t.any}</option>
          {statesOfType[search.type].map((state) => (
            <option key={state} value={state}>
              {words.states[state]}
            </option>
          ))}
        </SelectField>
        <Field label={words.template} placeholder={t.exact} {...bind("template")} />
        <Field label={words.externalId} placeholder={t.exact} {...bind("externalId")} />
        <Field label={t.from} type="date" min="2000-01-01" max={draft.to || "2999-12-31"} {...bind("from")} />
        <Field label={t.to} type="date" min="2000-01-01" max="2999-12-31" {...bind("to")} />
        {(search.finishedFrom || search.finishedTo) &&
          (["finishedFrom", "finishedTo"] as const).map((name) => (
            <Field key={name} label={t[name]} type="date" min="2000-01-01" max="2999-12-31" {...bind(name)} />
          ))}
        <div className="actions">
          <button type="submit" className="button">
            {t.show}
          </button>
          {isFiltered(search) && (
            <Link className="button quiet" href={addressOf({ type: search.type })}>
              {t.clear}
            </Link>
          )}
        </div>
      </div>
    </Form>
  );
}
