import { expect, test } from "vitest";
import { isPlain } from "../../../functions/web/ui/plain-words.ts";
import type { FormField } from "../../../shared/contracts/app/configuration.ts";
import { viewType } from "../../../shared/features/configuration/forms.ts";
import { configurationTypes, templates } from "../../../shared/features/configuration/index.ts";

const withInner = (fields: FormField[] = []): FormField[] => fields.flatMap((one) => [one, ...withInner(one.fields)]);

test.each(configurationTypes)("the form for $name names no value and no field as the API does", (type) => {
  const fields = withInner(viewType(type).fields);
  const apiNames = [
    ...fields.flatMap(({ options = [] }) => options.filter((option) => /^[a-z]/.test(option))),
    ...fields.map(({ name }) => name).filter((name) => /[A-Z]/.test(name)),
  ];
  for (const { name, label, help, options = [], choices = {} } of fields) {
    expect.soft(Object.keys(choices), name).toEqual(options);
    const texts = [label, help ?? {}, ...Object.values(choices)].flatMap((words) => Object.values<string>(words));
    const technical = texts.filter(
      (text) => !isPlain(text) || text.split(/\W+/).some((word) => apiNames.includes(word)),
    );
    expect.soft(technical, name).toEqual([]);
  }
});

test("an assistant is still told the values that it must send", () => {
  expect(templates.fields.shape.syntax.description).toContain("angle is <<name>>");
});
