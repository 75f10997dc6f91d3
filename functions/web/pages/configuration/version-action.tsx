import { type ReactNode, useState } from "react";
import type { ScheduledChoice, TypeView, VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { useWallClock } from "../../language/wall-clock.ts";
import { Dialog, ErrorNotice, Form, useKept } from "../../ui/index.ts";
import { ActiveFromField } from "./active-from-field.tsx";
import { useChange } from "./queries.ts";
import { ScheduledVersions } from "./scheduled-versions.tsx";
import { texts } from "./texts.ts";

interface VersionActionProps {
  type: TypeView;
  version: VersionView;
  action: "restore" | "cancel";
}

/** A button that asks before it acts. */
export function VersionAction({ type, version, action }: VersionActionProps): ReactNode {
  const t = useTexts(texts);
  const wallClock = useWallClock();
  const [isAsking, setAsking] = useState(false);
  const params = { type: type.name, id: version.id };
  const [{ from }, setTyped, kept] = useKept([action, version.id], { from: "" });
  const [scheduled, setScheduled] = useState<ScheduledChoice>();
  const change = useChange<void>(type, async () => {
    const activeFrom = from ? wallClock.toInstant(from) : undefined;
    const changed = await api("POST /configuration/:type/:id/:action", {
      params: { ...params, action },
      body: { activeFrom, scheduled, basedOn: version.basedOn },
    });
    kept.discard();
    return changed;
  });
  const title = `${t.actions[action]}: ${t.version(version.version)}`;
  return (
    <>
      <button type="button" className="button small" aria-label={title} onClick={() => setAsking(true)}>
        {t.actions[action]}
      </button>
      {isAsking && (
        <Dialog title={title} onClose={() => setAsking(false)}>
          <Form kept={kept} onSubmit={() => change.mutate(undefined, { onSuccess: () => setAsking(false) })}>
            <p>{t.consequences[action]}</p>
            {action === "restore" && (
              <>
                <ActiveFromField value={from} onChange={(typed) => setTyped({ from: typed })} />
                <ScheduledVersions
                  type={type}
                  versions={version.scheduled}
                  choice={scheduled}
                  onChange={setScheduled}
                />
              </>
            )}
            <ErrorNotice error={change.error} />
            <div className="actions end">
              <button type="button" className="button" onClick={() => setAsking(false)}>
                {t.back}
              </button>
              <button type="submit" className="button primary" disabled={change.isPending}>
                {t.actions[action]}
              </button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
