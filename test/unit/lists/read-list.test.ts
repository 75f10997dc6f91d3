import { writeXlsx } from "hucre/xlsx";
import { describe, expect, it } from "vitest";
import type { ListReadingOptions } from "../../../shared/contracts/lists.ts";
import { inEnglish } from "../../../shared/contracts/said.ts";
import { listInvoiceTerms } from "../../../shared/einvoice/index.ts";
import { readList } from "../../../shared/lists/index.ts";
import { compileText, listFields } from "../../../shared/template/index.ts";

const letter = `<<customer.name>> <<zip>> <<{numFormat(amount, '0.00')}>> <<{dateFormat(due, 'd MMM yyyy')}>>`;

function read(list: string | Uint8Array, options: ListReadingOptions = {}, template = letter) {
  const { fields } = listFields([compileText(template, { target: "text" }).program]);
  return readList(typeof list === "string" ? Buffer.from(list) : list, fields, options);
}

const dataOf = async (...given: Parameters<typeof read>) => (await read(...given)).records.map(({ data }) => data);

const clean = "customer.name,zip,amount,due\nZoë €,01067,1234.50,2026-03-02\nBob,10115,1500,2026-03-31\n";
const expected = [
  '{"customer":{"name":"Zoë €"},"zip":"01067","amount":1234.50,"due":"2026-03-02"}',
  '{"customer":{"name":"Bob"},"zip":"10115","amount":1500,"due":"2026-03-31"}',
];
const ansi = Buffer.from(clean.replace("€", "\x80"), "latin1");

function workbook(rows: (string | number | Date | null)[][], formats: Record<string, string> = {}, more = {}) {
  const cells = new Map(Object.entries(formats).map(([place, numFmt]) => [place, { style: { numFmt } }]));
  return { name: "List", rows, cells, ...more };
}

