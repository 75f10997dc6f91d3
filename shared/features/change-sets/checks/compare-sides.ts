import { isDeepStrictEqual } from "node:util";
import { outlierKinds, type TrialFinding } from "../../../contracts/app/change-sets.ts";
import type { Sides } from "../../../contracts/app/item-reviews.ts";
import type { PlacedPicture } from "../../../contracts/documents.ts";
import { causeOf, type Forecast } from "../../../contracts/forecast.ts";
import { changeSetLimits } from "../../../contracts/limits.ts";
import { cutTo, inEnglish, mapTexts, type Said, saidIn, say } from "../../../contracts/said.ts";
import { isFault } from "../../../contracts/warnings.ts";
import { fingerprint } from "../../../kernel/json.ts";
import { shorten } from "../../../kernel/paging.ts";
import { redact } from "../../../kernel/redaction.ts";
import { dataMappings, fonts } from "../../configuration/index.ts";
import type { PreparedCheck } from "./prepared-check.ts";
import {
  type MadeDocument,
  picturesOfDocument,
  type SideRun,
  textOfDocument,
  textOfEinvoices,
  textOfMail,
  touchedBy,
} from "./run-side.ts";
import { findSurprises, listRewordings } from "./wording.ts";

export type Runs = Sides<SideRun | null>;

export interface SideComparison {
  findings: TrialFinding[];
  /** Something comes out differently, be it only a picture. */
  differs: boolean;
  /** All that the changed side prints, where that was read. */
  printed: string;
}

const told = ({ summary, cause }: Forecast): string => cause ?? summary;

/** A fault's message names its paragraph, which an edit can move. */
const faultsOf = ({ warnings }: SideRun): string[] =>
  warnings.filter(isFault).map(({ code, field, tag }) => `${code} ${field ?? tag}`);

const findingOf = (kind: TrialFinding["kind"], said: Said): TrialFinding => ({
  kind,
  before: null,
  after: inEnglish(said),
  said,
});

function compareOutcomes({ before, after }: Runs): TrialFinding[] {
  const sides = { before: before && told(before.forecast), after: after && told(after.forecast) };
  if (!after) return [{ ...findingOf("failed", say("noLongerActive")), before: sides.before }];
  const [was, is] = [before?.forecast, after.forecast];
  if (is.outcome === "pass")
    return was && was.outcome !== "pass"
      ? [{ kind: "released", ...sides, said: say("noLongerBecause", { cause: causeOf(was) }) }]
      : [];
  if (is.outcome === "block")
    return was?.outcome === "block" && was.cause === is.cause ? [] : [{ kind: "failed", ...sides, said: causeOf(is) }];
  const known = new Set(before ? faultsOf(before) : []);
  return was?.outcome !== "hold" || faultsOf(after).some((fault) => !known.has(fault))
    ? [{ kind: "held", ...sides, said: causeOf(is) }]
    : [];
}

function compareBrands({ before, after }: Runs): TrialFinding[] {
  const [was, is] = [before?.forecast.requestBrand, after?.forecast.requestBrand];
  return was && is && was !== is ? [{ kind: "brand", before: was, after: is }] : [];
}

export const isSameDocument = (a: MadeDocument | undefined, b: MadeDocument | undefined): boolean =>
  a !== undefined &&
  b !== undefined &&
  a.fileName === b.fileName &&
  Buffer.compare(a.docx, b.docx) === 0 &&
  isDeepStrictEqual(a.finishing, b.finishing);

export const documentNames = ({ before, after }: Runs): string[] => [
  ...new Set([...(after?.documents.keys() ?? []), ...(before?.documents.keys() ?? [])]),
];

const einvoicesOf = ({ plan, input }: SideRun): string => {
  const planned = plan?.documents.flatMap(({ einvoice }) => einvoice ?? []) ?? [];
  return planned.length > 0 ? fingerprint([planned, input?.data]) : "";
};

/** Both sides of each text that comes out differently: of documents, the mail and e-invoices. */
async function listChangedTexts(prepared: PreparedCheck, before: SideRun, after: SideRun): Promise<[string, string][]> {
  const texts: [string, string][] = [];
  for (const [name, is] of after.documents) {
    const was = before.documents.get(name);
    if (was && !isSameDocument(was, is)) texts.push([textOfDocument(was), textOfDocument(is)]);
  }
  const sent = ({ mail }: SideRun): string => fingerprint({ ...mail, warnings: [] });
  if (before.mail && after.mail && sent(before) !== sent(after)) texts.push([textOfMail(before), textOfMail(after)]);
  if (einvoicesOf(before) !== einvoicesOf(after)) {
    const [was, is] = [await textOfEinvoices(prepared, before), await textOfEinvoices(prepared, after)];
    if (was && is && was !== is) texts.push([was, is]);
  }
  return texts;
}

/** The codes or pictures of a side's documents and mail, one to a line. */
export function textOfPictures({ documents, mail }: SideRun, kind: PlacedPicture["kind"]): string {
  const placed = [...[...documents.values()].flatMap(picturesOfDocument), ...(mail?.pictures ?? [])];
  return placed.flatMap((one) => (one.kind === kind ? one.text : [])).join("\n");
}

