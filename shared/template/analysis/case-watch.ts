import { distance } from "fastest-levenshtein";
import type { Warning } from "../../contracts/documents.ts";
import { atPlace, type Finding } from "../../contracts/findings.ts";
import { templateLimits } from "../../contracts/limits.ts";
import type { ResourceName } from "../../contracts/resources.ts";
import { type Said, saidIn, say, sentences, worded } from "../../contracts/said.ts";
import type { FillListener } from "../interpreter/fill.ts";
import { abridge, describePlace, describeTag, type Tag } from "../language/tag.ts";
import { isRecord } from "../values/value.ts";

interface Absence {
  tag: Tag;
  name: string;
  /** What was probably meant. */
  hint: Said | undefined;
}

/** Longer keys are data rather than names. */
const NAME_LENGTH = 100;

/** Listens to one fill, and says what in its data does not suit the template. */
export class CaseWatch implements FillListener {
  private readonly warnings: { warning: Warning; tag: Tag }[] = [];
  private readonly absences = new Map<string, Absence>();

  /** `known` are the names that the template reads. Two of them are alike on purpose, unless by a mere slip. */
  constructor(
    private readonly data: unknown,
    private readonly known: ReadonlySet<string>,
    private readonly outer: FillListener | undefined,
  ) {}

  lookUp(name: ResourceName, found: boolean, tag: Tag): void {
    this.outer?.lookUp?.(name, found, tag);
  }

  printed(text: string, tag: Tag): void {
    this.outer?.printed?.(text, tag);
  }

  warning(warning: Warning, tag: Tag): void {
    this.warnings.push({ warning, tag });
  }

  absent(name: string, holder: unknown, tag: Tag): void {
    const key = `${name} ${tag.text}`;
    if (this.absences.has(key) || this.absences.size >= templateLimits.warnings) return;
    this.absences.set(key, { tag, name, hint: this.hintFor(name, holder, tag) });
  }

  findings(): Finding[] {
    const absences = [...this.absences.values()];
    const told = new Set<string>();
    const warned = this.warnings.map(({ warning, tag }) => {
      const path = warning.field?.split(/[[\].]/) ?? [];
      const absence = absences.find((each) => each.tag.text === tag.text && path.includes(each.name));
      if (absence) told.add(absence.name);
      return finding("warning", warning.code, sentences(saidIn(warning), absence?.hint), tag);
    });
    // Conditions and optional lines take a missing field without a warning, so only a likely slip is one.
    const silent = absences.flatMap(({ tag, name, hint }) => {
      if (told.has(name)) return [];
      told.add(name);
      const said = say("tagProblem", { tag: describeTag(tag), problem: say("noField", { field: abridge(name) }) });
      return finding(hint ? "warning" : "info", "MISSING_VALUE", sentences(said, hint), tag);
    });
    return [...warned, ...silent];
  }

  private hintFor(name: string, holder: unknown, { syntax }: Tag): Said | undefined {
    const keysOf = (value: unknown): string[] => (isRecord(value) ? Object.keys(value) : []);
    const outermost = holder === this.data ? [] : keysOf(this.data);
    const candidates = [...keysOf(holder), ...(syntax === "brace" ? outermost : [])];
    const similar = closest(
      name,
      candidates.filter((key) => key.length <= NAME_LENGTH && (!this.known.has(key) || isSlip(name, key))),
    );
    if (similar) return say("misspelt", { similar });
    return syntax === "angle" && outermost.includes(name) ? say("atTheTop", { name }) : undefined;
  }
}

function finding(severity: Finding["severity"], code: string, said: Said, { place }: Tag): Finding {
  return { severity, code, ...worded(said), ...atPlace(describePlace(place)) };
}

/** One letter off in a longer name. `line1` and `line2` are not that. */
function isSlip(name: string, other: string): boolean {
  const letters = (text: string): string => text.replace(/\d/g, "");
  return name.length > 5 && distance(letters(name), letters(other)) === 1;
}

/** Case and separators aside, a name may be off by one letter in three. Two swapped letters count as one. */
function closest(name: string, candidates: string[]): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const sorted = (text: string): string => [...text].sort().join("");
  const wanted = plain(name);
  const ranked = candidates.map((candidate) => {
    const edits = distance(wanted, plain(candidate));
    return { candidate, edits: edits === 2 && sorted(wanted) === sorted(plain(candidate)) ? 1 : edits };
  });
  return ranked.sort((a, b) => a.edits - b.edits).find(({ edits }) => edits <= Math.min(wanted.length / 3, 3))
    ?.candidate;
}
