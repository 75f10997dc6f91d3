import { atPlace, type Finding } from "../contracts/findings.ts";
import { type AddressWindow, addressWindows } from "../contracts/page-diff.ts";
import { type Said, say, sentences, worded } from "../contracts/said.ts";
import { comparable } from "./comparable.ts";
import { findCutOffText, unprintedBoxes } from "./cut-off-text.ts";
import { findAddress } from "./find-address.ts";
import { withoutFinishing } from "./finishing/layers.ts";
import { withPdf } from "./open-pdf.ts";
import { type Line, type PageContent, readPageContent } from "./page-content.ts";
import { loadPdfium } from "./pdfium.ts";
import { textOfPage } from "./read-pdf.ts";
import { type Box, contains, overlap, tenths, toBox, toRegion, union } from "./regions.ts";
import { abridgePassage } from "./text-changes.ts";
import { FOOTER_ZONE, linesOverFooter } from "./text-over-footer.ts";

export interface PageCheck {
  /** The draft's rendering. */
  pdf: Uint8Array;
  /** The original's page count, for the same data. */
  pagesBefore?: number | undefined;
  addressWindow?: AddressWindow | undefined;
  /** The last page's margins. What lies in them is not content, even if no earlier page has it. */
  margins?: { marginTopMm: number; marginBottomMm: number } | undefined;
  /** The paragraphs that each box of a fixed size should show. */
  boxes?: string[][] | undefined;
  /** The paragraphs of each footer. */
  footers?: string[][] | undefined;
}

const TOLERANCE_MM = 0.5;

/** What is wrong with a rendering as a reader would see it. */
export async function checkPages({
  pdf,
  pagesBefore,
  addressWindow,
  margins,
  boxes = [],
  footers = [],
}: PageCheck): Promise<Finding[]> {
  const pdfium = await loadPdfium();
  const { pdf: own, appendedPages } = await withoutFinishing(pdf);
  const painted = withPdf(pdfium, own, "PDF", (opened) =>
    opened.pages.map((_, index) => readPageContent(pdfium, opened, index + 1)),
  );
  // Engines paint in different orders, and no finding may depend on that.
  const pages = painted.map((page) => ({ ...page, lines: page.lines.toSorted((a, b) => a.y - b.y || a.x - b.x) }));
  const [first] = pages;
  const findings: Finding[] = [];
  const lastPage = { ...atPlace(say("page", { number: pages.length })), page: pages.length };
  if (pagesBefore !== undefined && pages.length + appendedPages > pagesBefore) {
    const message = say("morePages", { number: pages.length + appendedPages, before: pagesBefore });
    findings.push({ severity: "warning", code: "MORE_PAGES", ...worded(message), ...lastPage });
  }
  if (endsBlank(pages, margins)) {
    const message = sentences(say("blankLastPage"), say("lookForEmpty"));
    findings.push({ severity: "warning", code: "BLANK_LAST_PAGE", ...worded(message), ...lastPage });
  }
  return [
    ...findings,
    ...report(pages.flatMap(linesOutside), "error", "TEXT_OUTSIDE_PAGE", say("lineOffPage")),
    ...report(
      pages.flatMap((page) => linesOverFooter(page, footers)),
      "error",
      "TEXT_OVER_FOOTER",
      say("lineOverFooter"),
    ),
    ...reportCutOff(findCutOffText(painted, boxes)),
    ...(first && addressWindow ? checkAddress(first, addressWindow) : []),
  ];
}

const quotedLength = 60;

/** The one check that every rendering gets. */
export async function checkBoxes(pdf: Uint8Array, boxes: string[][]): Promise<Finding[]> {
  if (boxes.length === 0) return [];
  const pdfium = await loadPdfium();
  return withPdf(pdfium, pdf, "PDF", (opened) => {
    // The boxes of most letters are all on the first page, whose plain text is quick to read.
    if (unprintedBoxes(textOfPage(pdfium, opened, 1), boxes).length === 0) return [];
    const texts = opened.pages.map((_, index) => comparable(textOfPage(pdfium, opened, index + 1)));
    const suspects = unprintedBoxes(texts.join(""), boxes);
    // Reading where each word stands is slow, and needed only on pages that may show the start of such a box.
    const starts = [...new Set(suspects.map(firstWordOf))];
    const pages = texts.flatMap((text, index) =>
      starts.some((start) => text.includes(start)) ? readPageContent(pdfium, opened, index + 1) : [],
    );
    const lines = findCutOffText(pages, suspects);
    return reportCutOff(lines).map((finding) => ({ ...finding, quote: lines[0]?.text.slice(0, quotedLength) }));
  });
}

