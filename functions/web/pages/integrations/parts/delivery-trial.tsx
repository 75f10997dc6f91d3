import { Send } from "lucide-react";
import type { ReactNode } from "react";
import type { DeliveryTest } from "../../../../../shared/contracts/app/integrations.ts";
import { useTexts } from "../../../language/index.ts";
import { ErrorNotice, Notice, ServerWords } from "../../../ui/index.ts";
import { useWrite } from "./queries.ts";
import { texts } from "./texts.ts";

/** A button that sends something for real, and what came of it. `children` are further buttons. */
export function DeliveryTrial({
  label,
  run,
  children,
}: {
  label: string;
  run: () => Promise<DeliveryTest>;
  children?: ReactNode;
}): ReactNode {
  const t = useTexts(texts);
  const { data: outcome, error, isPending, mutate } = useWrite(run);
  return (
    <>
      <div className="actions">
        <button type="button" className="button small" disabled={isPending} onClick={() => mutate()}>
          <Send />
          {isPending ? t.testing : label}
        </button>
        {children}
      </div>
      <ErrorNotice error={error} />
      {outcome && (
        <Notice tone={outcome.state === "delivered" ? "success" : "warning"} title={t.outcomes[outcome.state]}>
          <ServerWords className="detail" message={outcome} />
        </Notice>
      )}
    </>
  );
}
