import { say, withRemedy } from "../../contracts/said.ts";
import { fieldType } from "../model/fields.ts";
import { WordModel } from "../model/word-model.ts";
import type { DocxPackage } from "../package.ts";
import { declarePrefixes, type Splice } from "../splice.ts";
import { ContentsWriter } from "./contents.ts";
import { Unevaluable } from "./field-code.ts";
import { FieldValues } from "./field-values.ts";
import { bookmarkNamedBy } from "./page-probe.ts";
import { type FieldProblem, FieldSettler } from "./settle-fields.ts";
import { readBookmarks } from "./shown-text.ts";

export interface FieldUpdate {
  docx: DocxPackage;
  problems: FieldProblem[];
}

/**
 * Brings the fields of a filled file up to date, as far as they do not depend on the pages. `template` tells which
 * bookmarks the fill has left out. Tables of contents are written anew only if the body was `filled`.
 */
export function updateFields(docx: DocxPackage, template: DocxPackage, isBodyFilled: boolean): FieldUpdate {
  const values = new FieldValues(docx);
  const problems: FieldProblem[] = [];
  const changes = new Map<string, Splice[]>();
  for (const story of docx.stories()) {
    const settler = new FieldSettler(story, values);
    changes.set(story.name, settler.settleAll());
    for (const problem of settler.problems) problems.push(problem);
  }
  const settled = docx.withSpliced(changes);
  const updated = isBodyFilled ? rewriteContents(settled, problems) : settled;
  const stale = isBodyFilled ? findIndexes(docx, values) : [];
  return { docx: updated, problems: [...problems, ...stale, ...findLostReferences(updated, template)] };
}

function findIndexes(docx: DocxPackage, values: FieldValues): FieldProblem[] {
  const part = docx.xml(docx.mainPart);
  const problem = withRemedy(say("staleEntries"), say("removeOrLock"));
  return values
    .fieldsOf(part)
    .filter((field) => !field.locked && /^(INDEX|TOA)$/.test(fieldType(field)))
    .map((field) => ({ field, part, problem }));
}

function rewriteContents(docx: DocxPackage, problems: FieldProblem[]): DocxPackage {
  const body = docx.xml(docx.mainPart);
  if (!/TOC/i.test(body.source)) return docx;
  const values = new FieldValues(docx);
  const tables = values.fieldsOf(body).filter((field) => fieldType(field) === "TOC" && !field.locked);
  if (tables.length === 0) return docx;
  const writer = new ContentsWriter(body, WordModel.of(docx), values);
  const splices = tables.flatMap((field): Splice | [] => {
    try {
      return writer.rewrite(field);
    } catch (error) {
      if (!(error instanceof Unevaluable)) throw error;
      problems.push({ field, part: body, problem: error.said });
      return [];
    }
  });
  return docx.withSpliced(new Map([[body.name, [declarePrefixes(body, ["w"]), ...splices, ...writer.bookmarks]]]));
}

function findLostReferences(docx: DocxPackage, template: DocxPackage): FieldProblem[] {
  const stories = docx.stories().filter(({ source }) => /REF\b/.test(source));
  if (stories.length === 0) return [];
  const [values, before] = [new FieldValues(docx), readBookmarks(template)];
  return stories.flatMap((part) =>
    values.fieldsOf(part).flatMap((field) => {
      if (field.locked || !/^(PAGE|NOTE)?REF$/.test(fieldType(field))) return [];
      const name = bookmarkNamedBy(field);
      if (values.bookmark(name) || !before.has(name)) return [];
      return { field, part, problem: withRemedy(say("lostTarget"), say("sameBlock")) };
    }),
  );
}
