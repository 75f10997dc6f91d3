import { say } from "../../contracts/said.ts";
import { isOn, type XmlElement } from "../../docx/index.ts";
import type { Link, PageNumbers } from "../content.ts";
import { type OpenField, type Reading, type ReadingScope, tagOf } from "./reading.ts";
import { setOf } from "./survey.ts";

type Count = (facts: PageNumbers, argument: string) => { pageNumber: number; numberFormat?: string };

/** The fields that Word works out anew whenever it makes pages. */
const counts: Readonly<Record<string, Count>> = {
  PAGE: (facts) => facts,
  NUMPAGES: ({ pageCount }) => ({ pageNumber: pageCount }),
  SECTION: ({ sectionNumber }) => ({ pageNumber: sectionNumber }),
  SECTIONPAGES: ({ sectionPageCount }) => ({ pageNumber: sectionPageCount }),
  PAGEREF: (facts, bookmark) => facts.pageOf(bookmark),
};

/** The fields that show their stored result until someone updates them. Some have none. */
const storedFields = setOf(`
  ADDIN ASK AUTHOR BIBLIOGRAPHY CITATION COMMENTS CREATEDATE DOCPROPERTY DOCVARIABLE FILLIN FORMTEXT HYPERLINK INDEX
  KEYWORDS LASTSAVEDBY MERGEFIELD NOTEREF QUOTE REF SEQ SET SUBJECT TC TITLE TOC USERNAME XE FORMCHECKBOX
`);

/** ECMA-376-1, 17.16.4.3. The case of a switch's first letter chooses that of the numeral. */
function formatOfSwitch(name: string): string | undefined {
  const size = /^[A-Z]/.test(name) ? "upper" : "lower";
  const formats = { ARABIC: "decimal", ARABICDASH: "numberInDash", ROMAN: `${size}Roman`, ALPHABETIC: `${size}Letter` };
  return new Map(Object.entries(formats)).get(name.toUpperCase());
}

function wordsOf(instruction: string): string[] {
  return Array.from(instruction.matchAll(/"([^"]*)"|\\\S|=|[^\s"\\]+/g), ([word, quoted]) => quoted ?? word);
}

export function keywordOf({ instruction }: OpenField): string {
  return wordsOf(instruction)[0]?.toUpperCase() ?? "";
}

/** With this switch, a new result keeps the format of the stored one. Otherwise it takes that of the field's code. */
export function keepsResultFormat({ instruction }: OpenField): boolean {
  return /MERGEFORMAT/i.test(instruction);
}

export function openField(begin: XmlElement): OpenField {
  const instruction = begin.attributes["w:instr"] ?? "";
  const codeRun = begin.name === "w:fldSimple" ? begin : undefined;
  return { begin, instruction, codeRun, isInResult: false, isWritten: false };
}

/** Decides what a field shows, once its instruction is complete. */
export function interpretField(field: OpenField, scope: ReadingScope, reading: Reading): void {
  const { survey } = reading;
  const type = keywordOf(field);
  const [, ...words] = wordsOf(field.instruction);
  const argument = words[0]?.startsWith("\\") ? "" : (words[0] ?? "");
  const valuesOf = (name: string): string[] => words.filter((_, index) => words[index - 1] === name);
  field.isInResult = true;
  if (type === "HYPERLINK") field.link = linkOfField(argument, valuesOf("\\l")[0], field.begin, scope);
  const count = Object.hasOwn(counts, type) ? counts[type] : undefined;
  if (isOn(field.begin.attributes["w:fldLock"]) || storedFields.has(type) || type === "") return;
  if (!count) survey.refuse(say("fieldObstacle", { type: type.slice(0, 30) }));
  if (!count) return;
  if (scope.fields.some(({ isInResult }) => !isInResult)) survey.refuse(say("fieldOnPageObstacle"));

  const [name] = valuesOf("\\*").filter((each) => !/^(MERGE|CHAR)FORMAT$/i.test(each));
  const format = name && formatOfSwitch(name);
  if ((name && !format) || words.some((word) => /^\\[^*h]/.test(word)))
    survey.refuse(say("fieldSwitchObstacle", { name: type }));
  if (type === "PAGEREF") reading.bookmarks.wanted.add(argument);
  if (type === "PAGEREF" || (scope.story !== "margin" && type.endsWith("PAGES"))) reading.looksAhead = true;
  field.compute = (facts) => {
    const { pageNumber, numberFormat = "decimal" } = count(facts, argument);
    return survey.numeral(pageNumber, format || numberFormat);
  };
}

/** Only addresses on the web, of mail and of telephones become links. The text of any other is shown all the same. */
export function linkOfField(
  address: string,
  bookmark: string | undefined,
  source: XmlElement,
  scope: ReadingScope,
): Link | undefined {
  const tag = tagOf("Link", source, scope.parent);
  if (!address) return bookmark ? { target: { bookmark }, tag } : undefined;
  const whole = bookmark ? `${address}#${bookmark}` : address;
  return /^(https?|ftp|mailto|tel):/i.test(whole) && URL.canParse(whole)
    ? { target: { address: new URL(whole).href }, tag }
    : undefined;
}
