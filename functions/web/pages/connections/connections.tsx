import { Plug, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSession } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { Empty, Heading, Loaded } from "../../ui/index.ts";
import { ClientSetUp } from "./client-set-up.tsx";
import { ConnectionRow } from "./connection-row.tsx";
import { useConnections } from "./queries.ts";
import { texts } from "./texts.ts";
import { TokenDialog } from "./token-dialog.tsx";

export function Connections(): ReactNode {
  const t = useTexts(texts);
  const { delegatedBy } = useSession();
  const connections = useConnections();
  const [creating, setCreating] = useState(false);

  const create = (
    <button
      type="button"
      className="button"
      disabled={!connections.data || delegatedBy !== null}
      onClick={() => setCreating(true)}
    >
      <Plus />
      {t.create}
    </button>
  );
  return (
    <>
      <Heading title={t.title} lead={t.lead} actions={create} />
      <Loaded query={connections}>
        {({ items, offers }) => (
          <>
            {items.length === 0 ? (
              <Empty icon={Plug} title={t.none}>
                <p>{t.noneText}</p>
              </Empty>
            ) : (
              <ul className="rows" aria-label={t.title}>
                {items.map((connection) => (
                  <ConnectionRow key={connection.id} connection={connection} />
                ))}
              </ul>
            )}
            {creating && <TokenDialog offers={offers} onClose={() => setCreating(false)} />}
          </>
        )}
      </Loaded>
      <ClientSetUp />
    </>
  );
}
