import { describePart } from "../../contracts/part-names.ts";
import { inEnglish, type Said, say } from "../../contracts/said.ts";
import { fieldType, type WordField } from "../model/fields.ts";
import type { DocxPackage, Story } from "../package.ts";
import type { Splice } from "../splice.ts";
import { Unevaluable } from "./field-code.ts";
import { FieldValues, NeedsPages } from "./field-values.ts";
import { PageProbe } from "./page-probe.ts";
import { becomesText, FieldSettler } from "./settle-fields.ts";

/** A file in which the fields that depend on the pages have become text, and the pages for which that text is right. */
export interface PageVariant {
  docx: Uint8Array;
  /** Counted from 0. */
  pages: number[];
  /** What those fields say in it. */
  results: string[];
}

interface Outcome {
  splices: Splice[];
  result: string;
}

/** The conditions, calculations and counts of a section that only the pages can decide. */
export class PageFields {
  readonly probe: PageProbe;
  /** Why a field could not be worked out. Each continues "The field …". */
  readonly problems = new Map<string, Said>();

  private constructor(
    private readonly docx: DocxPackage,
    private readonly values: FieldValues,
    private readonly fields: Map<WordField, Story>,
  ) {
    this.probe = new PageProbe(docx, values, new Map(Array.from(fields, ([field, { name }]) => [field, name])));
  }

  static of(docx: DocxPackage): PageFields | undefined {
    const stories = docx.stories().filter(({ kind, source }) => kind !== "comments" && /PAGE|SECTION/i.test(source));
    if (!stories.some(({ source }) => /fldChar|fldSimple/.test(source))) return undefined;
    const values = new FieldValues(docx);
    const fields = stories.flatMap((story) =>
      values
        .fieldsOf(story)
        .filter((field) => needsPages(field, values))
        .map((field) => [field, story] as const),
    );
    return fields.length > 0 ? new PageFields(docx, values, new Map(fields)) : undefined;
  }

  /** A header is one text for all its pages, so each result that it needs takes another variant of the file. */
  variants(pageTexts: string[]): (() => PageVariant)[] {
    const { facts, pagesOf } = this.probe.read(pageTexts);
    const byPage = facts.map(() => new Map<WordField, Outcome>());
    const usual = new Map<WordField, Outcome>();
    for (const [field, story] of this.fields) {
      const settler = new FieldSettler(story, this.values);
      for (const page of pagesOf(field)) {
        this.values.page = facts[page];
        const outcome = { splices: settler.settle(field), result: this.resultOf(field) };
        byPage[page]?.set(field, outcome);
        if (!usual.has(field)) usual.set(field, outcome);
      }
      for (const { problem } of settler.problems) {
        const said = say("fieldAt", { instruction: field.instruction.trim(), part: describePart(story.name), problem });
        this.problems.set(inEnglish(said), said);
      }
    }

    const groups: { outcomes: Map<WordField, Outcome>; pages: number[] }[] = [];
    const isSame = (a: Outcome, b = a): boolean => JSON.stringify(a.splices) === JSON.stringify(b.splices);
    for (const [page, outcomes] of byPage.entries()) {
      const fitting = groups.find((group) =>
        [...outcomes].every(([field, each]) => isSame(each, group.outcomes.get(field))),
      );
      const group: (typeof groups)[number] = fitting ?? { outcomes: new Map(), pages: [] };
      if (!fitting) groups.push(group);
      for (const [field, outcome] of outcomes) group.outcomes.set(field, outcome);
      group.pages.push(page);
    }
    return groups.map(
      ({ outcomes, pages }) =>
        () =>
          this.write(new Map([...usual, ...outcomes]), pages),
    );
  }

  private write(outcomes: Map<WordField, Outcome>, pages: number[]): PageVariant {
    const splices = new Map<string, Splice[]>();
    for (const [field, outcome] of outcomes) {
      const name = this.fields.get(field)?.name ?? "";
      splices.set(name, [...(splices.get(name) ?? []), ...outcome.splices]);
    }
    return {
      docx: this.docx.saveSpliced(splices),
      pages,
      results: Array.from(outcomes.values(), ({ result }) => result),
    };
  }

  private resultOf(field: WordField): string {
    try {
      return this.values.result(field);
    } catch (error) {
      if (error instanceof Unevaluable) return "";
      throw error;
    }
  }
}

function needsPages(field: WordField, values: FieldValues): boolean {
  if (field.inInstruction || !(becomesText(field) || fieldType(field) === "IF")) return false;
  try {
    values.result(field);
    return false;
  } catch (error) {
    if (error instanceof NeedsPages || error instanceof Unevaluable) return error instanceof NeedsPages;
    throw error;
  }
}
