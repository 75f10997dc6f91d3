import type { ReactNode } from "react";
import type { BatchDraftView } from "../../../../shared/contracts/app/batches.ts";
import { describeRows, type ListColumn, skipReasons } from "../../../../shared/contracts/lists.ts";
import { useMessageText, useTexts } from "../../language/index.ts";
import { Notice } from "../../ui/index.ts";
import { texts } from "./texts.ts";

interface ColumnsProps {
  draft: BatchDraftView;
  /** Is given the field for each header that changes. Without it, nothing can be changed. */
  onChoose?: (columns: Record<string, string>) => void;
}

export function Columns({ draft: { columns, fields, records }, onChoose }: ColumnsProps): ReactNode {
  const t = useTexts(texts);
  if (columns.length === 0) return null;
  const fieldOf = ({ field, isRead }: ListColumn): string => (isRead && field) || "";

  /** A field has one column, so the one that had it gives it up. */
  function choose({ header }: ListColumn, field: string): void {
    const others = columns.filter((other) => field && fieldOf(other) === field).map((other) => [other.header, ""]);
    onChoose?.({ ...Object.fromEntries(others), [header]: field });
  }

  return (
    <table className="batch-table">
      <thead>
        <tr>
          <th scope="col">{t.column}</th>
          <th scope="col">{t.field}</th>
        </tr>
      </thead>
      <tbody>
        {[...new Map(columns.map((column) => [column.header, column])).values()].map((column) => (
          <tr key={column.header}>
            <th scope="row">
              {column.header}
              {column.isRead && column.emptyCells > 0 && (
                <span className="detail">{t.emptyCells(column.emptyCells, records)}</span>
              )}
            </th>
            <td className="field" data-unread={!column.isRead}>
              {onChoose ? (
                <select
                  aria-label={t.fieldFor(column.header)}
                  value={fieldOf(column)}
                  onChange={({ target }) => choose(column, target.value)}
                >
                  {[...new Set(["", fieldOf(column), ...fields.map((field) => field.replaceAll("[]", "[0]"))])].map(
                    (field) => (
                      <option key={field} value={field}>
                        {field || t.unread}
                      </option>
                    ),
                  )}
                </select>
              ) : (
                fieldOf(column) || t.unread
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What a person should know about the list before it runs. */
export function ListFindings({ draft }: { draft: BatchDraftView }): ReactNode {
  const inWords = useMessageText();
  const t = useTexts(texts);
  const { records, missingFields, skippedRows, problems, problemCount } = draft;
  const skipped = skipReasons.flatMap((reason) => {
    const rows = skippedRows.filter((one) => one.reason === reason).map(({ row }) => row);
    return rows.length > 0 ? t.skipped[reason](describeRows(rows)) : [];
  });
  return (
    <>
      <p>{[t.records(records), ...skipped].join(" ")}</p>
      {missingFields.length > 0 && (
        <Notice tone="warning" title={t.missing(missingFields.length)}>
          <p>{missingFields.join(", ")}</p>
          <p className="detail">{t.missingText}</p>
        </Notice>
      )}
      {problemCount > 0 && (
        <Notice tone="warning" title={t.doubtful(problemCount)}>
          {problems.map(({ row, problem }) => (
            <p key={row} className="detail">
              {t.row(null, row)}: {inWords(problem)}
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}
