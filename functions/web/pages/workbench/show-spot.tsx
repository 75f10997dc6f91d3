import { type ReactNode, useState } from "react";
import type { Finding } from "../../../../shared/contracts/findings.ts";
import { useTexts } from "../../language/index.ts";
import { ErrorNotice } from "../../ui/index.ts";
import { texts } from "./texts.ts";
import { type Spot, useSpot } from "./use-spot.ts";

interface Marking {
  /** What to mark on the pages. */
  marked: Spot["pages"];
  /** The button that marks a finding. */
  actionFor: (finding: Finding) => ReactNode;
}

/** Lets one of the findings at a time be marked. `renderId` is undefined while there are no pages. */
export function useMarking(renderId: string | undefined, findings: readonly Finding[]): Marking {
  const [chosenMessage, chooseMessage] = useState<string>();
  const chosen = findings.find(({ message }) => message === chosenMessage);
  const spot = useSpot(renderId ?? "", chosen?.passage);
  return {
    marked: spot.pages,
    actionFor: (finding) =>
      renderId && (
        <ShowSpot
          spot={finding === chosen ? spot : undefined}
          onToggle={() => chooseMessage(finding === chosen ? undefined : finding.message)}
        />
      ),
  };
}

/** Marks a finding's paragraph on the pages. `spot` is given while it is the marked one. */
function ShowSpot({ spot, onToggle }: { spot: Spot | undefined; onToggle: () => void }): ReactNode {
  const t = useTexts(texts);
  const numbers = spot?.pages?.map(({ page }) => page);
  return (
    <>
      <div className="actions">
        <button type="button" className="button small" aria-pressed={spot !== undefined} onClick={onToggle}>
          {t.showSpot}
        </button>
        <span role="status" className="detail">
          {spot && !numbers && !spot.error && <span className="spinner" />}
          {numbers && (numbers.length > 0 ? t.markedOn(numbers.join(", ")) : t.notOnPages)}
        </span>
      </div>
      <ErrorNotice error={spot?.error} />
    </>
  );
}
