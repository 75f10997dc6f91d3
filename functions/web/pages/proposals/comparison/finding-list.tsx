import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Warning } from "../../../../../shared/contracts/documents.ts";
import type { Finding } from "../../../../../shared/contracts/findings.ts";
import { useFindingTitle, usePlaceText, useTexts } from "../../../language/index.ts";
import { ErrorNotice, ServerWords } from "../../../ui/index.ts";
import { changeTexts } from "./change-texts.ts";
import { LongList } from "./long-list.tsx";
import { texts } from "./texts.ts";
import type { Checks } from "./use-checks.ts";

const tones = { error: "danger", warning: "warning", info: "neutral" } as const;

type Show = (caseId: string, page: number) => void;

interface FindingListProps {
  query: Checks["findings"];
  onShow: Show;
  /** The original's warnings. A finding that tells one of them is nothing that the draft brings in. */
  earlier?: readonly Warning[];
}

export function FindingList({ query, onShow, earlier = [] }: FindingListProps): ReactNode {
  const t = useTexts(changeTexts);
  const findings = query.data?.findings ?? [];
  const [gravest] = findings;
  return (
    <section className="stack tight" aria-label={t.findings}>
      <h2>
        {t.findings}{" "}
        {gravest && (
          <span className="badge" data-tone={tones[gravest.severity]}>
            {findings.length}
          </span>
        )}
      </h2>
      {query.isPending && (
        <p className="verdict">
          <span className="spinner" /> {t.checking}
        </p>
      )}
      <ErrorNotice error={query.error} title={t.findingsFailed} onRetry={() => query.refetch()} />
      {query.isSuccess && !gravest && (
        <p className="verdict">
          <CircleCheck /> {t.noFindings}
        </p>
      )}
      <LongList items={findings}>
        {(finding) => (
          <FindingItem
            finding={finding}
            onShow={onShow}
            isOld={earlier.some(({ message }) => finding.message.startsWith(message))}
          />
        )}
      </LongList>
    </section>
  );
}

function FindingItem({ finding, onShow, isOld }: { finding: Finding; onShow: Show; isOld: boolean }): ReactNode {
  const { severity, code, caseId, page } = finding;
  const t = useTexts(changeTexts);
  const { occurrences } = useTexts(texts);
  const placeText = usePlaceText();
  const title = useFindingTitle()(code);
  return (
    <div className="warning finding" data-tone={tones[severity]}>
      <strong>{title ? `${t.severities[severity]}: ${title}` : t.severities[severity]}</strong>
      {isOld && <p>{occurrences.both}</p>}
      <ServerWords message={finding} />
      <p className="detail">{placeText(finding)}</p>
      {caseId !== undefined && page !== undefined && (
        <button type="button" className="button small" onClick={() => onShow(caseId, page)}>
          {t.showPage}
        </button>
      )}
    </div>
  );
}
