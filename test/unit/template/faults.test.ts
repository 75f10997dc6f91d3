import { describe, expect, it } from "vitest";
import { inEnglishOnly } from "../../../shared/contracts/said.ts";
import { compileCondition, compileText } from "../../../shared/template/index.ts";

async function fill(source, data, options = {}) {
  const { text, warnings } = await compileText(source, { target: "text" }).fill(data, options);
  return { text, warnings, faults: warnings.map(({ code, field }) => [code, field].join(" ").trim()) };
}

const total = "<<$net=0>><<rs_items>><<$net={$net + qty * price}>><<es_>><<{numFormat($net, '0.00')}>>";
const linesWith = (price) => ({
  items: [
    { qty: 2, price: 880 },
    { qty: 1, price },
    { qty: 1, price: 0 },
  ],
});

describe("a value as people write it", () => {
  it.each([
    ["1.234,50", "1234.5"],
    ["1,234.50", "1234.5"],
    ["1 234,50", "1234.5"],
    ["1\u202f234,50", "1234.5"],
    ["1'234.50", "1234.5"],
    ["1.234.567", "1234567"],
    ["12,34,567.00", "1234567"],
    ["12,50", "12.5"],
    ["0,125", "0.125"],
    ["1.234", "1.234"],
    ["−5", "-5"],
  ])("%s is %s in arithmetic, formats and conditions", async (a, number) => {
    const source = `<<{a * 1}>> <<{0 + a}>> <<{numFormat(a, '0.###')}>> <<{a >= ${number} && a = ${number}}>>`;
    expect(await fill(source, { a })).toMatchObject({ text: `${number} ${number} ${number} true`, faults: [] });
  });

  it.each([20260312, "20260312", "12.03.2026", "12.3.2026 9:30", "2026-3-12", "12. March 2026", 1773316800000])(
    "%j is 12 March 2026",
    async (a) => {
      expect(await fill("<<{dateFormat(a, 'd MMM yyyy')}>>", { a })).toMatchObject({ text: "12 Mar 2026", faults: [] });
    },
  );

  it.each([
    ["03/12/2026", "MM/dd/yyyy"],
    [1773316800, "unix"],
    [46093, "excel"],
    [202603120930, "yyyyMMddHHmm"],
  ])("%j is a date only with the input pattern %s", async (a, pattern) => {
    expect((await fill("<<{dateFormat(a)}>>", { a })).faults).toEqual(["NOT_A_DATE a"]);
    expect(await fill(`<<{dateFormat(a, '', '${pattern}')}>>`, { a })).toMatchObject({
      text: "12 Mar 2026",
      faults: [],
    });
  });

  it.each([
    ["<<cs_a>>yes<<es_>><<cs_b>>no<<es_>> <<{a = true && b = false}>>", "True", "FALSE", "yes true"],
    ["<<{a < b}>> <<{a = '2026-03-12'}>> <<{a > '2026-02'}>>", "12.03.2026", 20260401, "true true true"],
    ["<<{a + b}>>", "2026", "-0142", "2026-0142"],
    ["<<{a + b}>>", 2026, "-0142", "2026-0142"],
    ["<<{a + b}>>", "INV-", 7, "INV-7"],
    ["<<{a + b}>>", "12", "a", "12a"],
    ["<<{a + b}>>", "Ada", null, "Ada"],
    ["<<{a + b}>>", "10", "5", "15"],
    ["{a + b}", "10", "5", "105"],
    ["{a + b}", "1.234,50", 1, "1235.5"],
  ])("%s with %j and %j gives %s", async (source, a, b, text) => {
    expect(await fill(source, { a, b })).toMatchObject({ text, faults: [] });
  });
});

