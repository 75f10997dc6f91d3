import { Parser } from "htmlparser2";
import { isEmailAddress } from "../../contracts/email-address.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { xmlLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";

export interface SpanFormat {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  position?: "superscript" | "subscript";
  /** Six hexadecimal digits. */
  color?: string;
  href?: string;
}

/** Text in one format. A line feed in it is a line break. */
export interface Span {
  text: string;
  format: SpanFormat;
}

export interface RichList {
  ordered: boolean;
  start: number;
  /** The list in one of whose items it stands. */
  outer: RichList | undefined;
  /** The outermost list has level 0. */
  level: number;
}

export interface RichParagraph {
  spans: Span[];
  /** False for text that stands in no paragraph, heading or list. */
  isBlock: boolean;
  heading?: number;
  align?: "left" | "center" | "right" | "justify";
  list?: RichList;
  /** It begins an item of `list`, rather than continuing one. */
  isItem?: boolean;
}

interface Context extends Omit<RichParagraph, "spans" | "isItem"> {
  format: SpanFormat;
  hidden?: boolean;
  keepsSpaces?: boolean;
}

const BLOCK = /^(?:p|div|h[1-6]|li|ul|ol|blockquote|pre|tr|table|section|article|hr|dt|dd)$/;
const HIDDEN = /^(?:script|style|head|title|template)$/;
const MEDIA = /^(?:img|svg|canvas|video|audio|iframe|object|embed)$/;
const FORMATS: [RegExp, RegExp, SpanFormat][] = [
  [/^(?:b|strong|th)$/, /font-weight\s*:\s*(?:bold|[6-9]00)/, { bold: true }],
  [/^(?:i|em)$/, /font-style\s*:\s*italic/, { italic: true }],
  [/^(?:u|ins)$/, /underline/, { underline: true }],
  [/^(?:s|strike|del)$/, /line-through/, { strike: true }],
  [/^sup$/, /vertical-align\s*:\s*super/, { position: "superscript" }],
  [/^sub$/, /vertical-align\s*:\s*sub/, { position: "subscript" }],
];
const COLORS = new Map(
  Object.entries({
    black: "000000",
    white: "ffffff",
    gray: "808080",
    red: "ff0000",
    green: "008000",
    blue: "0000ff",
    orange: "ffa500",
  }),
);
const ALIGNMENTS = ["left", "center", "right", "justify"] as const;

/** The address in its normal form, if following it opens a page, a mail or a call and nothing else. */
export function safeAddress(text: string): string | undefined {
  const address = /^www\./i.test(text)
    ? `https://${text}`
    : isEmailAddress(text) && !/[:/].*@/.test(text)
      ? `mailto:${text}`
      : text;
  if (!/^(?:https?|mailto|tel):[^|]*$/i.test(address) || !URL.canParse(address)) return undefined;
  // The URL standard lets some characters through that a relationship's target may not hold.
  return new URL(address).href.replace(/[ "<>\\^`{}]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

/** Reads the formatting, paragraphs and lists of HTML. Of all else only the text is kept, and nothing is fetched. */
export function readHtml(html: string, onLeftOut?: (element: string) => void): RichParagraph[] {
  const paragraphs: RichParagraph[] = [];
  const outer: Context[] = [];
  let context: Context = { format: {}, isBlock: false };
  let current: RichParagraph | undefined;
  let isItem = false;

  const add = (text: string): void => {
    if (!current) {
      const { isBlock, heading, align, list } = context;
      current = { spans: [], isBlock, heading, align, list, isItem };
      paragraphs.push(current);
      isItem = false;
    }
    current.spans.push({ text, format: context.format });
  };
  const trimEnd = (): void => {
    const last = current?.spans.at(-1);
    if (last?.text.endsWith(" ")) last.text = last.text.slice(0, -1);
  };
  const endParagraph = (): void => {
    trimEnd();
    const last = current?.spans.at(-1);
    if (last?.text === "\n") last.text = "";
    current = undefined;
  };

  new Parser({
    onopentag(name, attributes) {
      if (outer.push(context) > xmlLimits.depth) throw nestedTooDeeply();
      context = enter(context, name, attributes);
      if (BLOCK.test(name)) endParagraph();
      if (MEDIA.test(name) && !context.hidden) onLeftOut?.(name);
      isItem ||= name === "li";
      if (name === "br" || ((name === "td" || name === "th") && current)) {
        trimEnd();
        add(name === "br" ? "\n" : "\t");
      }
    },
    ontext(raw) {
      if (context.hidden) return;
      const follows = /[^ \n\t]/.test(current?.spans.at(-1)?.text.at(-1) ?? "");
      const collapsed = raw.replace(/[ \t\r\n\f]+/g, " ");
      const text = context.keepsSpaces ? raw : follows ? collapsed : collapsed.replace(/^ /, "");
      if (text) add(text);
    },
    onclosetag(name) {
      if (BLOCK.test(name)) endParagraph();
      if (name === "li") isItem = false;
      context = outer.pop() ?? context;
    },
  }).end(html);
  return paragraphs;
}

function enter(around: Context, name: string, attributes: Record<string, string>): Context {
  const style = attributes.style?.toLowerCase() ?? "";
  const format = { ...around.format };
  for (const [element, css, sets] of FORMATS) if (element.test(name) || css.test(style)) Object.assign(format, sets);
  format.color = readColor(/(?:^|;)\s*color\s*:([^;]+)/.exec(style)?.[1] ?? attributes.color ?? "") ?? format.color;
  if (name === "a") format.href = safeAddress(attributes.href?.trim() ?? "");

  const context = { ...around, format };
  const align = /text-align\s*:\s*(\w+)/.exec(style)?.[1] ?? attributes.align;
  context.align = ALIGNMENTS.find((each) => each === align) ?? around.align;
  context.isBlock ||= BLOCK.test(name);
  context.hidden ||= HIDDEN.test(name);
  context.keepsSpaces ||= name === "pre";
  if (/^h[1-6]$/.test(name)) context.heading = Number(name[1]);
  if (name === "ul" || name === "ol" || (name === "li" && !around.list)) {
    const start = /^\d{1,4}$/.test(attributes.start ?? "") ? Number(attributes.start) : 1;
    context.list = { ordered: name === "ol", start, outer: around.list, level: (around.list?.level ?? -1) + 1 };
  }
  return context;
}

function readColor(css: string): string | undefined {
  const color = css.trim().toLowerCase();
  if (/^#[\da-f]{6}$/.test(color)) return color.slice(1);
  if (/^#[\da-f]{3}$/.test(color)) return color.slice(1).replace(/./g, "$&$&");
  const channels = /^rgba?\(\s*(\d+)[\s,]+(\d+)[\s,]+(\d+)/.exec(color)?.slice(1);
  return channels
    ? Buffer.from(channels.map((each) => Math.min(Number(each), 255))).toString("hex")
    : COLORS.get(color);
}

function nestedTooDeeply(): ImprimaturError {
  const message = say("deepHtml", { number: xmlLimits.depth });
  return new ImprimaturError("LIMIT_EXCEEDED", message, say("closeElements"));
}
