import { FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { configurationPaths } from "../../../../shared/contracts/app/configuration.ts";
import { apiUrl } from "../../api/index.ts";

/** The link beside it has the template's name, so this one is only for the pointer. */
export function FirstPage({ templateId: id }: { templateId: number }): ReactNode {
  const [hasFailed, setFailed] = useState(false);
  const source = apiUrl("GET /workbench/templates/:id/first-page", { params: { id } });
  return (
    <Link className="first-page" href={configurationPaths.version("templates", id)} aria-hidden tabIndex={-1}>
      {hasFailed ? <FileText /> : <img src={source} alt="" loading="lazy" onError={() => setFailed(true)} />}
    </Link>
  );
}
