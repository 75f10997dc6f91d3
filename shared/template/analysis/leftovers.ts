import { atPlace, type Finding } from "../../contracts/findings.ts";
import { describePart } from "../../contracts/part-names.ts";
import { say, sentences, worded } from "../../contracts/said.ts";
import {
  type DocxPackage,
  descendants,
  fieldType,
  readWordFields,
  whyUnsupported,
  type XmlElement,
} from "../../docx/index.ts";
import { describePlace } from "../language/tag.ts";
import { identityOf } from "../word/identities.ts";
import { readPartText } from "../word/read-tags.ts";

const LEFTOVERS = [
  {
    code: "TRACKED_CHANGES",
    matches: (element: XmlElement): boolean => identityOf(element)?.kind === "revision",
    message: sentences(say("trackedChanges"), say("acceptChanges")),
  },
  {
    code: "COMMENTS",
    matches: ({ name }: XmlElement): boolean => name === "w:commentReference",
    message: sentences(say("comments"), say("deleteComments")),
  },
];

/** Traces of editing, each kind once for each part, at its first place. */
export function findLeftovers(docx: DocxPackage): Finding[] {
  return docx.stories().flatMap((story) => {
    const elements = descendants(story.root);
    return LEFTOVERS.flatMap(({ code, matches, message }): Finding | [] => {
      const first = elements.find(matches);
      return first
        ? {
            severity: "warning",
            code,
            ...worded(message),
            ...atPlace(describePlace(readPartText(story).placeOf(first))),
          }
        : [];
    });
  });
}

/** A fill names these too, so they are looked for only when there is no data to fill. */
export function findUnsupportedFields(docx: DocxPackage): Finding[] {
  return docx.stories().flatMap((story) => {
    const findings = readWordFields(story).flatMap((field): Finding | [] => {
      const why = whyUnsupported(field);
      if (!why) return [];
      const said = say("wordField", { field: fieldType(field), why });
      return {
        severity: "warning",
        code: "FIELD_NOT_EVALUATED",
        ...worded(said),
        ...atPlace(describePart(story.name)),
      };
    });
    return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  });
}
