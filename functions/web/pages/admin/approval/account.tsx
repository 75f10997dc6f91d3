import type { ReactNode } from "react";
import type { ApproverView } from "../../../../../shared/contracts/app/approval-rule.ts";
import { useTexts } from "../../../language/index.ts";
import { texts as accountTexts } from "../../account/texts.ts";
import { texts as userTexts } from "../users/texts.ts";

export function AccountRow({ account, children }: { account: ApproverView; children?: ReactNode }): ReactNode {
  const { roles: roleNames } = useTexts(accountTexts);
  const { onlyIn } = useTexts(userTexts);
  const { name, email, roles, subTenant } = account;
  const facts = [name && email, roles.map((role) => roleNames[role]).join(", "), subTenant && onlyIn(subTenant)];
  return (
    <li className="user">
      <div>
        <strong>{name || email}</strong>
        <p className="detail">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {children}
    </li>
  );
}