/** Its first letters are enough, and stand together even where a narrow box breaks the word. */
function firstWordOf(box: string[]): string {
  const words = box.join(" ").split(/\s+/).map(comparable);
  return (words.find(Boolean) ?? "").slice(0, 4);
}

function reportCutOff(lines: Line[]): Finding[] {
  return report(lines, "error", "TEXT_CUT_OFF", say("lineCutOff"));
}

/** Makes one finding for all of the lines, placed at the first. */
function report(lines: Line[], severity: Finding["severity"], code: string, fault: Said): Finding[] {
  const [first] = lines;
  if (!first) return [];
  const text = abridgePassage(first.text, quotedLength);
  const said =
    lines.length === 1
      ? say("lineProblem", { text, problem: fault })
      : say(lines.length === 2 ? "withOneLine" : "withLines", { text, why: fault, number: lines.length - 1 });
  return [{ severity, code, ...worded(said), ...placeOf(first.page, first) }];
}

function placeOf(page: number, { left, top }: Box): Pick<Finding, "place" | "saidPlace" | "page"> {
  return { ...atPlace(say("spot", { number: page, left: tenths(left), top: tenths(top) })), page };
}

function linesOutside({ lines, box }: PageContent): Line[] {
  return lines.filter((line) => !contains(box, line));
}

/** Headers and footers lie in the margins, or are where they were on the page before, with other digits at most. */
function endsBlank(pages: PageContent[], margins: PageCheck["margins"]): boolean {
  const [previous, last] = pages.slice(-2);
  if (!previous || !last) return false;
  const body = {
    ...last.box,
    top: margins?.marginTopMm ?? 0,
    bottom: last.box.bottom - (margins?.marginBottomMm ?? 0),
  };
  const wording = ({ text, y }: Line): string => `${y.toFixed(0)} ${text.replace(/\d+/g, "0")}`;
  const outline = (box: Box): string => JSON.stringify(toRegion(box));
  const earlier = new Set([...previous.lines.map(wording), ...previous.graphics.map(outline)]);
  // A page for each item repeats its text too, but it has no less of it than the page before.
  const isNearEdge = ({ top, bottom }: Line): boolean =>
    bottom < (1 - FOOTER_ZONE) * last.box.bottom || top > FOOTER_ZONE * last.box.bottom;
  const isShorter = last.lines.length < previous.lines.length;
  return (
    last.lines.every((line) => !overlap(line, body) || (isShorter && isNearEdge(line) && earlier.has(wording(line)))) &&
    last.graphics.every((graphic) => !overlap(graphic, body) || earlier.has(outline(graphic)))
  );
}

function checkAddress({ lines, box }: PageContent, addressWindow: AddressWindow): Finding[] {
  const region = typeof addressWindow === "string" ? addressWindows[addressWindow] : addressWindow;
  const window = toBox(region);
  const name = say("addressWindow", {
    width: region.widthMm,
    height: region.heightMm,
    left: region.xMm,
    top: region.yMm,
  });
  const address = findAddress(lines, window, box);
  const code = "ADDRESS_OUTSIDE_WINDOW";
  if (address.length === 0)
    return [{ severity: "error", code, ...worded(say("emptyWindow", { what: name })), ...placeOf(1, window) }];
  const area = union(address);
  if (contains(window, area, TOLERANCE_MM)) {
    const others = lines.filter(
      (line) => !address.includes(line) && overlap(line, window, TOLERANCE_MM) && line.top > area.bottom,
    );
    return report(others, "info", "TEXT_BELOW_ADDRESS", say("lineInWindow"));
  }
  const overhangs = [
    ["leftEdge", window.left - area.left],
    ["topEdge", window.top - area.top],
    ["rightEdge", area.right - window.right],
    ["bottomEdge", area.bottom - window.bottom],
  ] as const;
  const edges = overhangs
    .filter(([, mm]) => mm > TOLERANCE_MM)
    .map(([edge, mm]) => say("pastEdge", { mm: tenths(mm), edge: say(edge) }));
  const text = abridgePassage(address.map((line) => line.text).join(", "), 80);
  return [
    {
      severity: "error",
      code,
      ...worded(
        say("addressOverhangs", { text, edges: edges.reduce((one, other) => say("both", { one, other })), name }),
      ),
      ...placeOf(1, area),
    },
  ];
}
