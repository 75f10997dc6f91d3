import { afterAll, expect, test } from "vitest";
import { createDocumentWorkers } from "../../../../shared/adapters/workers/index.ts";

const documents = createDocumentWorkers({ size: 1 });
afterAll(() => documents.close());

const evaluate = async (content, data = "{}", more = {}) =>
  (await documents.evaluateExpression({ name: "the mapping", content, data, ...more })).json;

const order = `{"id":12345678901234567891,"lines":[{"price":19.90,"rate":19.00,"count":1},{"price":2.00,"rate":7,"count":3}]}`;

test.each([
  ["$", order],
  ["id", "12345678901234567891"],
  ['lines.{"cost": price}', '[{"cost":19.90},{"cost":2.00}]'],
  ["($first := lines[0]; [$first.price, $first.rate])", "[19.90,19.00]"],
  ['lines[rate = 19].{"cost": price}', '{"cost":19.90}'],
  ["lines^(price).price", "[2.00,19.90]"],
  [
    '$ ~> |lines|{"seen": true}, ["rate", "count"]|',
    '{"id":12345678901234567891,"lines":[{"price":19.90,"seen":true},{"price":2.00,"seen":true}]}',
  ],
])("%s keeps the digits of the numbers that it only moves", async (expression, result) => {
  expect(await evaluate(expression, order)).toBe(result);
});

test("a calculated number does not borrow the digits of an equal one", async () => {
  expect(await evaluate("[$count(lines), lines[1].price, lines[1].(price * count), 19]", order)).toBe("[2,2.00,6,19]");
});

test("long ids that are equal as JavaScript numbers stay apart, or are refused where that is in doubt", async () => {
  const ids = '{"rate":19.00,"ids":[12345678901234567891,12345678901234567892]}';
  expect(await evaluate("$reverse(ids)", ids)).toBe("[12345678901234567892,12345678901234567891]");
  await expect(evaluate("rate = 19 ? ids", ids)).rejects.toThrow("too many digits");
  await expect(evaluate("ids[0] = ids[1]", ids)).rejects.toThrow("too many digits");
});

const amounts = `{"id":12345678901234567891,"text":"1.234,50","items":[{"price":0.1,"qty":3},{"price":0.2}]}`;

test.each([
  ["[0.1 + 0.2, 1.1 * 3, 1 - 0.9, 0.3 / 0.1, 0.3 % 0.1]", "[0.3,3.3,0.1,3,0]"],
  ["[$sum(items.price), items.price ~> $average(), items[price + 0.2 = 0.3].qty]", "[0.3,0.15,3]"],
  ["$sum(items.(price * (qty ?? 1)))", "0.5"],
  ["[text * 2, $number(text), $number('1e3')]", "[2469,1234.5,1000]"],
  ['"INV-" & id', '"INV-12345678901234567891"'],
  ["[$string(id), id.$string(), «{id}»]", JSON.stringify(Array(3).fill("12345678901234567891"))],
  ["[$round(2.5), $round(-2.5), $round(1.005, 2), $round(2.345, 2), $round(25, -1)]", "[3,-3,1.01,2.35,30]"],
  [
    "[$formatNumber(1234.125, '#,##0.00'), $formatNumber(0.285, '0%'), $formatNumber(2.5, '0')]",
    '["1,234.13","29%","3"]',
  ],
  ["$formatNumber(0.125, '0,00', {'decimal-separator': ',', 'grouping-separator': '.'})", '"0,13"'],
  ["$formatNumber(0.00012, '0.0e0')", '"1.2e-4"'],
])("%s is exact, and rounds as templates do", async (expression, result) => {
  expect(await evaluate(expression, amounts)).toBe(result);
});

test.each([
  ["$sum(items.qty)", '"items.qty" must evaluate to a number, but is absent'],
  ["$sum(items.(price * qty))", '"qty" must evaluate to a number, but is absent'],
  ["'1,234' * 1", "ambiguous"],
  ["id + 1", "too many digits"],
  ["-id", "too many digits"],
  ["id = 12345678901234567892", "too many digits"],
  ["$string($)", "too many digits"],
  ["$formatNumber(id, '0')", "too many digits"],
  ["$number('12345678901234567892')", "too many digits"],
])("%s fails rather than give a near result", async (expression, cause) => {
  await expect(evaluate(expression, amounts)).rejects.toThrow(cause);
});

test("a dense run of long ids, zeros and negative numbers come through unchanged", async () => {
  const ids = Array.from({ length: 50_000 }, (_, index) => 9007199254740993n + BigInt(index));
  const data = `{"ids":[${ids}],"others":[0,0.0,0.00,-0.0,-1.50,-1.5,1.50,1e3,1000]}`;
  expect((await evaluate("$", data)) === data).toBe(true);
});

test("variables are bound by name, and selecting nothing gives nothing", async () => {
  expect(await evaluate("$vars.limit", "{}", { variables: '{"vars":{"limit":5.50}}' })).toBe("5.50");
  expect(await evaluate("missing")).toBeUndefined();
  expect(await evaluate("constructor")).toBeUndefined();
});

test("a mistake is named with its place", async () => {
  await expect(documents.checkExpression({ name: "the mapping", content: '{\n  "a": ]\n}' })).rejects.toMatchObject({
    code: "INVALID_INPUT",
    message: expect.stringContaining("JSONata in the mapping fails at line 2, column 8"),
  });
  await expect(evaluate('"a" + 1')).rejects.toThrow("must evaluate to a number");
  await expect(evaluate('{"f": $sum}')).rejects.toThrow("gives a function");
  await expect(evaluate('{"f": 1/0}')).rejects.toMatchObject({ code: "INVALID_INPUT" });
});

test.each([
  ["($f := function($n) { $f($n + 1) }; $f(0))", { timeoutMs: 200 }, "ran longer than 0.2 seconds"],
  ["($f := function($n) { 1 + $f($n + 1) }; $f(0))", {}, "levels deep"],
  ["[1..9000000]", {}, "list of more than"],
  ['($s := $pad("", 900000); [1..20].$s)', {}, "gives more than"],
])("%s is stopped, and the next expression works", async (expression, more, cause) => {
  await expect(evaluate(expression, "{}", more)).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining(cause),
  });
  expect(await evaluate("1 + 1")).toBe("2");
});

test.each([
  ['$lookup(customer, vip ? "a" : "b")', ["customer.a", "customer.b", "customer", "vip"]],
  ['$ ~> $lookup("a")', ["a"]],
  ['$lookup({ "DE": "Germany" }, land)', ["land"]],
  ['$eval("a.b")', ["a.b"]],
  ['$sift($, function($value, $key) { $key in ["a", "b"] and $value != "none" })', ["a", "b"]],
  ['"a" in $keys($)', ["a"]],
  ['$ ~> |$|{}, ["a"]|', ["a"]],
])("%s names the fields %s", async (content, names) => {
  const { paths } = await documents.listExpressionPaths({ content });
  expect(paths.map((path) => path.join(".")).sort()).toEqual(names.toSorted());
});
