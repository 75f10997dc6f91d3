import { describe, expect, it } from "vitest";
import { inEnglish } from "../../../shared/contracts/said.ts";
import { withoutCarryRows } from "../../../shared/docx/index.ts";
import { compileTemplate } from "../../../shared/template/index.ts";
import { layOutDocument } from "../../../shared/typeset/index.ts";
import { buildDocx, field, paragraph, paragraphTexts, run } from "../../support/docx.ts";
import {
  cell,
  layOut,
  line,
  mono,
  onSmallPages,
  placesOf,
  row,
  shelf,
  smallPage,
  tableOf,
  textsOf,
  wordsOf,
} from "./pages.ts";

const lines = (...texts: string[]) => texts.map((text) => line(text)).join("");
const width = (points: number) => `<w:tcW w:w="${points * 20}" w:type="dxa"/>`;
const full = (letter: string) => letter.repeat(19);

describe("paragraphs", () => {
  it("breaks after spaces and hyphens, but not after a slash or a minus sign", () => {
    const [page] = layOut(
      lines("aaaaaaaaaaaaaa bb-cccc", "aaaaaaaaaaaaaaaa b/ccc", "aaaaaaaaaaaaaaaaaa -5").replace(
        /<w:pPr>/g,
        '<w:pPr><w:widowControl w:val="0"/>',
      ),
    );
    expect(placesOf(page).slice(1, 5)).toEqual(["bb- 140,66", "cccc 50,86", "aaaaaaaaaaaaaaaa 50,106", "b/ccc 50,126"]);
    expect(page.at(-1).text).toBe("a".repeat(18));
  });

  it("takes the larger of the space after and the space before", () => {
    const [page] = layOut(line("a", "", 'w:after="200"') + line("b", "", 'w:before="300"'));
    expect(placesOf(page)).toEqual(["a 50,66", "b 50,101"]);
  });

  it("aligns text at right, centred and decimal stops", () => {
    const stop = (kind: string) => line("\t12.345", `<w:tabs><w:tab w:val="${kind}" w:pos="1200"/></w:tabs>`);
    expect(layOut(["right", "center", "decimal"].map(stop).join(""))[0].map(({ x }) => x)).toEqual([74, 92, 98]);
  });

  it("leaves no line of a paragraph alone, and keeps a heading with its text", () => {
    const three = line(["x", "y", "z"].map(full).join(" "));
    expect(layOut(lines("1", "2", "3") + three).map(({ length }) => length)).toEqual([3, 3]);
    expect(textsOf(layOut(lines("1", "2", "3", "4") + line("Heading", "<w:keepNext/>") + line("text")))).toEqual([
      "1 2 3 4",
      "Heading text",
    ]);
  });

  it("counts the pages for a field that comes before their end", () => {
    const count = paragraph(field("NUMPAGES", "1"));
    expect(textsOf(layOut(count + lines(..."abcdefghij")))[0]).toMatch(/^3 /);
  });

  it("gives no line to a paragraph that holds only a section break", () => {
    const same = smallPage.replace("<w:pgSz", '<w:type w:val="continuous"/><w:pgSz');
    const body = `${line("a", same)}${line("b")}<w:p><w:pPr>${same}</w:pPr></w:p>${line("c", same)}${line("d")}`;
    expect(placesOf(layOut(body)[0])).toEqual(["a 50,66", "b 50,86", "c 50,106"]);
  });

  it("reports a fault for a value that runs off the paper", () => {
    const tab = '<w:tabs><w:tab w:val="left" w:pos="2600"/></w:tabs>';
    const warningsFor = (value: string) => layOutDocument(onSmallPages(line(`No.\t${value}`, tab)), { shelf }).warnings;
    expect(warningsFor("1234")).toEqual([]);
    expect(warningsFor("1234 5678")).toMatchObject([
      { code: "TEXT_CUT_OFF", message: expect.stringContaining("5678") },
    ]);
  });

  it("runs text around a frame", () => {
    const frame = line(
      "box",
      '<w:framePr w:w="1200" w:h="400" w:wrap="around" w:hAnchor="margin" w:vAnchor="margin" w:x="0" w:y="0"/>',
    );
    expect(placesOf(layOut(frame + line("aaaaaaaa bbbbbbbb"))[0])).toEqual([
      "aaaaaaaa 110,66",
      "bbbbbbbb 50,86",
      "box 50,66",
    ]);
  });
});

