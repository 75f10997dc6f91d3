import { type Said, say, withRemedy } from "../../contracts/said.ts";
import { fieldType, resultRangeOf, type WordField } from "../model/fields.ts";
import type { Splice } from "../splice.ts";
import { ancestor, type XmlPart } from "../xml.ts";
import { isBuiltInProperty } from "./document-properties.ts";
import { FieldCode, storedResult, Unevaluable, VALUE_START } from "./field-code.ts";
import { keepBranch, removeField, replaceField, resultAsText, setResult, writeValues } from "./field-edits.ts";
import { type FieldValues, isCalculation, NeedsPages } from "./field-values.ts";

/** A field that may not show what it should. `problem` continues "The field …". */
export interface FieldProblem {
  field: WordField;
  part: XmlPart;
  problem: Said;
}

const ANOTHER_RECORD = withRemedy(say("nextRecord"), say("useRepeat"));
const ASKS_A_PERSON = withRemedy(say("asksPerson"), say("useTag"));
const COMPOSED_BY_WORD = withRemedy(say("mailMergeOnly"), say("useTags"));
const DRAWN_BY_WORD = withRemedy(say("drawnByWord"), say("useBarcodeTag"));
const unsupported = new Map([
  ["NEXT", ANOTHER_RECORD],
  ["NEXTIF", ANOTHER_RECORD],
  ["MERGEREC", ANOTHER_RECORD],
  ["MERGESEQ", ANOTHER_RECORD],
  ["ASK", ASKS_A_PERSON],
  ["FILLIN", ASKS_A_PERSON],
  ["ADDRESSBLOCK", COMPOSED_BY_WORD],
  ["GREETINGLINE", COMPOSED_BY_WORD],
  ["DATABASE", withRemedy(say("readsDatabase"), say("useRepeat"))],
  ["DISPLAYBARCODE", DRAWN_BY_WORD],
  ["MERGEBARCODE", DRAWN_BY_WORD],
]);

/** Why no data can make a field right. It continues "The field …". */
export function whyUnsupported(field: WordField): Said | undefined {
  return field.locked ? undefined : unsupported.get(fieldType(field));
}

/** Whether a field's stored result is worked out anew while it stays a field. */
export function isRefreshed(field: WordField): boolean {
  const type = fieldType(field);
  return /^(REF|NOTEREF|SEQ|DOCPROPERTY)$/.test(type) || isBuiltInProperty(type);
}

/** Whether a field is replaced by its result. A converter writes page numbers itself, but only in the usual formats. */
export function becomesText(field: WordField): boolean {
  const type = fieldType(field);
  const hasRareFormat = /\\\*\s*(ordinal|\w+text|hex)/i.test(field.instruction);
  if (type === "PAGEREF") return hasRareFormat || /\\\*\s*(roman|alphabetic)/i.test(field.instruction);
  return isCalculation(field) || /^SECTION(PAGES)?$/.test(type) || (/^(PAGE|NUMPAGES)$/.test(type) && hasRareFormat);
}

/** Whether filling can change what a field should show. */
export function needsSettling(field: WordField): boolean {
  const type = fieldType(field);
  return (
    /^(IF|SET|SKIPIF|TOC|INDEX|TOA|PAGEREF)$/.test(type) ||
    unsupported.has(type) ||
    isCalculation(field) ||
    isRefreshed(field)
  );
}

/** Data may give a link its whole address, but never one that opens a file or runs a program. */
function checkAddress(code: FieldCode): void {
  const [address] = code.operands;
  const text = address && code.text.startsWith(VALUE_START, address.start) ? code.read(address).trim() : "";
  if (text && !/^(?:(?:https?|mailto|tel):|www\.)/i.test(text)) throw new Unevaluable(say("givesNoLink"));
}

function holdsValue(field: WordField): boolean {
  return field.instruction.includes(VALUE_START) || field.arguments.some(holdsValue);
}

