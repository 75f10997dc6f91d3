import type { CheckSummary, OutlierKind, TrialCounts } from "../../../contracts/app/change-sets.ts";

const kindWords: Record<OutlierKind, string> = {
  amount: "an amount changed",
  code: "a code holds something else",
  failed: "newly failed",
  held: "newly held",
  pages: "another page count",
  brand: "another brand",
  text: "text changed outside the edited passages",
  picture: "another picture or chart",
  released: "no longer held or blocked",
  unchecked: "could not be rendered before or after",
};

function tell(what: string, { total, asIntended, unchanged, outliers, skipped }: TrialCounts): string {
  const erased = skipped > 0 ? `, ${skipped} erased meanwhile` : "";
  return `Of ${total} ${what}, ${asIntended} changed only as intended, ${unchanged} did not change, and ${outliers} stand out${erased}.`;
}

/** A few sentences for an assistant, with the gravest finding first. */
export function verdictOn({ cases, replay, outliers, leftovers }: CheckSummary): string {
  const kinds = new Map<OutlierKind, number>();
  for (const { kind, count } of outliers) kinds.set(kind, (kinds.get(kind) ?? 0) + count);
  const found = [...kinds].map(([kind, count]) => `${kindWords[kind]} (${count})`);
  const sentences = [
    found.length > 0 && `Look at the outliers before you propose: ${found.join("; ")}.`,
    cases.total > 0 ? tell("cases", cases) : "No template or mail is known to use these changes.",
    replay && (replay.total > 0 ? tell("real requests", replay) : "No real request matches the replay's filters."),
    leftovers.length > 0 &&
      `A replaced text still stands in ${leftovers.slice(0, 10).join(", ")}${leftovers.length > 10 ? " and more" : ""}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
