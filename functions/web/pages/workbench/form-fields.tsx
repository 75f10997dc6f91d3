import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { RequestFormField } from "../../../../shared/contracts/app/processes.ts";
import { useTexts } from "../../language/index.ts";
import { Check, CodeField, Field, SelectField } from "../../ui/index.ts";
import { texts } from "./texts.ts";

const fieldTypes = ["text", "textarea", "email", "number", "date", "checkbox", "select"] as const;

/** The fields in a form's `configuration`, which the item's form holds as JSON text. */
export function formFieldsIn(json: string): RequestFormField[] {
  return json ? JSON.parse(json).fields : [];
}

interface FormFieldsProps {
  label: string;
  value: string;
  onChange: (json: string) => void;
}

export function FormFieldsEditor({ label, value, onChange }: FormFieldsProps): ReactNode {
  const t = useTexts(texts).form;
  const fields = formFieldsIn(value);
  const set = (next: RequestFormField[]): void => onChange(JSON.stringify({ fields: next }));
  return (
    <fieldset className="stack tight">
      <legend>{label}</legend>
      {fields.map((field, index) => {
        const others = fields.toSpliced(index, 1);
        const moves = [
          { name: t.up, Icon: ArrowUp, next: index > 0 && others.toSpliced(index - 1, 0, field) },
          { name: t.down, Icon: ArrowDown, next: index < others.length && others.toSpliced(index + 1, 0, field) },
          { name: t.remove, Icon: Trash2, next: others },
        ];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a field has no identity but its place, since its name is being typed.
          <fieldset key={index} className="card form-field" aria-label={t.field(index + 1)}>
            <OneField field={field} onChange={(changes) => set(fields.with(index, { ...field, ...changes }))} />
            <div className="actions end">
              {moves.map(({ name, Icon, next }) => (
                <button
                  key={name}
                  type="button"
                  className="button quiet icon"
                  aria-label={name}
                  disabled={!next}
                  onClick={() => next && set(next)}
                >
                  <Icon />
                </button>
              ))}
            </div>
          </fieldset>
        );
      })}
      <div className="actions">
        <button type="button" className="button" onClick={() => set([...fields, { name: "" }])}>
          <Plus />
          {t.add}
        </button>
      </div>
    </fieldset>
  );
}

function OneField({
  field,
  onChange,
}: {
  field: RequestFormField;
  onChange: (changes: Partial<RequestFormField>) => void;
}): ReactNode {
  const t = useTexts(texts).form;
  const { name, label = "", type = "text", required = false, options = [] } = field;
  return (
    <>
      <Field
        label={t.label}
        required={false}
        value={label}
        onChange={({ target }) => onChange({ label: target.value || undefined })}
      />
      <Field
        label={t.name}
        placeholder="customer.name"
        value={name}
        onChange={({ target }) => onChange({ name: target.value })}
      />
      <SelectField
        label={t.type}
        value={type}
        onChange={({ target }) => onChange({ type: fieldTypes.find((one) => one === target.value) })}
      >
        {fieldTypes.map((one) => (
          <option key={one} value={one}>
            {t.types[one]}
          </option>
        ))}
      </SelectField>
      {type === "select" && (
        <CodeField
          label={t.options}
          required
          value={options.join("\n")}
          onChange={({ target }) => onChange({ options: target.value.split("\n") })}
          onBlur={() => onChange({ options: options.map((option) => option.trim()).filter(Boolean) })}
        />
      )}
      <Check checked={required} onChange={(isOn) => onChange({ required: isOn || undefined })}>
        {t.required}
      </Check>
    </>
  );
}
