import { Footer, Header, Paragraph, Tab, Table, TableBorders, TableCell, TableRow, TextRun } from "docx";
import { ShapeRun } from "docx/shapes";
import type { DraftPreset } from "../../contracts/layout.ts";
import { addressWindows, type Region } from "../../contracts/page-diff.ts";
import { twips } from "../model/length.ts";
import { type MarkdownLine, readPlainLines, writeLine } from "./lines.ts";
import { colour, hairline, points } from "./look.ts";
import { placed, textBox } from "./shapes.ts";
import type { MarkdownSource, RegionName } from "./source.ts";

/** In millimetres from the page's top. */
export interface LetterForm {
  headerMm: number;
  topMm: number;
  letter?: { window: Region; foldMarks: number[] };
}

/** The letters follow DIN 5008, forms A and B. */
export const forms: Record<DraftPreset, LetterForm> = {
  blank: { headerMm: 12, topMm: 30 },
  din5008a: { headerMm: 10, topMm: 27, letter: { window: addressWindows.din5008a, foldMarks: [87, 192] } },
  din5008b: { headerMm: 18, topMm: 40, letter: { window: addressWindows.din5008b, foldMarks: [105, 210] } },
};

const information = { xMm: 125, widthMm: 65, belowWindowTopMm: 5 };
/** The recipient's lines start this far into the window, below the sender's line. */
const RECIPIENT_MM = 17.7;
/** Two empty lines lie between the window and the subject. */
const SUBJECT_GAP_MM = 8.46;
const ADDRESS_INSET_MM = 5;
const SMALL_LINE_PT = 10;
const INFORMATION_LINE_PT = 14;

function linesOf(source: MarkdownSource, name: RegionName): MarkdownLine[] {
  return readPlainLines(source, source.regions.get(name) ?? "");
}

/** The address and the information block: on a letter at their places, and otherwise above the text. */
export function writeOpening(source: MarkdownSource, { letter, topMm }: LetterForm): Paragraph[] {
  const sender = linesOf(source, "sender").flatMap((line, index) =>
    index > 0 ? [{ text: " · ", format: {} }, ...line] : line,
  );
  const address = linesOf(source, "address").map((line) => new Paragraph({ children: writeLine(line) }));
  const details = writeInformation(source);
  if (!letter) {
    const senderLine = sender.length > 0 ? [new Paragraph({ style: "SmallPrint", children: writeLine(sender) })] : [];
    return [[...senderLine, ...address], details].flatMap((block) =>
      block.length > 0 ? [...block, new Paragraph({})] : [],
    );
  }

  const { window } = letter;
  const senderLine = new Paragraph({
    style: "SmallPrint",
    children: writeLine(sender),
    spacing: {
      line: points(SMALL_LINE_PT),
      lineRule: "exact",
      before: twips(RECIPIENT_MM - 2, "mm") - points(SMALL_LINE_PT),
      after: twips(2, "mm"),
    },
  });
  const detailsMm = Math.max(
    window.heightMm - information.belowWindowTopMm,
    (details.length * points(INFORMATION_LINE_PT)) / twips(1, "mm") + 1,
  );
  const block = { ...information, yMm: window.yMm + information.belowWindowTopMm, heightMm: detailsMm };
  const boxes = [
    ...(address.length + sender.length > 0
      ? [textBox("Address", window, ADDRESS_INSET_MM, [senderLine, ...address])]
      : []),
    ...(details.length > 0 ? [textBox("Information block", block, 0, details)] : []),
  ];
  const after = twips(block.yMm + block.heightMm + SUBJECT_GAP_MM - topMm, "mm") - points(SMALL_LINE_PT);
  return [new Paragraph({ children: boxes, spacing: { line: points(SMALL_LINE_PT), lineRule: "exact", after } })];
}

function writeInformation(source: MarkdownSource): Paragraph[] {
  const lines = (source.regions.get("info") ?? "").split("\n").filter((line) => line.trim());
  const write = (text: string, color?: string): ReturnType<typeof writeLine> =>
    writeLine(readPlainLines(source, text).flat(), { color });
  return lines.map((line) => {
    const [, label, value = ""] = /^([^:]+):\s+(.*)$/.exec(line) ?? [];
    return new Paragraph({
      style: "TableText",
      spacing: { line: points(INFORMATION_LINE_PT), lineRule: "exact" },
      tabStops: [{ type: "right", position: twips(information.widthMm, "mm") }],
      children: label
        ? [...write(label, colour.muted), new TextRun({ children: [new Tab()] }), ...write(value)]
        : write(line),
    });
  });
}

/** The first line is the sender's name. A letter also gets its fold marks, and one for the hole punch. */
export function writeHeader(source: MarkdownSource, { letter }: LetterForm): Header {
  const mark = (name: string, yMm: number, widthMm: number): ShapeRun =>
    new ShapeRun({ type: "rectangle", fill: colour.muted, ...placed(name, { xMm: 5, yMm, widthMm, heightMm: 0.2 }) });
  const marks = letter
    ? [
        ...letter.foldMarks.map((yMm) => mark("Fold mark", yMm, 4)),
        mark("Punch mark", source.look.page.heightMm / 2, 6),
      ]
    : [];
  // The name is set as a heading anyway, so the signs of one are not printed.
  const [name = [], ...others] = readPlainLines(source, source.regions.get("header")?.replace(/^\s*#{1,6} /, "") ?? "");
  return new Header({
    children: [
      new Paragraph({ style: "Company", children: [...marks, ...writeLine(name)] }),
      ...others.map((line) => new Paragraph({ style: "Note", children: writeLine(line) })),
    ],
  });
}

/** Empty lines divide the footer into columns. The last of several is aligned right. */
export function writeFooter(source: MarkdownSource): Footer {
  const columns = (source.regions.get("footer") ?? "")
    .split(/\n\s*\n/)
    .map((text) => readPlainLines(source, text))
    .filter((lines) => lines.length > 0);
  const end = new Paragraph({ spacing: { line: points(1), lineRule: "exact" } });
  if (columns.length === 0) return new Footer({ children: [end] });
  const width = twips(source.look.textWidthMm / columns.length, "mm");
  const cells = columns.map((lines, index) => {
    const alignment = index > 0 && index === columns.length - 1 ? "right" : undefined;
    const children = lines.map((line) => new Paragraph({ style: "SmallPrint", alignment, children: writeLine(line) }));
    return new TableCell({ width: { size: width, type: "dxa" }, borders: { top: hairline }, children });
  });
  const table = new Table({
    layout: "fixed",
    width: { size: width * columns.length, type: "dxa" },
    columnWidths: columns.map(() => width),
    borders: TableBorders.NONE,
    margins: { top: twips(2, "mm"), left: 0, right: 0 },
    rows: [new TableRow({ children: cells })],
  });
  return new Footer({ children: [table, end] });
}
