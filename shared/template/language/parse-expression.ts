import { templateLimits } from "../../contracts/limits.ts";
import { type Said, say } from "../../contracts/said.ts";
import { exactNumber } from "../values/numbers.ts";
import { CURRENT_ITEM, type Expression, fieldNamed, literal, type Operator, picksSeveral } from "./expression.ts";
import { directiveCall, isListFunction, itemArguments } from "./list-calls.ts";
import { readSlices } from "./ranges.ts";
import { isFunctionName, signatures } from "./signatures.ts";
import { brokenTag, pastLimit, type Tag } from "./tag.ts";
import { isQuote, type Token, tokenize } from "./tokens.ts";

/** From the loosest binding to the tightest. */
const PRECEDENCE: Operator[][] = [["||"], ["&&"], ["=", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];

const KEYWORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

export function parseExpression(source: string, tag: Tag): Expression {
  return parserOf(source, tag).parse();
}

/** Reads what follows a repeat's list, such as `:filter(paid):sort(DESC, date):step2`. */
export function parseDirectives(list: Expression, source: string, tag: Tag): Expression {
  return parserOf(source, tag).directives(list);
}

function parserOf(source: string, tag: Tag): ExpressionParser {
  const tokens = tokenize(source);
  const { expressionTokens } = templateLimits;
  if (tokens.length > expressionTokens) throw pastLimit(tag, expressionTokens, say("tokens"));
  return new ExpressionParser(tokens, tag);
}

export function call(name: string, args: Expression[], tag: Tag): Extract<Expression, { kind: "call" }> {
  if (!isFunctionName(name)) {
    throw brokenTag(
      tag,
      say("unknownFunction", { name }),
      say("useFunctions", { names: Object.keys(signatures).join(", ") }),
    );
  }
  const [least, most] = signatures[name];
  if (args.length < least) throw brokenTag(tag, say("fewArguments", { name, count: least }));
  if (args.length > most) throw brokenTag(tag, say("manyArguments", { name, count: most }));
  return { kind: "call", name, args: [...args.slice(0, 1), ...itemArguments(name, args.slice(1))] };
}

function isText(expression: Expression): boolean {
  if (expression.kind === "literal") return typeof expression.value === "string";
  return expression.kind === "binary" && expression.operator === "join";
}

function isSymbol(token: Token | undefined, symbol: string): boolean {
  return token?.type === "symbol" && token.value === symbol;
}

class ExpressionParser {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly tag: Tag,
  ) {}

  parse(): Expression {
    const expression = this.filtered();
    if (this.position < this.tokens.length) throw this.unexpected(say("anOperator"));
    return expression;
  }

  directives(list: Expression): Expression {
    let value = list;
    while (this.take(":")) {
      const written = this.name();
      const [, count, down] = /^step(\d+)(down)?$/i.exec(written) ?? [];
      const name = count ? `step${down ? "Down" : ""}` : written;
      if (!isListFunction(name)) {
        const known = say("useDirectives", {
          others: ":sort(…), :sortStr(…), :sortNum(…), :sortDate(…), :group(…), :stepN",
        });
        throw brokenTag(this.tag, say("unknownDirective", { name }), known);
      }
      const args = count ? [literal(Number(count))] : this.take("(") ? this.argumentList() : [];
      value = directiveCall(name, value, call(name, [value, ...args], this.tag).args.slice(1));
    }
    if (this.position < this.tokens.length) throw this.unexpected('":"');
    return value;
  }

  /** `value | name:argument` is the brace notation's way to call a function. */
  private filtered(): Expression {
    let value = this.choice();
    while (this.tag.syntax === "brace" && this.take("|")) {
      const name = this.name();
      const args = [value];
      while (this.take(":")) args.push(this.choice());
      value = call(name, args, this.tag);
    }
    return value;
  }

  private choice(): Expression {
    return this.nested(() => {
      const test = this.binary(0);
      if (!this.take("?")) return test;
      const whenTrue = this.choice();
      this.expect(":");
      return { kind: "choice", test, whenTrue, whenFalse: this.choice() };
    });
  }

  private binary(level: number): Expression {
    const operators = PRECEDENCE[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    for (;;) {
      const operator = operators.find((symbol) => this.take(symbol));
      if (!operator) return left;
      const right = this.binary(level + 1);
      const joins = operator === "+" && (isText(left) || isText(right));
      left = { kind: "binary", operator: joins ? "join" : operator, left, right };
    }
  }

  private unary(): Expression {
    if (this.take("!")) return { kind: "not", operand: this.nested(() => this.unary()) };
    if (this.take("-")) return { kind: "negate", operand: this.nested(() => this.unary()) };
    let value = this.path(this.primary());
    while (this.take(".")) {
      const name = this.name();
      value = this.path(
        this.take("(")
          ? call(name, [value, ...this.argumentList()], this.tag)
          : { kind: "member", of: value, key: literal(name) },
      );
    }
    return value;
  }

  /** Reads names and brackets up to a call, or up to the `length` of several items. */
  private path(start: Expression): Expression {
    let value = start;
    for (;;) {
      const [dot, name, next] = this.tokens.slice(this.position, this.position + 3);
      if (this.take("[")) {
        value = this.range(value) ?? { kind: "member", of: value, key: this.choice() };
        this.expect("]");
      } else if (!isSymbol(dot, ".") || isSymbol(next, "(")) return value;
      else if (!picksSeveral(value)) {
        this.position++;
        value = { kind: "member", of: value, key: literal(this.take("[") ? this.bracketedName() : this.name()) };
      } else if (name?.value === "length") return value;
      else value = { kind: "each", of: value, path: this.nested(() => this.path(CURRENT_ITEM)) };
    }
  }

  /** Docmosis puts a name with hyphens into brackets, so that it is no subtraction. */
  private bracketedName(): string {
    const pieces = [this.name()];
    while (this.take("-")) pieces.push(this.name());
    this.expect("]");
    return pieces.join("-");
  }

  private range(of: Expression): Expression | undefined {
    const end = this.tokens.findIndex(({ value }, index) => index >= this.position && value === "]");
    const inside = this.tokens.slice(this.position, end);
    const text = inside.map(({ value }) => value).join("");
    const slices = end < 0 || inside.some(({ type }) => type === "text") ? undefined : readSlices(text);
    if (!slices) return undefined;
    this.position = end;
    return { kind: "range", of, slices, isSingle: /^[fl]$/i.test(text), text };
  }

  private primary(): Expression {
    const close = this.take("(") ? ")" : this.tag.syntax === "angle" && this.take("{") && "}";
    if (close) {
      const inner = this.filtered();
      this.expect(close);
      return inner;
    }
    if (this.tag.syntax === "brace" && this.take(".")) return CURRENT_ITEM;
    if (this.tag.syntax === "angle" && this.take("[")) return fieldNamed(this.bracketedName());
    const token = this.tokens[this.position];
    if (!token || token.type === "symbol" || token.type === "stray") throw this.unexpected(say("aValue"));
    this.position++;
    const { type, value } = token;
    if (type === "text") return literal(value);
    if (type === "number") return literal(exactNumber(value.replace(/^0+(?=\d)/, "")));
    if (this.take("(")) return call(value, this.argumentList(), this.tag);
    if (value.startsWith("$?")) return { kind: "variable", name: value.slice(2), isOptional: true };
    if (value.startsWith("$")) return { kind: "variable", name: value.slice(1) };
    if (value === "this" && this.tag.syntax === "brace") return { kind: "variable", name: value };
    const keyword = KEYWORDS.get(value);
    return keyword === undefined ? { kind: "field", name: value } : literal(keyword);
  }

  private argumentList(): Expression[] {
    const args: Expression[] = [];
    if (this.take(")")) return args;
    do args.push(this.choice());
    while (this.take(","));
    this.expect(")");
    return args;
  }

  private nested(parse: () => Expression): Expression {
    if (++this.depth > templateLimits.depth) throw pastLimit(this.tag, templateLimits.depth, say("nestingLevels"));
    const expression = parse();
    this.depth--;
    return expression;
  }

  private name(): string {
    const token = this.tokens[this.position];
    if (token?.type !== "name" && token?.type !== "number") throw this.unexpected(say("aName"));
    this.position++;
    return token.value;
  }

  private take(symbol: string): boolean {
    const found = isSymbol(this.tokens[this.position], symbol);
    if (found) this.position++;
    return found;
  }

  private expect(symbol: string): void {
    if (!this.take(symbol)) throw this.unexpected(`"${symbol}"`);
  }

  private unexpected(wanted: Said): Error {
    const token = this.tokens[this.position];
    if (!token) return brokenTag(this.tag, say("endsEarly", { what: wanted }));
    if (token.type === "stray" && isQuote(token.value)) return brokenTag(this.tag, say("quoteOpen"));
    return brokenTag(this.tag, say("unexpectedToken", { found: token.value, what: wanted }));
  }
}