/** Makes the fields of one part show what they should. */
export class FieldSettler {
  readonly problems: FieldProblem[] = [];
  private readonly order: Map<WordField, number>;

  constructor(
    private readonly part: XmlPart,
    private readonly values: FieldValues,
  ) {
    this.order = new Map(values.fieldsOf(part).map((field, index) => [field, index]));
  }

  /** A condition becomes its branch, and a calculation its result. */
  settleAll(): Splice[] {
    let skipUntil = 0;
    return this.values.fieldsOf(this.part).flatMap((field) => {
      if (field.element.start < skipUntil || field.inInstruction) return [];
      if (fieldType(field) === "IF" && !field.locked) skipUntil = resultRangeOf(field).end;
      return this.settle(field);
    });
  }

  /** `isFreed` says that the field was in a branch, and is now a field of the document. */
  settle(field: WordField, isFreed = false): Splice[] {
    try {
      const splices = field.locked || ancestor(field.element, "w:del") ? undefined : this.replacement(field);
      if (splices) return splices;
      return this.refresh(isFreed ? { ...field, inInstruction: false } : field, field, isFreed);
    } catch (error) {
      if (error instanceof Unevaluable) this.problems.push({ field, part: this.part, problem: error.said });
      else if (!(error instanceof NeedsPages)) throw error;
      return [...(isFreed ? resultAsText(field) : []), ...this.withValues(field)];
    }
  }

  private replacement(field: WordField): Splice[] | undefined {
    const { values } = this;
    const type = fieldType(field);
    const problem = whyUnsupported(field);
    if (problem) throw new Unevaluable(problem);
    if (type === "HYPERLINK") checkAddress(new FieldCode(field));
    if (/^(INCLUDE(PICTURE|TEXT)|LINK)$/.test(type) && holdsValue(field))
      throw new Unevaluable(withRemedy(say("namesFile"), say("useComponent")));
    if (type === "SKIPIF") {
      if (values.test(field, new FieldCode(field)).holds) throw new Unevaluable(say("skipsRecord"));
      return removeField(field);
    }
    if (becomesText(field)) return replaceField(field, values.result(field));
    if (type !== "IF") return undefined;
    const code = new FieldCode(field);
    const isReformatted = code.switches.some(([, argument]) => !/format$/i.test(argument));
    if (field.element.name === "w:fldSimple" || isReformatted) return replaceField(field, values.result(field));
    const { holds, rest } = values.test(field, code);
    const { splices, kept } = keepBranch(field, code, rest[holds ? 0 : 1], values.isJustified(field));
    return [
      ...splices,
      ...this.inResultOf(field).flatMap(removeField),
      ...kept.flatMap((each) => this.settle(each, true)),
    ];
  }

  private refresh(asItWillBe: WordField, field: WordField, isFreed: boolean): Splice[] {
    const text = isRefreshed(field) || this.values.readsAssignment(field) ? this.values.result(field) : undefined;
    const shown = storedResult(field);
    const isStale = text !== undefined && text.replace(/\s/g, "") !== shown.replace(/\s/g, "");
    const result = isStale
      ? [...setResult(asItWillBe, text), ...this.inResultOf(field).flatMap(removeField)]
      : isFreed
        ? resultAsText(field)
        : [];
    return [...result, ...this.withValues(field)];
  }

  /** The code of a field that stays, and that of its arguments. */
  private withValues(field: WordField): Splice[] {
    const own = writeValues(this.part, field, fieldType(field) === "HYPERLINK");
    return [...own, ...field.arguments.flatMap((each) => this.withValues(each))];
  }

  private inResultOf(field: WordField): WordField[] {
    const fields = this.values.fieldsOf(this.part);
    const { start, end } = resultRangeOf(field);
    const inner: WordField[] = [];
    for (
      let index = (this.order.get(field) ?? 0) + 1, next = fields[index];
      next && next.element.start < end;
      next = fields[++index]
    )
      if (next.element.start >= start) inner.push(next);
    return inner;
  }
}