describe("tables", () => {
  it("shares a stated width among columns in proportion to their content", () => {
    const [page] = layOut(tableOf([row([cell(line("a")), cell(line("bbb"))])], '<w:tblW w:w="2000" w:type="dxa"/>'));
    expect(placesOf(page)).toEqual(["a 50,66", "bbb 75,66"]);
  });

  it("repeats heading rows, and splits a row unless it is told not to", () => {
    const rows = (format: string) => [
      row([cell(line("Head"))], "<w:tblHeader/>"),
      row([cell(lines("a", "b"))]),
      row([cell(lines("c", "d", "e"))], format),
    ];
    expect(textsOf(layOut(tableOf(rows(""))))).toEqual(["Head a b c d", "Head e"]);
    expect(textsOf(layOut(tableOf(rows("<w:cantSplit/>"))))).toEqual(["Head a b", "Head c d e"]);
  });

  it("lets a merged cell's text go on after a page break", () => {
    const merged = (index: number) =>
      index ? cell(paragraph(), "<w:vMerge/>") : cell(lines(..."ABCDEF"), '<w:vMerge w:val="restart"/>');
    const pages = layOut(tableOf([..."1234567"].map((text, index) => row([merged(index), cell(line(text))]))));
    expect(textsOf(pages)).toEqual(["1 2 3 4 5 A B C D E", "6 F 7"]);
  });

  async function withRunningSum(amounts: number[], ...furtherRows: string[]) {
    const styles = ["Carried", "Brought"].map(
      (name) => `<w:style w:type="paragraph" w:styleId="${name}"><w:name w:val="${name} Forward"/></w:style>`,
    );
    const one = (content: string) => row([cell(content, width(120))]);
    const rows = [
      line("<<rr_items>>"),
      line("<<amount>><<$sum={$sum + amount}>>"),
      ...furtherRows,
      line("c<<$sum>>", '<w:pStyle w:val="Carried"/>'),
      line("b<<$sum>>", '<w:pStyle w:val="Brought"/>'),
      line("<<er_>>"),
      line("total<<$sum>>"),
    ];
    const source = onSmallPages(line("Items<<$sum=0>>") + tableOf(rows.map(one)), {
      styles: `<w:docDefaults><w:pPrDefault/></w:docDefaults>${styles.join("")}`,
    });
    return (await (await compileTemplate(source)).fill({ items: amounts.map((amount) => ({ amount })) })).docx;
  }

  it("keeps the rows of an item together, so that the carried sum is that of the amounts above it", async () => {
    expect(textsOf(wordsOf(await withRunningSum([1, 2, 3], line("note"))))).toEqual([
      "Items 1 note c1",
      "b1 2 note c3",
      "b3 3 note total6",
    ]);
  });

  it("carries a running sum over each page break, and nowhere else", async () => {
    const docx = await withRunningSum([1, 2, 3, 4, 5, 6, 7]);
    expect(textsOf(wordsOf(docx))).toEqual(["Items 1 2 3 c6", "b6 4 5 6 c21", "b21 7 total28"]);
    const notes = [];
    const plain = withoutCarryRows(docx, (note) => notes.push(note));
    expect(paragraphTexts(plain).join(" ").trim()).toBe("Items 1 2 3 4 5 6 7 total28");
    expect(notes).toMatchObject([{ code: "NOT_FINISHED", severity: "note" }]);
  });
});

describe("the survey", () => {
  it.each([
    ["tracked changes", paragraph(`<w:ins w:id="1" w:author="A">${run("new")}</w:ins>`)],
    ["the markup w:emboss", paragraph(mono("a", "<w:emboss/>"))],
    ['the underline "wave"', paragraph(mono("a", '<w:u w:val="wave"/>'))],
    ["the markup w:beforeLines", line("a", "", 'w:beforeLines="100"')],
    ["characters other than Latin, Greek and Cyrillic ones", line("שלום")],
    ["a STYLEREF field", paragraph(field("STYLEREF 1", "old"))],
    [
      'the font "Unheard Of", of which there is no usable TrueType file',
      paragraph(run("a", '<w:rFonts w:ascii="Unheard Of"/>')),
    ],
  ])("declines %s", (obstacle, body) => {
    expect(layOutDocument(buildDocx(body), { shelf }).obstacles.map(inEnglish)).toEqual([obstacle]);
  });
});
