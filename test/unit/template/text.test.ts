import { describe, expect, it } from "vitest";
import { checkSource, compileCondition, compileText, parseData } from "../../../shared/template/index.ts";
import { docxOf, refusalOf } from "./filling.ts";
import { buildLetterhead } from "./letterheads.ts";

const fill = async (source: string, target: "text" | "html", data: object) =>
  (await compileText(source, { target }).fill(data)).text;

describe("a text template", () => {
  it("treats a line as a paragraph", async () => {
    const source = "Dear <<name>>,\n<<op:gone>>\n<<rs_items>>\n- <<$this>>\n<<es_>>\nBye";
    expect(await fill(source, "text", { name: "A&B", items: [1, 2] })).toBe("Dear A&B,\n- 1\n- 2\nBye");
  });

  it("escapes values for HTML, in elements and attributes", async () => {
    const html = await fill('<a title="<<a>>"><<a>></a>', "html", { a: `"><script>'\n` });
    expect(html).toBe('<a title="&quot;&gt;&lt;script&gt;&#39;<br>">&quot;&gt;&lt;script&gt;&#39;<br></a>');
  });

  it("reads tags as an HTML editor stores them, and leaves style sheets alone", async () => {
    expect(await fill("<p>&lt;&lt;{a &gt; 1}&gt;&gt;</p>", "html", { a: 2 })).toBe("<p>true</p>");
    expect(await fill("<style>p{color:red}</style>{a}", "html", { a: 2 })).toBe("<style>p{color:red}</style>2");
  });

  it("lets no script through a formatted value or a link", async () => {
    const data = { a: '<b onclick="x()">hi</b><script>x()</script>', url: "javascript:x()" };
    expect(await fill("<<html:a>> <<link:url>>", "html", data)).toBe("<b>hi</b> javascript:x()");
  });
});

describe("a condition outside a template", () => {
  it.each([
    ["data['contract']['balance'] > 0", true],
    ["contract.balance > 0.01", false],
    ["{contract.type == „loan“ && !isBlank(contract.balance)}", true],
    ["gone.away = 1", false],
  ])("%s is %s", (source, holds) => {
    expect(compileCondition(source).test(parseData('{"contract": {"balance": 0.01, "type": "loan"}}')).holds).toBe(
      holds,
    );
  });
});

describe("checking what is to be stored", () => {
  const chart = (configuration: string) => ({
    kind: "chart" as const,
    identifier: "sales",
    content: { configuration },
  });
  const qr = (content: object) => ({ kind: "qr" as const, identifier: "pay", content });

  it("names the stored items that it uses", async () => {
    const content = docxOf("<<cs_a>><<ref:terms>><<else>><<image:logo>><<es_>><<$std.iban>>");
    expect((await checkSource({ kind: "component", identifier: "foot", content })).resources).toEqual([
      { kind: "component", identifier: "terms" },
      { kind: "image", identifier: "logo" },
      { kind: "standardValue", identifier: "iban" },
    ]);
  });

  it("accepts a letterhead, and a chart with tags inside and outside of strings", async () => {
    const tagged = "{type: '<<type>>', data: {datasets: [{data: [\n<<rs_rows>>\n<<n>>,\n<<es_>>\n]}]}}";
    expect(await checkSource(chart(tagged))).toEqual({ resources: [], lookups: [] });
    expect(await checkSource({ kind: "letterhead", content: buildLetterhead() })).toEqual({
      resources: [],
      lookups: [],
    });
  });

  it.each<[Parameters<typeof checkSource>[0], RegExp]>([
    [{ kind: "text", name: "the subject", content: "Hi\n<<rs_a>>" }, /in the subject, line 2 starts a block/],
    [{ kind: "condition", name: "the review condition", content: "a >" }, /in the review condition ends where a value/],
    [{ kind: "component", identifier: "a", content: "<<ref:a>>" }, /cycle a → a/],
    [{ kind: "letterhead", content: docxOf("Dear Sir") }, /body text/],
    [chart("{type: 'bar', data: {datasets: [}}"), /The chart "sales" .* not JSON5/],
    [chart("{type: 'tree', data: {datasets: []}}"), /type is not one of bar/],
    [qr({}), /either a text or a GiroCode/],
    [qr({ text: "a", size: 9000 }), /size 9000/],
    [qr({ text: "a", darkColor: "navy" }), /colour "navy"/],
    [qr({ text: "a", caption: "<<a" }), /the caption of the QR code "pay"/],
  ])("refuses a fault, and says where it is (%#)", async (source, message) => {
    expect((await refusalOf(() => checkSource(source))).message).toMatch(message);
  });
});