/** A picture from the data is told from another by its hash, which says nothing to a person. */
function tellPicture({ before, after }: Sides<string>): Said | undefined {
  const [was, is] = [before, after].map((text) => /^(?:The field )?(\S+): [\da-f]{12}$/.exec(text)?.[1]);
  return was && was === is ? say("otherPicture", { name: was }) : undefined;
}

/** An amount is an amount wherever it stands. Anything else in a code or picture has a kind of its own. */
function comparePictures(before: SideRun, after: SideRun, edited: ReadonlySet<string>): TrialFinding[] {
  // What only one side has made shows as a failure or as another page count.
  const shared = (run: SideRun, other: SideRun): SideRun => ({
    ...run,
    documents: new Map([...run.documents].filter(([name]) => other.documents.has(name))),
    mail: other.mail && run.mail,
  });
  return (["code", "picture"] as const).flatMap((kind) => {
    const rewordings = listRewordings(
      textOfPictures(shared(before, after), kind),
      textOfPictures(shared(after, before), kind),
    );
    return findSurprises(rewordings, edited).map((one) =>
      one.kind === "amount" ? one : { ...one, kind, said: kind === "picture" ? tellPicture(one) : undefined },
    );
  });
}

function comparePasswords(before: SideRun, after: SideRun): TrialFinding[] {
  return [...after.documents].flatMap(([name, { password }]): TrialFinding[] =>
    before.documents.has(name) && before.documents.get(name)?.password !== password
      ? [findingOf("text", say("otherPassword", { name }))]
      : [],
  );
}

/** The same Word file gives other pages in another engine or font. */
function isSetDifferently(before: SideRun, after: SideRun): boolean {
  const setWith = ({ dependencies }: SideRun): Set<string | null> =>
    new Set(dependencies.flatMap(({ type, sha256 }) => (type === "converter" || type === fonts.name ? [sha256] : [])));
  return !isDeepStrictEqual(setWith(before), setWith(after));
}

/** A document that only one side plans counts as having no pages on the other. */
function comparePageCounts(before: SideRun, after: SideRun): TrialFinding[] {
  return documentNames({ before, after }).flatMap((name): TrialFinding[] => {
    const [was, is] = [before, after].map(({ documents, plan }) =>
      plan && !plan.documents.some(({ template }) => template.identifier === name) ? 0 : documents.get(name)?.pageCount,
    );
    return was === undefined || is === undefined || was === is
      ? []
      : [
          {
            kind: "pages",
            before: `${name}: ${was}`,
            after: `${name}: ${is}`,
            said: say("otherPageCount", { name, before: was, after: is }),
          },
        ];
  });
}

/** Keeps one finding of each kind before a second of any, with the gravest kind first. */
export function firstFindings(findings: readonly TrialFinding[]): TrialFinding[] {
  const firsts = outlierKinds.flatMap((kind) => findings.find((one) => one.kind === kind) ?? []);
  const further = findings
    .filter((one) => !firsts.includes(one))
    .slice(0, Math.max(changeSetLimits.findings - firsts.length, 0));
  const hide = (text: string): string => String(redact(text, { emailAddresses: "keep" }));
  const safe = (text: string | null): string | null => text && shorten(hide(text), changeSetLimits.findingLength);
  const safeWords = (said: Said): Said =>
    saidIn(cutTo(2 * changeSetLimits.findingLength, mapTexts(said, hide), shorten));
  return [...firsts, ...further]
    .sort((a, b) => outlierKinds.indexOf(a.kind) - outlierKinds.indexOf(b.kind))
    .map(({ kind, before, after, said }) => ({
      kind,
      before: safe(before),
      after: safe(after),
      said: said && safeWords(said),
    }));
}

/** What differs between the two sides besides the edits themselves. */
export async function compareSides(prepared: PreparedCheck, runs: Runs): Promise<SideComparison> {
  const { before, after } = runs;
  const findings = [...compareOutcomes(runs), ...compareBrands(runs)];
  if (!before || !after) return { findings, differs: true, printed: "" };
  const texts = await listChangedTexts(prepared, before, after);
  const touched = touchedBy(prepared, [before, after]);
  const edited = new Set(touched.flatMap((index) => prepared.plan.editedWords[index] ?? []));
  const surprises: TrialFinding[] = [
    ...texts.flatMap(([was, is]) => findSurprises(listRewordings(was, is), edited)),
    ...comparePictures(before, after, edited),
    ...comparePasswords(before, after),
  ];
  // A mapping edits no passage, so nothing that it changes is intended, be it only a sign or a format.
  const isByMapping = touched.length > 0 && touched.every((at) => prepared.items[at]?.item.type === dataMappings.name);
  if (isByMapping && texts.length > 0 && surprises.length === 0)
    surprises.push(findingOf("text", say("otherSignOrFormat")));
  return {
    findings: [...findings, ...comparePageCounts(before, after), ...surprises],
    differs: texts.length > 0 || isSetDifferently(before, after),
    printed: texts.map(([, is]) => is).join("\n"),
  };
}
