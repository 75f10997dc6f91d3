import { inEnglish, type Said, say } from "../../contracts/said.ts";
import { formatCount, type XmlElement } from "../../docx/index.ts";

/** Plain words for the markup that most often stands in the way. */
const plainNames: [RegExp, Said][] = [
  [/^m:/, say("equationObstacle")],
  [/^c:chart$/, say("chartObstacle")],
  [/^w:(ins$|del$|move(From|To)|cell(Ins|Del|Merge)|\w+Change$)/, say("trackedChangesObstacle")],
  [/^w:altChunk$/, say("insertedFileObstacle")],
  [/^w:lnNumType$/, say("lineNumbersObstacle")],
  [/^w:bidi/, say("rightToLeftObstacle")],
  [/diagram\}/, "SmartArt"],
];

export function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

export function isOff(value: string | undefined): boolean {
  return /^(0|f|false|off)$/.test(value ?? "");
}

/**
 * Collects what a document has that the typesetter does not understand. Readers go on after an obstacle, so that one
 * pass names them all, but what they make of such a document is never laid out.
 */
export class MarkupSurvey {
  readonly obstacles = new Map<string, Said>();

  /** `what` completes the sentence "The document has …". */
  refuse(what: Said): undefined {
    this.obstacles.set(inEnglish(what), what);
  }

  refuseMarkup(name: string): undefined {
    this.refuse(plainNames.find(([pattern]) => pattern.test(name))?.[1] ?? say("markupObstacle", { name }));
  }

  format({ unread }: { unread: readonly string[] }): void {
    for (const name of unread) this.refuseMarkup(name);
  }

  /** Refuses any child but those that the caller reads or knows to have no effect, and switches that are off. */
  children(element: XmlElement | undefined, known: ReadonlySet<string>): void {
    for (const { name, attributes } of element?.children ?? []) {
      if (!known.has(name) && !isOff(attributes["w:val"])) this.refuseMarkup(name);
    }
  }

  /** What a table gives for a value. A value that it lacks is refused. */
  lookUp<Meaning>(meanings: Readonly<Record<string, Meaning>>, value: string, what: Said): Meaning | undefined {
    return Object.hasOwn(meanings, value) ? meanings[value] : this.refuse(say("settingObstacle", { what, value }));
  }

  numeral(count: number, format: string): string {
    return formatCount(count, format) ?? this.refuse(say("numberFormatObstacle", { name: format })) ?? "";
  }

  oneOf(known: ReadonlySet<string>, value: string, what: Said): string {
    if (!known.has(value)) this.refuse(say("settingObstacle", { what, value }));
    return value;
  }
}
