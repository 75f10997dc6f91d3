import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { afterAll, describe, expect, it } from "vitest";
import { readPageTexts } from "../../shared/pdf/index.ts";
import { imprimatur } from "../support/command.ts";
import { field, paragraph, paragraphTexts, run } from "../support/docx.ts";
import { docxOf } from "../unit/template/filling.ts";

const folder = mkdtempSync(join(tmpdir(), "imprimatur list-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content?: string | Uint8Array) {
  const path = join(folder, name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

const count = paragraph(run("Page "), field("PAGE", "9"), run(" of "), field("NUMPAGES", "9"));
const template = file("letter.docx", docxOf(paragraph("<<name>> owes <<{numFormat(amount, '0.00')}>>") + count));
const list = file("list.csv", "Reminders\nNumber;Name;Amount\nA/1;Zoë;1.234,5\nB;Bob;soon\n../c;Cy;2\n");
const render = (output: string, ...more: string[]) =>
  imprimatur(["render", template, list, "-o", file(output), ...more]);

describe("imprimatur render with a list", () => {
  it("writes one print file in which each letter counts its own pages, and names the row that it held", async () => {
    expect(await render("letters.pdf", "--duplex")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /^skipped row 1: .*\nheld row 4 \(Bob\): .*"soon".*\n2 of 3 documents .* Held: row 4\./s,
      ),
    });
    expect(await readPageTexts(readFileSync(file("letters.pdf")))).toEqual([
      "Zoë owes 1234.50\nPage 1 of 1",
      "",
      "Cy owes 2.00\nPage 1 of 1",
      "",
    ]);
  });

  it("writes a ZIP that says what it lacks", async () => {
    await render("letters.zip");
    const zip = new AdmZip(file("letters.zip"));
    expect(zip.getEntries().map(({ entryName }) => entryName)).toEqual(["3 Zoë.pdf", "5 Cy.pdf", "INCOMPLETE.txt"]);
    // With any other origin than Unix, unzip garbles the ë.
    expect(zip.getEntry("3 Zoë.pdf").header).toMatchObject({ made: 0x0314, fileAttr: 0o644 });
    expect(zip.readAsText("INCOMPLETE.txt")).toContain("lacks row 4");
    expect(await readPageTexts(zip.readFile("5 Cy.pdf"))).toEqual(["Cy owes 2.00\nPage 1 of 1"]);
  });

  it("writes a file a row, inside the folder, and never one over another", async () => {
    expect(await render("out/<<number>>.docx", "--lenient")).toMatchObject({ status: 0 });
    expect(readdirSync(file("out")).sort()).toEqual(["A_1.docx", "B.docx", "_._c.docx"]);
    expect((await render("same/<<{length(number) > 0}>>.docx")).stderr).toMatch(/held row 5 .* that of row 3/);
    expect(paragraphTexts(readFileSync(file("same/true.docx")))).toContain("Zoë owes 1234.50");
  });

  it("stops at a field that no column fills, and leaves nothing behind", async () => {
    expect(await render("none.pdf", "--column", "Name=")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('The list has no column for name. No tag reads "Number", "Name".'),
    });
    expect(readdirSync(folder).filter((name) => name.startsWith("none"))).toEqual([]);
  });
});