describe("a list as people save it", () => {
  it.each<[string, string | Uint8Array, ListReadingOptions?]>([
    ["clean", clean],
    ["with a byte order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["as Excel's Unicode text", Buffer.from(`\ufeff${clean.replaceAll(",", "\t")}`, "utf16le")],
    ["as Excel's plain CSV, once that is said", ansi, { encoding: "windows-1252" }],
    ["with Excel's line that names the separator", `sep=|\n${clean.replaceAll(",", "|")}`],
    ["with other headers", clean.replace(/.*/, " Customer Name ,ZIP,Amount,DUE")],
    ["with its header again in another case", clean.replace("\nBob", "\n\nCustomer Name,ZIP,Amount,Due\nBob")],
    ["with a database's line under the header", clean.replace("\n", "\n-----,--,------,---\n")],
    ["with headers that are given", clean.replace("zip", "PLZ"), { columns: { PLZ: "zip" } }],
    [
      "German, under a title and above a total",
      "Offene Posten, März\n\ncustomer.name;zip;amount;due\nZoë €;01067;1.234,50 €;02/03/2026\n;;;\nBob;10115;1.500;31/03/2026\nSumme;;2.734,50;",
    ],
    [
      "American, with spaces and guarded zeros",
      'customer.name, zip, amount, due\nZoë €, ="01067", "$1,234.50", 3/2/2026\nBob, \'10115, "1,500", 3/31/2026',
    ],
    [
      "with a space after all separators but one before a quote",
      'customer.name, zip, amount, due\nZoë €, 01067,"1,234.50", 2026-03-02\nBob, 10115, 1500, 2026-03-31',
    ],
  ])("gives the same records %s", async (_, list, options) => {
    expect(await dataOf(list, options)).toEqual(expected);
  });

  it("takes dates and numbers from a workbook's cells, and printed values as they are shown", async () => {
    const rows = [
      ["Reminders"],
      ["Customer name", "Zip", "Amount", "Due", "Rate"],
      ["Zoë", 1067, 0.1 + 0.2, new Date("2026-03-02"), 0.195],
    ];
    const formats = { "2,1": "00000", "2,3": "dd.mm.yyyy", "2,4": "0.0%" };
    const notes = { name: "Notes", rows: [["a"], ["b"]] };
    const bytes = await writeXlsx({ sheets: [notes, workbook(rows, formats)] });
    expect(await read(bytes, { listLocale: "de" }, `${letter} <<rate>>`)).toMatchObject({
      records: [
        { row: 3, data: '{"customer":{"name":"Zoë"},"zip":"01067","amount":0.3,"due":"2026-03-02","rate":"19,5%"}' },
      ],
      skippedRows: [{ row: 1, reason: "title" }],
    });
  });

  it.each<[string, string | Uint8Array, RegExp]>([
    ["another encoding", ansi, /^Line 2 of the list is not UTF-8 text/],
    ["a number with two readings", "zip;amount\n10115;1.500", /^Row 2 has "1.500" .* 1500 or 1.500/],
    ["a date with two readings", "zip,due\n10115,01/02/2026", /^Row 2 has "01\/02\/2026" .* day or the month/],
    ["an open quote", 'zip,amount\n1,2\n"3,4\n5,6', /^Row 3 .* never closed/],
    ["two columns for one field", "zip,ZIP\n1,2", /"zip" and "ZIP" both fill zip/],
    ["only a header", "zip,amount\n", /no records/],
    ["too many records", `zip\n${"10115\n".repeat(10_001)}`, /10001 records/],
  ])("refuses %s, and names the cause", async (_, list, message) => {
    await expect(read(list)).rejects.toThrow(message);
  });

  it("refuses a workbook with rows that a filter hides, or with two sheets that fit", async () => {
    const rows = [["zip"], ["10115"], ["10117"]];
    const filtered = workbook(rows, {}, { rowDefs: new Map([[2, { hidden: true }]]) });
    await expect(read(await writeXlsx({ sheets: [filtered] }))).rejects.toThrow(/^Row 3 .* hidden/);
    const two = await writeXlsx({ sheets: [workbook(rows), { name: "April", rows: rows.slice(0, 2) }] });
    await expect(read(two)).rejects.toThrow(/several sheets/);
    expect(await dataOf(two, { sheet: "April" })).toEqual(['{"zip":"10115"}']);
  });

  it("lets the locale decide only what the list leaves open", async () => {
    expect(await dataOf("amount;due\n1.500;01/02/2026", { listLocale: "de" })).toEqual([
      '{"amount":1500,"due":"2026-02-01"}',
    ]);
    expect(await dataOf("amount\n1.500\n2.5", { listLocale: "de" })).toEqual(['{"amount":1.500}', '{"amount":2.5}']);
  });

  it("marks the rows whose values cannot be trusted, and only those", async () => {
    const rows = [
      "Smith, Ann,10115,1,",
      "Ann,1067,1,",
      "Ann,10115,#N/A,",
      "4.00638E+12,10115,1,",
      "As of March,,,",
      "A,1",
    ];
    const { records } = await read(`${clean}${rows.join("\n").replace("1,", "1,2026-03-02")}`);
    expect(records.map(({ problem }) => problem && inEnglish(problem))).toEqual(
      [undefined, undefined].concat(
        [/more values/, /leading zero/, /#N\/A/, /last digits/, /a note/, /has 2 values/].map((cause) =>
          expect.stringMatching(cause),
        ),
      ),
    );
  });

  it.each([
    ["Summe offene Posten;;3,50;2", true],
    ["Smith Total;;3,50 EUR;2", true],
    [";;3,50;2", true],
    ["Total Energies;10115;3,50;2", false],
    ["Sumner;;3,50;2", false],
    ["4711;;3,50;2", false],
  ])("doubts whether the last row %s is a record: %s", async (last, isDoubted) => {
    const { records } = await read(
      `name;zip;amount;fee\nAda;10115;1,50;1\nBob;;2;1\n${last}`,
      {},
      "<<name>> <<amount>>",
    );
    expect(records.filter(({ problem }) => problem).map(({ row }) => row)).toEqual(isDoubted ? [4] : []);
  });

  it.each(["city;name;amount", "Nr;amount;city", "name;amount"])("refuses the second header %s", async (second) => {
    const list = `name;city;amount\nAda;Rome;10\n\n${second}\nOslo;Bob;20`;
    await expect(read(list, {}, "<<name>> <<city>>")).rejects.toThrow("Row 4 of the list is a second header");
  });

  it("takes values that repeat their headers for a record", async () => {
    const { records } = await read("name;Mo;Tu;We\nAda;Mo;Tu;We\nBob;Mo;;We\nCy;;Tu;", {}, "<<name>>");
    expect(records.map(({ problem }) => problem)).toEqual([undefined, undefined, undefined]);
  });

  it.each([
    ["\nPrinted on;31.03.2026;", [5]],
    ["Erstellt am;31.03.2026;\nCy;Bern;30\nSeite 1;2;", [4, 6]],
    ["Customer;city;amount\nCy;Bern;30", [4]],
    ["Printed Matters;Bern;30", []],
    ["\nPage;Bern;", []],
  ])("doubts what looks like a footer or a second header: %j", async (end, rows) => {
    const { records } = await read(`name;city;amount\nAda;Rome;10\nBob;Oslo;20\n${end}`, {}, "<<name>>");
    expect(records.filter(({ problem }) => problem).map(({ row }) => row)).toEqual(rows);
  });

  it("writes out a cell that has the system's long date", async () => {
    const sheet = workbook([["due"], [new Date("2026-03-31")]], { "1,0": "[$-F800]dddd, mmmm dd, yyyy" });
    const data = await dataOf(await writeXlsx({ sheets: [sheet] }), { listLocale: "de" }, "<<due>>");
    expect(data).toEqual(['{"due":"Dienstag, 31. März 2026"}']);
  });

  it("reads yes and no where a tag asks, fills lists, and keeps headers from prototypes", async () => {
    const list = "vip,items[0].price,items[1].price,__proto__.x\nNo,5,,a\nx,5,6,b";
    expect(await dataOf(list, {}, "{#vip}!{/vip}")).toEqual([
      '{"vip":false,"items":[{"price":"5"}],"__proto__":{"x":"a"}}',
      '{"vip":true,"items":[{"price":"5"},{"price":"6"}],"__proto__":{"x":"b"}}',
    ]);
  });

  it("loses no item whose header has spaces or no brackets", async () => {
    const list = "items[0].unitPrice,Items[1].Unit Price,ITEMS 2 UNIT PRICE,Items3UnitPrice,Phone 2\na,b,c,d,e";
    const [data] = await dataOf(list, {}, "<<phone>><<rs_items>><<unitPrice>><<es_>>");
    expect(JSON.parse(data)).toEqual({ items: [..."abcd"].map((unitPrice) => ({ unitPrice })), "Phone 2": "e" });
  });

  it("gives an e-invoice the rate that a cell shows as a percentage", async () => {
    const rows = [
      ["Lines[0].VatRate", "Lines[1].VatRate"],
      [0.19, 7],
    ];
    const { records } = await readList(
      await writeXlsx({ sheets: [workbook(rows, { "1,0": "0%" })] }),
      listInvoiceTerms(),
    );
    expect(records).toMatchObject([{ data: '{"lines":[{"vatRate":19},{"vatRate":7}]}' }]);
  });

  it("fills each spelling of a field that has no column of its own", async () => {
    const template = "<<dueAmount>> <<{due_amount * 2}>>";
    expect(await read("Due amount;x\n1,5;", {}, template)).toMatchObject({
      records: [{ data: '{"dueAmount":"1,5","due_amount":1.5,"x":""}' }],
      missingFields: [],
    });
    expect(await dataOf("dueAmount,due_amount\n1,2", {}, template)).toEqual(['{"dueAmount":"1","due_amount":2}']);
  });

  it("says which columns and fields found no partner", async () => {
    expect(await read("Zip,Notes\n10115,")).toMatchObject({
      columns: [
        { header: "Zip", field: "zip", isRead: true, emptyCells: 0 },
        { header: "Notes", field: "Notes", isRead: false, emptyCells: 1 },
      ],
      missingFields: ["customer.name", "amount", "due"],
    });
  });
});
