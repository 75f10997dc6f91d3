import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Heading, Loaded } from "../../../ui/index.ts";
import { useUsers } from "./queries.ts";
import { texts } from "./texts.ts";
import { NewUserDialog } from "./user-dialogs.tsx";
import { UserRow } from "./user-row.tsx";

export function Users(): ReactNode {
  const t = useTexts(texts);
  const { delegatedBy, subTenant } = useSession();
  const users = useUsers();
  const [creating, setCreating] = useState(false);

  const create = users.data && !delegatedBy && (
    <button type="button" className="button primary" onClick={() => setCreating(true)}>
      <Plus />
      {t.add}
    </button>
  );
  const lead = delegatedBy ? t.leadDelegated : subTenant === null ? t.lead : t.leadConfined(subTenant);
  return (
    <>
      <Heading title={t.title} lead={lead} actions={create} />
      <Loaded query={users}>
        {({ items, subTenants }) => (
          <>
            <ul className="rows" aria-label={t.title}>
              {items.map((user) => (
                <UserRow key={user.id} user={user} subTenants={subTenants} />
              ))}
            </ul>
            {creating && <NewUserDialog subTenants={subTenants} onClose={() => setCreating(false)} />}
          </>
        )}
      </Loaded>
    </>
  );
}
