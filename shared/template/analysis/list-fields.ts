import type { ListField } from "../../contracts/lists.ts";
import type { FillOptions } from "../interpreter/fill.ts";
import type { Program } from "../language/program.ts";
import type { Shape } from "./shape.ts";
import { GIVEN_OR_NOT } from "./sides.ts";
import { Survey } from "./survey.ts";

function kindOf({ kind, isSwitch, sides, examples }: Shape): ListField["kind"] {
  if (kind === "number" || kind === "date" || kind === "boolean") return kind;
  return isSwitch || (kind === "value" && sides === GIVEN_OR_NOT && examples.size === 0) ? "switch" : "text";
}

function* fieldsIn(shape: Shape, path: string): Iterable<ListField> {
  const { fields, item, kind, isPrinted, pattern, isSwitch } = shape;
  if (isSwitch || (path && fields.size === 0 && !item)) {
    yield { path, kind: kindOf(shape), isPrinted, hasPattern: pattern !== undefined };
    return;
  }
  for (const [name, field] of fields) yield* fieldsIn(field, path ? `${path}.${name}` : name);
  if (!item || !path) return;
  if (kind === "list") yield* fieldsIn(item, `${path}[]`);
  else {
    // A row has no objects of its own accord, so a section is nearly always a switch around the row's other fields.
    yield { path, kind: "switch", isPrinted, hasPattern: false };
    for (const [name, field] of item.fields)
      yield* fieldsIn(
        field,
        path.replace(/[^.]*$/, () => name),
      );
  }
}

/**
 * The single values that these programs read, for matching them with the columns of a list. A component that the
 * data names may read more.
 */
export function listFields(
  programs: readonly Program[],
  options: FillOptions = {},
): { fields: ListField[]; looksUpComponents: boolean } {
  const survey = new Survey(options);
  for (const program of programs) survey.read(program);
  const fields = [...fieldsIn(survey.root, "")].filter(({ path }) => !path.startsWith("$"));
  return {
    fields: [...new Map(fields.map((field) => [field.path, field])).values()],
    looksUpComponents: survey.lookups.has("component"),
  };
}
