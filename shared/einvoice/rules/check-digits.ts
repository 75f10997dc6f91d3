import { type Said, say } from "../../contracts/said.ts";

interface CheckedScheme {
  rule: string;
  name: Said;
  accepts: (id: string) => boolean;
}

/** The sum of the digits, each weighed by its place from the right, counted from 0. */
function weighed(id: string, weigh: (digit: number, place: number) => number): number {
  return [...id].reverse().reduce((total, digit, place) => total + weigh(Number(digit), place), 0);
}

const isGln = (id: string): boolean =>
  /^\d+$/.test(id) && weighed(id, (digit, place) => digit * (place % 2 ? 3 : 1)) % 10 === 0;

const isNorwegian = (id: string): boolean =>
  /^(?!0+$)\d{9}$/.test(id) &&
  weighed(id, (digit, place) => digit * (place === 0 ? 1 : ((place - 1) % 6) + 2)) % 11 === 0;

const isBelgian = (id: string): boolean =>
  /^\d{10}$/.test(id) && 97 - (Number(id.slice(0, 8)) % 97) === Number(id.slice(8));

const isSwedish = (id: string): boolean =>
  /^\d{10}$/.test(id) &&
  weighed(id, (digit, place) => (place % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit)) % 10 === 0;

const isAustralian = (id: string): boolean =>
  /^\d{11}$/.test(id) &&
  weighed(id, (digit, place) => (place === 10 ? (digit - 1) * 10 : digit * (19 - 2 * place))) % 89 === 0;

/** The ids whose form Peppol checks, by their scheme. */
export const checkedSchemes = new Map<string, CheckedScheme>([
  ["0088", { rule: "PEPPOL-COMMON-R040", name: say("gln"), accepts: isGln }],
  ["0192", { rule: "PEPPOL-COMMON-R041", name: say("norwegianNumber"), accepts: isNorwegian }],
  ["0184", { rule: "PEPPOL-COMMON-R042", name: say("danishNumber"), accepts: (id) => /^(?:DK)?\d{8}$/.test(id) }],
  ["0208", { rule: "PEPPOL-COMMON-R043", name: say("belgianNumber"), accepts: isBelgian }],
  ["0007", { rule: "PEPPOL-COMMON-R049", name: say("swedishNumber"), accepts: isSwedish }],
  ["0151", { rule: "PEPPOL-COMMON-R050", name: say("australianNumber"), accepts: isAustralian }],
]);
