import { type Said, say } from "./said.ts";

/** The digits as JSON would write them, or why there are none. */
export type WrittenNumber = { digits: string; problem?: never } | { digits?: never; problem: "ambiguous" | "invalid" };

const SIGN = /^[-+−–]/;
const UNGROUPED = /^(\d*)(?:([.,])(\d+))?$/;
/** Groups have three digits. In India all but the last have two. */
const GROUPED = /^([1-9]\d{0,2}([.,'’ \u00a0\u2009\u202f])(?:\d{3}\2)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})(?:([.,])(\d+))?$/;

/**
 * Reads a number as people write it, for templates, conditions, mappings and forms alike. One mark before three digits
 * could begin decimals or thousands, so it is read only if it is the `usualMark` for decimals.
 */
export function readWrittenNumber(written: string, usualMark: "." | "," = "."): WrittenNumber {
  const text = written.trim();
  const unsigned = text.replace(SIGN, "");
  const sign = unsigned === text || text.startsWith("+") ? "" : "-";
  const number = (whole: string, decimals: string | undefined): WrittenNumber => ({
    digits: `${sign}${whole.replace(/^0+/, "") || "0"}${decimals ? `.${decimals}` : ""}`,
  });

  const [, whole = "", mark, decimals] = UNGROUPED.exec(unsigned) ?? [];
  if (whole || decimals) {
    const couldBeThousands = mark !== usualMark && decimals?.length === 3 && /^[1-9]\d{0,2}$/.test(whole);
    return couldBeThousands ? { problem: "ambiguous" } : number(whole, decimals);
  }
  const [, groups, groupMark = ",", decimalMark, fraction] = GROUPED.exec(unsigned) ?? [];
  return groups && groupMark !== decimalMark ? number(groups.replace(/\D/g, ""), fraction) : { problem: "invalid" };
}

/** Why a value is no number. It continues "…, which". */
export function whyNoNumber(value: unknown): Said {
  if (typeof value !== "string" || readWrittenNumber(value).problem !== "ambiguous") return say("noNumber");
  const text = value.trim();
  return say("ambiguousNumber", { one: text.replace(",", ""), other: text.replace(",", ".") });
}
