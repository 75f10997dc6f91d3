import { type Said, say, WordedError } from "../../../contracts/said.ts";

const QUOTED_LENGTH = 300;

/** JSONata's codes for the errors that people meet most. */
const problems = [
  [/^S010[157]/, "jsonataQuoteOpen"],
  [/^S0106/, "jsonataCommentOpen"],
  [/^S02(?:01|04|05|11)/, "jsonataUnexpected"],
  [/^S0202/, "jsonataExpects"],
  [/^S0203/, "jsonataLacks"],
  [/^S0207/, "jsonataEndsEarly"],
  [/^S02(?:08|12|14)/, "jsonataNeedsVariable"],
  [/^S0213/, "jsonataLiteralStep"],
  [/^S030/, "jsonataBadPattern"],
  [/^T041/, "jsonataBadArgument"],
  [/^T1003/, "jsonataBadKey"],
  [/^D1009/, "jsonataKeyTwice"],
  [/^T100[57]/, "jsonataNeedsDollar"],
  [/^T100[68]|^T2006/, "jsonataNoFunction"],
  [/^T200[12]/, "jsonataNeedsNumber"],
  [/^T200[34]/, "jsonataNeedsRange"],
  [/^T2009|^T2010/, "jsonataIncomparable"],
  [/^T200[78]|^D3070/, "jsonataUnsortable"],
  [/^D3030|^D1002/, "jsonataNoNumber"],
  [/^D3110/, "jsonataNoTime"],
  [/^D313[89]/, "jsonataNotSingle"],
  [/^D30[89]|^D313[0-6]/, "jsonataBadPicture"],
] as const;
/** `$error` and `$assert` throw the tenant's own words. */
const ownWords = /^D3137|^D3141/;

/** JSONata's own words in English, with what its code means for the other languages. */
export function describeProblem(thrown: unknown): Said {
  if (thrown instanceof WordedError) return thrown.said;
  const { code, message, token, value, index } = Object(thrown);
  const detail = String(message).slice(0, QUOTED_LENGTH).replace(/\.$/, "");
  if (typeof code !== "string" || ownWords.test(code)) return detail;
  const [, known] = problems.find(([codes]) => codes.test(code)) ?? [];
  if (!known) return say("jsonataOther", { detail, code });
  return say(known, {
    detail,
    token: quote(token),
    name: `$${quote(token)}`,
    value: quote(value),
    index: quote(index),
  });
}

/** Only what JSONata's own message quotes too. An object could hold much more of the data. */
function quote(value: unknown): string {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value).slice(0, QUOTED_LENGTH) : "…";
}