describe("a calculation that is in doubt", () => {
  it.each([
    [undefined, "MISSING_OPERAND"],
    [null, "MISSING_OPERAND"],
    [" ", "MISSING_OPERAND"],
    ["1,234", "NOT_A_NUMBER"],
    ["1,23,4", "NOT_A_NUMBER"],
    ["12 EUR", "NOT_A_NUMBER"],
    [true, "NOT_A_NUMBER"],
    [{}, "NOT_A_NUMBER"],
  ])("gives no partial sum for the price %j, and one fault that names the field", async (price, code) => {
    const running = "<<$n=0>><<rs_items>><<$n={$n + price}>><<es_>><<$n>>";
    for (const source of [total, running, "<<{sum(items, 'price')}>>", "<<{max(1, items[1].price)}>>"]) {
      const filled = await fill(source, linesWith(price), { optionalFields: ["*"] });
      expect(filled, source).toMatchObject({ text: "", faults: [`${code} items[].price`] });
    }
  });

  it("says why 1,234 is not read", async () => {
    expect((await fill("<<{a * 2}>>", { a: "1,234" })).warnings.map(inEnglishOnly)).toEqual([
      {
        code: "NOT_A_NUMBER",
        severity: "fault",
        message:
          'The tag <<{a * 2}>> in the text, line 1 met "1,234" in "a", which is ambiguous: it could mean 1234 or 1.234.',
        tag: "<<{a * 2}>>",
        field: "a",
        value: "1,234",
      },
    ]);
  });

  it.each([
    [total, { items: null }, "MISSING_OPERAND items"],
    [total, { items: "none" }, "NOT_A_LIST items"],
    ["<<{sum(items, 'price')}>>", {}, "MISSING_OPERAND items"],
    ["<<{1 / a}>>", { a: 0 }, "DIVISION_BY_ZERO a"],
    ["<<{a + 1}>>", { a: "n/a" }, "NOT_A_NUMBER a"],
    ["<<{a + b}>>", { a: "100", b: "20 EUR" }, "NOT_A_NUMBER b"],
    ["<<{numFormat(100 + a, '0')}>>", { a: "0142" }, "NOT_A_NUMBER"],
    ["<<cs_a>>x<<es_>>", { a: "yes" }, "NOT_A_BOOLEAN a"],
    ["<<{booleanFormat(a, 'yesno')}>>", { a: "ja" }, "NOT_A_BOOLEAN a"],
    ["<<{'To ' + a}>>", { a: { name: "Ada" } }, "NOT_PRINTABLE a"],
    ["<<{a < '2026-04-01'}>>", { a: "03/12/2026" }, "NOT_A_DATE a"],
    ["<<html:a>>", { a: '<p>Sign here: <img src="line.png"></p>' }, "NOT_INSERTED a"],
    ["<<a>>", { a: [] }, "NOT_PRINTABLE a"],
    ["<<{dateAdd(a, 14, 'days')}>>", { a: null }, "MISSING_OPERAND a"],
    ["<<$std.iban>>", {}, "MISSING_STANDARD_VALUE"],
  ])("%s with %j is a fault", async (source, data, fault) => {
    expect((await fill(source, data)).faults).toEqual([fault]);
  });

  it.each([
    ["total > 10000", { total: "20.000,00" }, true, []],
    ["total > 10000", {}, false, ["total"]],
    ["data.total > 10000", { total: "much" }, false, ["data.total"]],
    ["totl > 1000", { total: 5000 }, false, ["totl"]],
    ["total = 1234", { total: "1,234" }, false, ["total"]],
    ["!isBlank(total) && total > 1", {}, false, []],
    ["source = 'legacy' || urgent", {}, false, []],
  ])("the condition %s with %j", (source, data, holds, fields) => {
    const tested = compileCondition(source).test(data);
    expect([tested.holds, tested.warnings.map(({ field }) => field)]).toEqual([holds, fields]);
  });
});

describe("a printed field that the data lacks", () => {
  const data = { customer: { name: "Ada", title: null }, items: [{ parts: [{}] }], open: true };

  it.each([
    ["<<customer.street>>", "customer.street"],
    ["<<rs_items>><<rs_parts>><<note>><<es_>><<es_>>", "items[].parts[].note"],
    ["<<rs_items>><<$root.note>><<es_>>", "note"],
    ["<<items[0].note>>", "items[].note"],
    ["<<rs_others>>x<<es_>>", "others"],
    ["<<{numFormat(fee, '0.00')}>>", "fee"],
    ["<<{'Dear ' + toUpperCase(customer.nick)}>>", "customer.nick"],
    ["<<{ifBlank(customer.title, salutation)}>>", "salutation"],
    ["<<$who=customer.nick>><<$who>>", "customer.nick"],
    ["<<cs_open>><<note>><<es_>>", "note"],
    ["<<cs_{!isBlank(customer)}>><<customer.street>><<es_>>", "customer.street"],
    ["<<cs_{isBlank(note)}>><<rs_items>><<note>><<es_>><<es_>>", "items[].note"],
    ["{#customer}{street}{/}", "customer.street"],
    ["{first-name}", "first-name"],
  ])("is a fault in %s, unless optionalFields lists %s", async (source, field) => {
    expect((await fill(source, data, { optionalFields: ["customer", "items"] })).faults).toEqual([
      `MISSING_VALUE ${field}`,
    ]);
    for (const path of [field, "*"]) expect((await fill(source, data, { optionalFields: [path] })).faults).toEqual([]);
  });

  it.each([
    "<<customer.title>> <<{numFormat(customer.title, '0')}>>",
    "<<op:note>> <<op:{dateFormat(due)}>>",
    "<<{ifBlank(toUpperCase(note), '-')}>> <<{ifBlank(customer.name, fee * 2)}>>",
    "<<{map(kind, 'a', note, 'Other')}>>",
    "<<cs_{note != 'x'}>><<note>><<es_>>",
    "<<cs_{note = 'x'}>><<else>><<rs_items>><<$parent.note>><<es_>><<es_>>",
    "<<{note = 'x' ? '' : note}>>",
    "<<$n=note>><<cs_{!isBlank($n)}>><<$n>><<es_>>",
    "{#note}{note}{/}{^note}{note}{/}{nick || customer.name}{#has-note}x{/}",
  ])("is guarded in %s", async (source) => {
    expect((await fill(source, data)).faults).toEqual([]);
  });

  it("is excused with the optional object that it belongs to, if that is absent", async () => {
    expect((await fill("<<agent.address.city>>", data, { optionalFields: ["agent"] })).faults).toEqual([]);
  });

  it("hides no other fault, however many there are", async () => {
    const many = Array.from({ length: 150 }, (_, index) => `<<a${index}>>`).join("");
    expect((await fill(`${many}<<{1 / 0}>>`, {})).faults[0]).toBe("DIVISION_BY_ZERO");
  });
});
