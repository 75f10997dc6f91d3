import type { ReactNode } from "react";
import type { FormField } from "../../../../shared/contracts/app/configuration.ts";
import { JsonField } from "../../editor/index.tsx";
import { useLanguage, useTexts } from "../../language/index.ts";
import { Check, CodeField, Field, SelectField } from "../../ui/index.ts";
import { FormFieldsEditor } from "../workbench/form-fields.tsx";
import { ItemChecks, ItemSelect } from "./choices.tsx";
import { jsonSwitch, type Values } from "./form-values.ts";
import { texts } from "./texts.ts";

interface ControlProps {
  field: FormField;
  values: Values;
  set: (path: string, value: Values[string]) => void;
  prefix?: string;
}

/** The control for one declared field. */
export function Control({ field, values, set, prefix = "" }: ControlProps): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const path = prefix + field.name;
  const value = values[path] ?? "";
  // A group may stay empty as a whole, so the server judges its fields.
  const named = { label: field.label[language], hint: field.help?.[language], required: field.required && !prefix };
  const typed = {
    ...named,
    name: path,
    value: String(value),
    onChange: ({ target }: { target: { value: string } }) => set(path, target.value),
  };
  const type = field.refersTo ?? "";
  switch (field.control) {
    case "group":
      return (
        <fieldset className="card field-group">
          <legend>{named.label}</legend>
          {field.fields?.map((inner) => (
            <Control key={inner.name} field={inner} values={values} set={set} prefix={`${path}.`} />
          ))}
        </fieldset>
      );
    case "switch":
      return (
        <Check checked={value === true} onChange={(isOn) => set(path, isOn)}>
          {named.label}
        </Check>
      );
    case "choice":
      return (
        <SelectField {...typed}>
          <option value="">{t.notSet}</option>
          {field.options?.map((option) => (
            <option key={option} value={option}>
              {field.choices?.[option]?.[language] ?? option}
            </option>
          ))}
        </SelectField>
      );
    case "reference":
      return <ItemSelect {...typed} type={type} none={t.notSet} onChange={(name) => set(path, name)} />;
    case "references":
      return (
        <ItemChecks
          type={type}
          label={named.label}
          value={Array.isArray(value) ? value : []}
          onChange={(names) => set(path, names)}
        />
      );
    case "value":
      return (
        <>
          <CodeField {...typed} />
          <Check checked={values[jsonSwitch(path)] === true} onChange={(isOn) => set(jsonSwitch(path), isOn)}>
            {t.asJson}
          </Check>
        </>
      );
    case "formFields":
      return <FormFieldsEditor label={named.label} value={typed.value} onChange={(json) => set(path, json)} />;
    case "json":
      return <JsonField {...typed} onChange={(json) => set(path, json)} />;
    case "list":
      return <CodeField {...typed} hint={[named.hint, t.onePerLine].join(" ").trim()} rows={3} />;
    case "number":
      return <Field {...typed} type="number" step="any" />;
    case "color":
      return <Field {...typed} placeholder="#1a2b3c" />;
    case "plain":
    case "line":
    case "condition":
      return <Field {...typed} />;
    default:
      return <CodeField {...typed} rows={7} />;
  }
}
