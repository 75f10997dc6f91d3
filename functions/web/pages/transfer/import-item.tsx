import { Fragment, type ReactNode } from "react";
import { type ImportItemView, stateAfterImport } from "../../../../shared/contracts/app/transfer.ts";
import { useFormats, useLanguage, useMessageText, useTexts } from "../../language/index.ts";
import { ItemName } from "./item-name.tsx";
import { texts } from "./texts.ts";

export const placeInImport = ({ category, index }: ImportItemView): string => `${category} ${index}`;

interface ImportItemProps {
  item: ImportItemView;
  /** The items that the user has not chosen to skip. */
  taken: readonly ImportItemView[];
  children: ReactNode;
}

/** An item of a ZIP, which opens to show what it holds. `children` say what becomes of it. */
export function ImportItem({ item, taken, children }: ImportItemProps): ReactNode {
  const inWords = useMessageText();
  const t = useTexts(texts);
  const language = useLanguage();
  const formats = useFormats();
  const from = item.becomes.activeFrom ? formats.dateTime(item.becomes.activeFrom) : "";
  return (
    <li className="import-item">
      <details>
        <summary>
          <ItemName item={item} kind={item.label[language]} />
          {taken.includes(item) && (
            <span className="detail import-note">{t.becomes[stateAfterImport(item, taken)](from)}</span>
          )}
          {item.scheduled.map(({ id, version, activeFrom }) => (
            <span key={id} className="import-note" data-tone="warning">
              {t.scheduledHere(version, formats.dateTime(activeFrom))}
            </span>
          ))}
          {item.existing && <span className="detail import-note">{t.existing(item.existing.version)}</span>}
          {item.notices.map((notice) => (
            <span key={notice.en} className="import-note" data-tone="warning">
              {notice[language]}
            </span>
          ))}
          {item.problem && (
            <span className="import-note" data-tone="warning">
              {inWords({ message: item.problem, said: item.saidProblem })}
            </span>
          )}
        </summary>
        <dl className="facts">
          {Object.entries(item.content).map(([name, text]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <pre>{text}</pre>
              </dd>
            </Fragment>
          ))}
          {item.files.map(({ fileName, size, sha256 }) => (
            <Fragment key={sha256}>
              <dt>{t.file}</dt>
              <dd>
                {fileName}, {formats.bytes(size)}
                <p className="detail">SHA-256 {sha256}</p>
              </dd>
            </Fragment>
          ))}
        </dl>
      </details>
      {children}
    </li>
  );
}
