import { templateLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import { KiB } from "../../contracts/units.ts";
import { escapeXml } from "../../docx/index.ts";
import { pastLimit } from "../language/tag.ts";
import { OPEN_TEXT } from "./markup.ts";
import { holdsRightToLeft } from "./right-to-left.ts";

/** Up to this length, copying characters one by one is faster than calling the encoder. */
const SHORT_TEXT = 64;
/** Longer text is escaped in slices, which bounds the memory that escaping takes. */
const TEXT_SLICE = 64 * KiB;
/** Later rounds may be longer than the first, and the rest of the part follows them. */
const ESTIMATE_MARGIN = 1.25;

/** The bytes of one part, as they are written. */
export class Output {
  length = 0;
  /** Whether text that was not copied from a template has Hebrew or Arabic letters. */
  hasRightToLeft = false;
  private buffer = Buffer.allocUnsafe(16 * KiB);

  /** `room` is what earlier parts have left of the limit. */
  constructor(private readonly room: number) {}

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  xml(xml: string): void {
    this.hasRightToLeft ||= holdsRightToLeft(xml);
    this.reserve(Buffer.byteLength(xml));
    this.length += this.buffer.write(xml, this.length);
  }

  /** Writes into an open `w:t`. */
  text(text: string, isJustified: boolean): void {
    if (text.length <= SHORT_TEXT && this.plainText(text)) return;
    for (let start = 0; start < text.length; ) {
      let end = start + TEXT_SLICE;
      if (/^(?:\r\n|[\ud800-\udbff])/.test(text.slice(end - 1, end + 1))) end++;
      this.xml(textXml(text.slice(start, end), isJustified));
      start = end;
    }
  }

  /** Makes room for about this many further bytes at once, which spares copying what is written until then. */
  expect(bytes: number): void {
    const size = Math.ceil(this.length + bytes * ESTIMATE_MARGIN);
    if (size > this.buffer.length && this.buffer.length < this.room) this.grow(Math.max(size, this.buffer.length * 2));
  }

  endsWith(bytes: Uint8Array): boolean {
    return this.buffer.subarray(Math.max(this.length - bytes.length, 0), this.length).equals(bytes);
  }

  /** Overwrites an element with spaces, which mean nothing between elements. */
  blank(start: number, end: number): void {
    this.buffer.fill(" ", start, end);
  }

  private plainText(text: string): boolean {
    this.reserve(text.length);
    const { buffer, length } = this;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      // Printable ASCII other than &, < and >.
      if (code < 0x20 || code > 0x7e || code === 0x26 || code === 0x3c || code === 0x3e) return false;
      buffer[length + index] = code;
    }
    this.length += text.length;
    return true;
  }

  private reserve(bytes: number): void {
    const needed = this.length + bytes;
    if (needed <= this.buffer.length) return;
    if (needed > this.room) throw pastLimit(undefined, templateLimits.outputBytes, say("outputBytes"));
    // Pages that are never written to cost no memory, so growing in large strides saves copies for nothing.
    this.grow(needed * 8);
  }

  private grow(size: number): void {
    const larger = Buffer.allocUnsafe(Math.min(size, this.room));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
  }
}

/** Text for the inside of a `w:t`, with its line breaks and tabs as Word writes them. */
export function textXml(text: string, isJustified: boolean): string {
  // A justified line is stretched only from its last tab on.
  const lineBreak = isJustified ? "<w:tab/><w:br/>" : "<w:br/>";
  return escapeXml(text).replace(
    /\r\n?|[\n\t]/g,
    (space) => `</w:t>${space === "\t" ? "<w:tab/>" : lineBreak}${OPEN_TEXT}`,
  );
}
