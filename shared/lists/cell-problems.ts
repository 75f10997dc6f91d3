import { type Said, say, withRemedy } from "../contracts/said.ts";
import type { HeaderColumn } from "./header.ts";
import { quoted, type SheetRow } from "./sheet.ts";

const POSTCODE = /zip|post(?:al)?[ _-]?code|plz|postleitzahl/i;
const COUNTRY = /country|^land$|staat|\blkz\b/i;
const ERROR = /^#(?:N\/A|NV|REF!|BEZUG!|VALUE!|WERT!|DIV\/0!|NAME\?|NUM!|ZAHL!|NULL!|#{3,})$/;

type Check = (row: SheetRow) => Said | undefined;

/**
 * A spreadsheet takes 01067 for a number. Other countries have postcodes of four digits, so a row is suspect only
 * among those of its own country.
 */
function lostZeroCheck({ index }: HeaderColumn, columns: readonly HeaderColumn[], rows: readonly SheetRow[]): Check {
  const country = columns.find(({ header }) => COUNTRY.test(header))?.index ?? -1;
  const countryOf = ({ cells }: SheetRow): string => cells[country]?.text.toLowerCase() ?? "";
  const withFive = new Set(rows.filter(({ cells }) => /^\d{5}$/.test(cells[index]?.text ?? "")).map(countryOf));
  return (row) => {
    const text = row.cells[index]?.text ?? "";
    if (!/^\d{3,4}$/.test(text) || !withFive.has(countryOf(row))) return undefined;
    return withRemedy(say("lostZero", { what: quoted(text) }), say("droppedZero"));
  };
}

/** Gives what is wrong with a row's cells in the columns that the template reads. */
export function cellChecker(columns: readonly HeaderColumn[], rows: readonly SheetRow[]): (row: SheetRow) => Said[] {
  const checks = columns.flatMap((column) => {
    const { header, index, target } = column;
    if (!target?.field) return [];
    const isPostcode = POSTCODE.test(header) || POSTCODE.test(target.field.path);
    const lostZero = isPostcode ? lostZeroCheck(column, columns, rows) : undefined;
    return (row: SheetRow): Said[] => {
      const { text = "", problem = ERROR.test(text) ? say("cellError", { error: text }) : lostZero?.(row) } =
        row.cells[index] ?? {};
      return problem ? [say("cellProblem", { header: quoted(header), problem })] : [];
    };
  });
  return (row) => checks.flatMap((check) => check(row));
}
