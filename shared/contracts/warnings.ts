import type { Warning } from "./documents.ts";
import { type Said, saidIn, say, sentences, worded } from "./said.ts";

/** A fault means that the page may not say what template and data mean. Production holds whatever has one. */
export const warningSeverities = {
  /** A printed field that the data lacks. It is the one fault that `optionalFields` can excuse. */
  MISSING_VALUE: "fault",
  /** An absent, null or blank value in a calculation or in `< <= > >=`. */
  MISSING_OPERAND: "fault",
  NOT_A_NUMBER: "fault",
  NOT_A_DATE: "fault",
  NOT_A_LIST: "fault",
  NOT_A_BOOLEAN: "fault",
  NOT_A_LINK: "fault",
  NOT_COMPARABLE: "fault",
  DIVISION_BY_ZERO: "fault",
  BAD_PATTERN: "fault",
  UNKNOWN_LOCALE: "fault",
  MISSING_COMPONENT: "fault",
  MISSING_PICTURE: "fault",
  MISSING_STANDARD_VALUE: "fault",
  PICTURE_NOT_SHOWN: "fault",
  NOT_PRINTABLE: "fault",
  NOT_INSERTED: "fault",
  /** A tag stands where it cannot be filled, and is printed as it is typed. */
  TAG_NOT_FILLED: "fault",
  /** One of Word's own fields cannot be worked out, so it may show what was stored in the template. */
  FIELD_NOT_EVALUATED: "fault",
  CHARACTERS_DROPPED: "fault",
  TEXT_CUT_OFF: "fault",
  FONT_MISSING: "fault",
  TOO_MANY_PAGES: "fault",
  FONT_SUBSTITUTED: "note",
  PDF_NOT_KEPT: "note",
  PDF_ADDED_AS_PICTURE: "note",
  /** Stationery, appended PDFs, a watermark and the rows that carry a sum are left out of every format but PDF. */
  NOT_FINISHED: "note",
  /** Ends a list that was cut. Such a list keeps its faults before its notes. */
  MORE_WARNINGS: "note",
} as const satisfies Record<string, Warning["severity"]>;

export type WarningCode = keyof typeof warningSeverities;
export type WarningSubject = Pick<Warning, "tag" | "field" | "value">;

export function newWarning(code: WarningCode, said: Said, subject: WarningSubject = {}): Warning {
  return { code, severity: warningSeverities[code], ...worded(said), ...subject };
}

export function isFault({ severity }: Pick<Warning, "severity">): boolean {
  return severity === "fault";
}

/** Whether the warning is about a printed field that the data lacks. */
export function isAbsence({ code }: Pick<Warning, "code">): boolean {
  return code === "MISSING_VALUE";
}

/** The order in which to cut a list, so that a limit never hides a fault behind notes. */
export function faultsFirst(warnings: readonly Warning[]): Warning[] {
  return warnings.toSorted((a, b) => Number(isFault(b)) - Number(isFault(a)));
}

/** At most `limit` warnings, of which the last says so if there were more. */
export function limitWarnings(warnings: readonly Warning[], limit: number): Warning[] {
  if (warnings.length <= limit) return [...warnings];
  const more = newWarning("MORE_WARNINGS", say("moreWarnings"));
  return [...faultsFirst(warnings).slice(0, Math.max(limit - 1, 1)), more];
}

/** The messages of the first faults, which name tag, field and value. Empty if there is no fault. */
export function describeFaults(warnings: readonly Warning[], most = 3): Said {
  const messages = [...new Map(warnings.filter(isFault).map((fault) => [fault.message, saidIn(fault)])).values()];
  const more = messages.length - most;
  const rest = more > 0 ? [more === 1 ? say("oneMoreFault") : say("moreFaults", { number: more })] : [];
  return sentences(...messages.slice(0, most), ...rest);
}

/** The paths that would no longer be faults if the template's `optionalFields` listed them. */
export function absentFields(warnings: readonly Warning[]): string[] {
  return [...new Set(warnings.filter(isAbsence).flatMap(({ field }) => field ?? []))];
}
