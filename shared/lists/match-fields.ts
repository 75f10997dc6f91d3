import { listLimits } from "../contracts/limits.ts";
import { type ListField, looseName } from "../contracts/lists.ts";

/** The steps to a place in the data: names, and positions in lists. */
export type DataPlace = (string | number)[];

interface FieldPlace {
  place: DataPlace;
  /** Undefined if nothing is known to read it. */
  field: ListField | undefined;
}

export interface ColumnTarget extends FieldPlace {
  /** Where others look for the same value, under another spelling. */
  copies: FieldPlace[];
}

export const placesOf = (target: ColumnTarget | undefined): FieldPlace[] => (target ? [target, ...target.copies] : []);

const PATH = /^[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+|\[\d+\])+$/u;
const isPosition = (step: string): boolean => /^\d+$/.test(step) && Number(step) <= listLimits.position;

const FREE_NUMBER = /(?<![\p{L}\d])(\d+)(?![\p{L}\d])/u;

function placeFrom(pieces: string[]): DataPlace {
  const steps = pieces.map((piece) => piece.trim()).filter(Boolean);
  return steps.map((step, index) => (index > 0 && isPosition(step) ? Number(step) : step));
}

const loosePath = ({ path }: ListField): string => looseName(path.replaceAll("[]", "\0"));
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
  /** The fields that have each loose path, with those that get a value as it is written last. */
  private readonly alike = new Map<string, ListField[]>();
  /** The single names in those last fields, since a mapping names a list in one place and its items' fields in another. */
  private readonly names: Map<string, string>;
  private readonly chosen: Map<string, string>;

  constructor(
    readonly fields: readonly ListField[],
    columns: Record<string, string> = {},
  ) {
    this.chosen = new Map(Object.entries(columns).map(([header, path]) => [header.trim(), path.trim()]));
    const untyped = fields.filter(({ kind }) => kind === "any");
    for (const field of [...fields.filter(({ kind }) => kind !== "any"), ...untyped])
      this.alike.set(loosePath(field), [...(this.alike.get(loosePath(field)) ?? []), field]);
    this.names = new Map(untyped.flatMap(stepsOf).flatMap((name) => (name === "[]" ? [] : [[looseName(name), name]])));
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
    const place = placeFrom(PATH.test(name) ? name.split(/[.[\]]+/) : [name]);
    const bracketed = /\[\d+\]/.test(name) ? placeFrom(name.split(/[.[\]]+/)) : place;
    const numbered = [FREE_NUMBER, /(\d+)/].map((number) => placeFrom(name.split(number)));
    // A bare number is a position only in a list that something is known to read, since "Phone 2" is mostly a name.
    const readings = [
      ...[place, bracketed].map((one) => ({ written: one, alike: this.alikeAt(one) ?? this.spellByNames(one) })),
      ...numbered.map((one) => ({ written: one, alike: this.alikeAt(one) ?? [] })),
    ];
    const { written = place, alike = [] } = readings.find((reading) => reading.alike.length > 0) ?? {};
    const path = pathOfPlace(written).replace(/\[\d+\]/g, "[]");
    const field = alike.find((one) => one.path === path) ?? alike[0];
    if (!field) return { place, field, copies: [] };
    const copies = alike.filter((one) => one !== field).map((one) => ({ place: placeOf(one, written), field: one }));
    return { place: placeOf(field, written), field, copies };
  }

  private alikeAt(place: DataPlace): ListField[] | undefined {
    return this.alike.get(looseName(place.map((step) => (typeof step === "number" ? "\0" : step)).join("")));
  }

  /** The field of a nested header whose last name a mapping reads. */
  private spellByNames(place: DataPlace): ListField[] {
    const last = place.findLast((step) => typeof step === "string") ?? "";
    if (place.length < 2 || !this.names.has(looseName(last))) return [];
    const steps = place.map((step) => (typeof step === "number" ? "[]" : (this.names.get(looseName(step)) ?? step)));
    return [{ path: steps.join("."), steps, kind: "any", isPrinted: false, hasPattern: false }];
  }
}
