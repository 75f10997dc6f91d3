import { Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { WorkflowList } from "../../../../../shared/contracts/app/integrations.ts";
import { api, useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Empty, Heading, Loaded } from "../../../ui/index.ts";
import { SubTenantField } from "../parts/fields.tsx";
import { useRead } from "../parts/queries.ts";
import { RowHead } from "../parts/row-head.tsx";
import { workflowsPath } from "./paths.ts";
import { texts } from "./texts.ts";

export function placeQuery(templateIdentifier: string, subTenant: string | null): string {
  return String(new URLSearchParams({ templateIdentifier, ...(subTenant !== null && { subTenant }) }));
}

export function Workflows(): ReactNode {
  const t = useTexts(texts);
  const [subTenant, setSubTenant] = useState(useSession().subTenant);
  const query = { subTenant: subTenant ?? undefined };
  const list = useRead(["workflows", query], () => api("GET /integrations/workflows", { query }));

  function row({ templateIdentifier, inherited, ...steps }: WorkflowList["items"][number]): ReactNode {
    const details = (["before", "after"] as const)
      .filter((phase) => steps[phase].length > 0)
      .map((phase) => `${t.phases[phase]}: ${steps[phase].join(", ")}`);
    return (
      <li key={templateIdentifier} className="integration">
        <RowHead
          title={templateIdentifier}
          place={{ subTenant: inherited ? null : subTenant, subTenantDefault: inherited }}
          details={details.length > 0 ? details : [t.noSteps]}
        >
          <Link
            className="button small"
            aria-label={`${t.editSteps}: ${templateIdentifier}`}
            href={`${workflowsPath}/edit?${placeQuery(templateIdentifier, subTenant)}`}
          >
            {t.editSteps}
          </Link>
        </RowHead>
      </li>
    );
  }
  return (
    <>
      <Heading title={t.title} lead={t.lead} actions={<SubTenantField value={subTenant} onChange={setSubTenant} />} />
      <Loaded query={list}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={Workflow} title={t.none}>
              <p>{t.noneText}</p>
            </Empty>
          ) : (
            <ul className="rows" aria-label={t.title}>
              {items.map(row)}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
