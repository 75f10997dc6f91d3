import { mailParts } from "../../../contracts/app/item-reviews.ts";
import type { PlacedPicture } from "../../../contracts/documents.ts";
import { inEnglish } from "../../../contracts/said.ts";
import { sha256 } from "../../../kernel/ids.ts";
import { contentSha256 } from "../../configuration/index.ts";
import type { Process } from "../../processes/index.ts";
import {
  convertDocument,
  defaultBrandMark,
  type FilledDocument,
  fillDocument,
  fillFileName,
  makeEinvoice,
  type Rehearsal,
  type Rehearsed,
  rehearse,
} from "../../rendering/index.ts";
import type { TrialSide } from "./load-check.ts";
import { findPagesOnRecord } from "./pages-on-record.ts";
import { expectationOf } from "./plan-check.ts";
import type { PreparedCheck } from "./prepared-check.ts";
import { mentionKey } from "./reach.ts";
import { textOfHtml } from "./wording.ts";

/** A case or a real request, as both sides are given it. */
export interface TrialRequest extends Pick<Rehearsal, "order" | "data" | "mapped" | "vars" | "now"> {
  subTenant: string | null;
  /** A case is made in these brands, and a side with none is left out. A request gets the brand of its data. */
  brands?: Record<TrialSide, string | null>;
  /** What production made of a request. */
  made?: readonly Process[];
}

export interface MadeDocument extends FilledDocument {
  fileName: string;
  /** Only a document that was converted has this. */
  pdf?: Uint8Array;
  /** It is also known of one whose pages are on record. */
  pageCount?: number;
}

export interface SideRun extends Rehearsed {
  documents: Map<string, MadeDocument>;
}

/** `none` makes no document. `expected` converts those that a change is known to reach, and only fills the others. */
export type Making = "none" | "filled" | "expected" | "all";

export function settingOfCheck(
  { call, check, itemsRead }: PreparedCheck,
  subTenant: string | null,
): Rehearsal["setting"] {
  const { tenantId, at, upToId } = check;
  // An assistant sees these pages, and a changed template could otherwise print a stored secret onto them.
  return {
    tenantId,
    subTenant,
    at,
    upToId,
    itemsRead,
    timeZone: call.actor.tenant.timeZone,
    hidesSecrets: true,
    reportsContent: true,
  };
}

/** Takes the request through production's stages, without or with the changes. It sends and calls nothing. */
export async function runSide(
  prepared: PreparedCheck,
  request: TrialRequest,
  side: TrialSide,
  making: Making,
): Promise<SideRun | null> {
  const { call, overrides, expected } = prepared;
  const { subTenant, brands, made = [], ...given } = request;
  const inBrand = brands?.[side];
  if (inBrand === null) return null;
  const documents = new Map<string, MadeDocument>();
  const rehearsal = { ...given, inBrand, setting: settingOfCheck(prepared, subTenant), overrides: overrides[side] };
  const used: Rehearsed["dependencies"] = [];
  const rehearsed = await rehearse(call, rehearsal, async (resolver, wanted) => {
    const { template } = wanted;
    if (making === "none") return { warnings: [] };
    const asPdf = { ...wanted, format: "pdf" } as const;
    const fileName = (await fillFileName(resolver, template, wanted)).name;
    const filled = await fillDocument(resolver, asPdf);
    const isExpected = expected.has(expectationOf(template, resolver.setting.brandIdentifier));
    if (making === "filled" || (making === "expected" && !isExpected)) {
      documents.set(template.identifier, { ...filled, fileName });
      return { warnings: filled.warnings };
    }
    const onRecord = await findPagesOnRecord(call, resolver, asPdf, { filled, made });
    if (onRecord) {
      const { pageCount, setWith } = onRecord;
      used.push(...setWith);
      documents.set(template.identifier, { ...filled, fileName, pageCount });
      return { warnings: filled.warnings, pageCount };
    }
    const rendering = await convertDocument(call, resolver, asPdf, filled);
    const { bytes: pdf, warnings, dependencies } = rendering;
    const pageCount = rendering.pageCount ?? (await call.documents.countPages({ pdf }));
    used.push(...dependencies);
    documents.set(template.identifier, { ...filled, fileName, warnings, pdf, pageCount });
    return { warnings, pageCount };
  });
  return { ...rehearsed, dependencies: [...rehearsed.dependencies, ...used], documents };
}

/** The type and identifier of all that the sides used or looked for. */
export function usedBy(runs: readonly (SideRun | null)[]): string[] {
  const names = runs
    .flatMap((run) => run?.dependencies ?? [])
    .map((one) => mentionKey(one).replace(defaultBrandMark, ""));
  return [...new Set(names)];
}

/** The indexes of the changed items that either side used. */
export function touchedBy({ items }: PreparedCheck, runs: readonly (SideRun | null)[]): number[] {
  const used = new Set(
    runs
      .flatMap((run) => run?.dependencies ?? [])
      .map((one) => `${mentionKey(one).replace(defaultBrandMark, "")} ${one.sha256}`),
  );
  return items.flatMap(({ item, before, after }, index) =>
    [before, after].some((side) => side && used.has(`${mentionKey(item)} ${contentSha256(side)}`)) ? index : [],
  );
}

export function textOfMail({ mail }: SideRun): string {
  return mailParts.map((part) => (part === "body" ? textOfHtml(mail?.body ?? "") : (mail?.[part] ?? ""))).join("\n");
}

export function textOfDocument({ text, fileName, finishing }: MadeDocument): string {
  return [text, fileName, finishing?.watermark ?? ""].join("\n");
}

/** A PDF from the data counts as a picture, since only its hash can be compared. */
export function picturesOfDocument({ pictures, finishing }: MadeDocument): PlacedPicture[] {
  const sent = finishing?.appended.filter(({ isStored }) => !isStored) ?? [];
  return [
    ...pictures,
    ...sent.map(
      ({ name, bytes }): PlacedPicture => ({
        kind: "picture",
        text: `${inEnglish(name)}: ${sha256(bytes).slice(0, 12)}`,
      }),
    ),
  ];
}

/** An e-invoice is made from the data alone, so a mapping can change it although no page changes. */
export async function textOfEinvoices({ call }: PreparedCheck, { plan, input }: SideRun): Promise<string> {
  const texts: string[] = [];
  for (const { einvoice } of input ? (plan?.documents ?? []) : []) {
    const made =
      einvoice && input && (await makeEinvoice(call.documents, einvoice, input.data, true).catch(() => undefined));
    if (made?.ok)
      texts.push(
        Buffer.from(made.xml)
          .toString()
          .replace(/<\/[^>]*>/g, "\n")
          .replace(/<(?:\w+:)?(\w+)[^>]*>/g, "$1 "),
      );
  }
  return texts.join("\n");
}
