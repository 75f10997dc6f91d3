import { readFileSync } from "node:fs";
import AdmZip from "adm-zip";
import { afterAll, describe, expect, it } from "vitest";
import { layoutJobs } from "../../../shared/adapters/workers/layout.ts";
import { createDraft } from "../../../shared/docx/index.ts";
import { checkPages } from "../../../shared/pdf/index.ts";
import { createTestConverter } from "../../support/converter.ts";
import { paragraphTexts } from "../../support/docx.ts";
import { validationErrors } from "../../support/ooxml-validator.ts";
import { linesOf, outline, render } from "./edit/drafts.ts";

const converter = createTestConverter();
afterAll(() => converter.close());

const manual = readFileSync(new URL("../../../docs/layout.md", import.meta.url), "utf8");
const [, reminder] = /```markdown\n(.*?)```/s.exec(manual);
const data = {
  date: "12 March 2026",
  customer: {
    number: "C-1048",
    name: "Tidewater Coffee",
    street: "48 Sample Street",
    postalCode: "10115",
    city: "Berlin",
  },
  invoices: [
    { number: "2026-0098", due: "2 February 2026", amount: 1280 },
    { number: "2026-0113", due: "20 February 2026", amount: 452.2 },
  ],
  final: true,
};
const textsOf = async (markdown) => paragraphTexts(await createDraft(markdown, "blank")).filter(Boolean);

describe("a draft from Markdown", () => {
  it("prints no signs of a heading before the name in its header", async () => {
    const docx = await createDraft(":::header\n# Acme\n:::\nHello", "blank");
    expect(new AdmZip(Buffer.from(docx)).readAsText("word/header1.xml")).toContain(">Acme<");
  });

  it.each([
    ["din5008a", 27],
    ["din5008b", 45],
  ])("makes the manual's reminder a %s letter", async (preset, windowTop) => {
    const { docx } = await layoutJobs.createDraft({ markdown: reminder, preset });
    expect(await validationErrors(docx)).toEqual([]);
    const pdf = await render(converter, docx, data);
    expect(await checkPages({ pdf, pagesBefore: 1, addressWindow: preset })).toEqual([]);
    const lines = new Map((await linesOf(pdf)).map((line) => [line.text, line]));
    expect(lines.get("Tidewater Coffee").x).toBeCloseTo(25, 0);
    expect(lines.get("Tidewater Coffee").top - windowTop).toBeCloseTo(18.7, 0);
    expect(lines.get("Customer number").x).toBeCloseTo(125, 0);
    expect([...lines.keys()]).toEqual(expect.arrayContaining(["2026-0098", "2026-0113", "€1,732.20", "Page 1 of 1"]));
    expect(
      outline(docx)
        .filter(({ name }) => name === "Fold mark")
        .map(({ yMm }) => yMm - windowTop),
    ).toEqual([60, 165]);
  });

  it("leaves tags as they are written, whatever they mean in Markdown", async () => {
    const tags = ["<<{a * b * c}>>", "<<_first_>>", "<<{a || b}>>", "<<{x < 1 && y > 2}>>", "{#a_b_}"];
    expect(await textsOf(`${tags.join("\n")}\n\n| h |\n|-|\n| ${tags[2]} |`)).toEqual([...tags, "h", tags[2]]);
  });

  it("keeps text as text", async () => {
    expect(await textsOf("R&D &amp; <b>x</b> \\* `a&amp;b`<br>[site](<<url>>)")).toEqual([
      "R&D & <b>x</b> * a&amp;b",
      "site (<<url>>)",
    ]);
  });

  it("has headings, emphasis, lists, quotes and links that Word takes", async () => {
    const docx = await createDraft(
      "# T\n\n**b**\n\n3. a\n   - *i*\n\n> q\n\n---\n\n[l](https://example.com)\n\n    code",
      "blank",
    );
    expect(await validationErrors(docx)).toEqual([]);
    expect((await linesOf(await render(converter, docx))).map(({ text }) => text).join(" ")).toBe(
      "T b 3. a – i q l code",
    );
    expect(outline(docx).filter(({ text }) => "Tbiq".includes(text || " "))).toMatchObject([
      { style: "Heading 1" },
      { bold: true },
      { italic: true },
      { style: "Quote" },
    ]);
  });

  it("takes an end tag directly below a table or list for what it is", async () => {
    const markdown = "<<cs_a>>\n\n| h |\n|-|\n| x |\n<<es_>>\n\n<<rs_b>>\n- <<$this>>\n<<es_>>";
    const { docx } = await layoutJobs.createDraft({ markdown, preset: "blank" });
    const lines = await linesOf(await render(converter, docx, { a: false, b: ["one", "two"] }));
    expect(lines.map(({ text }) => text).join(" ")).toBe("• one • two");
  });

  it.each(
    [
      [" ", "empty"],
      [":::adress\nx\n:::", 'region "adress"'],
      [":::address\nx", "not closed"],
      ["![logo](https://example.com/logo.png)", "picture"],
      ["<<rs_items>>", "never closed"],
      [">".repeat(20_000), "nested too deeply"],
      ["a".repeat(60_001), "longer than"],
    ].map(([markdown, reason]) => ({ markdown, reason })),
  )("is refused with the reason: $reason", async ({ markdown, reason }) => {
    await expect(layoutJobs.createDraft({ markdown, preset: "din5008b" })).rejects.toThrow(reason);
  });
});
