import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { hasRole } from "../../../../shared/contracts/access.ts";
import { configurationPaths, type VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { api, useSession } from "../../api/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { ErrorNotice } from "../../ui/index.ts";
import { useTypes } from "../configuration/queries.ts";
import { workflowsPath } from "../integrations/workflows/paths.ts";
import { placeQuery } from "../integrations/workflows/workflows.tsx";
import { texts } from "./texts.ts";

interface UsesProps {
  type: string;
  version: VersionView;
}

/** The items that a version's tags and fields name. */
export function Uses({ type, version: { id } }: UsesProps): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const labels = new Map(useTypes().data?.map(({ name, label }) => [name, label.one[language]]));
  const { data = [], error } = useQuery({
    queryKey: ["configuration", "uses", id],
    queryFn: () => api("GET /workbench/:type/:id/uses", { params: { type, id } }),
  });
  if (data.length === 0) return <ErrorNotice error={error} />;
  return (
    <section className="stack tight" aria-label={t.uses}>
      <h2>{t.uses}</h2>
      <ul className="rows">
        {data.map((used) => (
          <li key={`${used.type} ${used.identifier}`} className="version-row">
            <div>
              {used.id === null ? (
                used.identifier
              ) : (
                <Link href={configurationPaths.version(used.type, used.id)}>{used.identifier}</Link>
              )}{" "}
              <span className="detail">{labels.get(used.type)}</span>
            </div>
            {used.id === null && (
              <span className="badge" data-tone="warning">
                {t.notInForce}
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function WorkflowLink({ type, version }: UsesProps): ReactNode {
  const t = useTexts(texts);
  const { user, subTenant } = useSession();
  if (!["templates", "email_templates"].includes(type) || !hasRole(user.roles, "integrator")) return null;
  return (
    <Link
      className="button"
      href={`${workflowsPath}/edit?${placeQuery(version.identifier, version.subTenant ?? subTenant)}`}
    >
      {t.workflow}
    </Link>
  );
}
