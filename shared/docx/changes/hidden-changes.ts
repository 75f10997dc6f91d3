import type { DocumentChanges } from "../../contracts/documents.ts";
import { atPlace, type Finding } from "../../contracts/findings.ts";
import { describePart } from "../../contracts/part-names.ts";
import { type Said, say, sentences, worded } from "../../contracts/said.ts";

/** The changes that nobody will see where a letterhead replaces the template's headers, footers and margins. */
export function findChangesUnderLetterhead({ headersAndFooters, layout }: DocumentChanges): Finding[] {
  const margins = layout.filter(
    ({ kind, before, after }) =>
      kind === "section" && before && Object.keys(after ?? {}).some((name) => name.startsWith("margin")),
  );
  const finding = (what: Said, place: Said): Finding => ({
    severity: "warning",
    code: "HIDDEN_BY_LETTERHEAD",
    ...worded(sentences(say("underLetterhead", { what }), say("changeLetterhead"))),
    ...atPlace(place),
  });
  return [
    ...headersAndFooters.map((part) => finding(say("thisHeader"), describePart(part))),
    ...margins.map(({ part, nodeId }) =>
      finding(say("theseMargins"), say("sectionOf", { part: describePart(part), name: nodeId })),
    ),
  ];
}
