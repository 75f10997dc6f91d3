import type { Warning } from "../../contracts/documents.ts";
import type { ResourceName } from "../../contracts/resources.ts";
import { inEnglish } from "../../contracts/said.ts";
import type { FillListener } from "../interpreter/fill.ts";
import { resourceAsPart } from "../interpreter/inserted-values.ts";
import { describePlace, type Place, type Tag } from "../language/tag.ts";

/** A quoted line may be put together from several tags, and its last word may be cut short. */
export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [text];
}

/**
 * Listens to a fill for what leads back to the template: where each item was inserted, and which tags printed the words
 * that warnings quote.
 */
export class Trail implements FillListener {
  private readonly insertions = new Map<string, Place>();
  /** By word, the places of the tags that printed it. */
  private readonly printers: Map<string, Set<string>>;

  constructor(
    readonly warnings: readonly Warning[],
    private readonly outer: FillListener | undefined,
  ) {
    const words = warnings.flatMap(({ tag, value }) => (value && !tag ? wordsIn(value) : []));
    this.printers = new Map(words.map((word) => [word, new Set()]));
  }

  lookUp(name: ResourceName, found: boolean, tag: Tag): void {
    this.outer?.lookUp?.(name, found, tag);
    const part = inEnglish(resourceAsPart(name));
    if (!this.insertions.has(part)) this.insertions.set(part, tag.place);
  }

  printed(text: string, { place }: Tag): void {
    for (const [word, places] of this.printers) if (text.includes(word)) places.add(inEnglish(describePlace(place)));
  }

  /** The places in the template at which a tag has printed the word. */
  placesOf(word: string): Set<string> {
    return new Set(Array.from(this.printers.get(word) ?? [], (place) => this.outermost(place)));
  }

  /** For a place in a component, a chart or a code, the place in the template that inserts it. */
  outermost(place: string): string {
    let outer = place;
    // An item is looked up before anything inside it is.
    for (const [part, inserted] of [...this.insertions].reverse())
      if (outer.includes(part)) outer = inEnglish(describePlace(inserted));
    return outer;
  }
}
