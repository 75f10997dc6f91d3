import { listLimits } from "../contracts/limits.ts";
import type { ListField } from "../contracts/lists.ts";

/** The steps to a place in the data: names, and positions in lists. */
export type DataPlace = (string | number)[];

export interface ColumnTarget {
  place: DataPlace;
  /** Undefined if nothing is known to read it. */
  field: ListField | undefined;
  /** Where mappings and validators look for the same value, under another spelling. */
  copies: DataPlace[];
}

const PATH = /^[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+|\[\d+\])+$/u;
const isPosition = (step: string): boolean => /^\d+$/.test(step) && Number(step) <= listLimits.position;

/** Case, spaces and punctuation do not tell two headers apart. */
const loosely = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\0]/gu, "");

const loosePath = ({ path }: ListField): string => loosely(path.replaceAll("[]", "\0"));
const stepsOf = ({ path, steps }: ListField): string[] => steps ?? path.split(/\.|(?=\[\])/);

/** The field's own spelling, with the positions that the header names. */
function placeOf(field: ListField, written: DataPlace): DataPlace {
  const positions = written.filter((step) => typeof step === "number");
  return stepsOf(field).map((step) => (step === "[]" ? (positions.shift() ?? 0) : step));
}

export function pathOfPlace(place: DataPlace): string {
  return place.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
}

/** Finds the place in the data that a header names. */
export class FieldMatcher {
  private readonly exact = new Map<string, ListField>();
  private readonly loose = new Map<string, ListField>();
  /** The fields of mappings and validators, by their loose paths. */
  private readonly others: Map<string, ListField[]>;
  /** The single names in those fields, since a mapping names a list in one place and its items' fields in another. */
  private readonly names: Map<string, string>;
  private readonly chosen: Map<string, string>;

  constructor(
    readonly fields: readonly ListField[],
    columns: Record<string, string> = {},
  ) {
    this.chosen = new Map(Object.entries(columns).map(([header, path]) => [header.trim(), path.trim()]));
    const others = fields.filter(({ kind }) => kind === "any");
    this.others = new Map();
    for (const field of others)
      this.others.set(loosePath(field), [...(this.others.get(loosePath(field)) ?? []), field]);
    this.names = new Map(others.flatMap(stepsOf).flatMap((name) => (name === "[]" ? [] : [[loosely(name), name]])));
    for (const field of fields.filter(({ kind }) => kind !== "any").toReversed()) {
      this.exact.set(field.path, field);
      this.loose.set(loosePath(field), field);
    }
  }

  get chosenHeaders(): string[] {
    return [...this.chosen.keys()];
  }

  isKnown(header: string): boolean {
    return this.chosen.has(header) || this.targetOf(header)?.field !== undefined;
  }

  /** Undefined for a column that is left out. */
  targetOf(header: string): ColumnTarget | undefined {
    const name = this.chosen.get(header) ?? header;
    if (!name) return undefined;
    const steps = PATH.test(name) ? name.split(/[.[\]]+/).filter(Boolean) : [name];
    const place = steps.map((step, index) => (index > 0 && isPosition(step) ? Number(step) : step));
    const path = pathOfPlace(place).replace(/\[\d+\]/g, "[]");
    const key = loosely(place.map((step) => (typeof step === "number" ? "\0" : step)).join(""));
    const others = this.others.get(key) ?? this.spellByNames(place);
    const field = this.exact.get(path) ?? this.loose.get(key) ?? others.find((one) => one.path === path) ?? others[0];
    if (!field) return { place, field, copies: [] };
    const copies = others.filter((one) => one !== field).map((one) => placeOf(one, place));
    return { place: placeOf(field, place), field, copies };
  }

  /** The field of a nested header whose last name a mapping reads. */
  private spellByNames(place: DataPlace): ListField[] {
    const last = place.findLast((step) => typeof step === "string") ?? "";
    if (place.length < 2 || !this.names.has(loosely(last))) return [];
    const steps = place.map((step) => (typeof step === "number" ? "[]" : (this.names.get(loosely(step)) ?? step)));
    return [{ path: steps.join("."), steps, kind: "any", isPrinted: false, hasPattern: false }];
  }
}
