import { FolderOpen, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { hasRole } from "../../../../shared/contracts/access.ts";
import { configurationPaths, type TypeView } from "../../../../shared/contracts/app/configuration.ts";
import { useSession } from "../../api/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { Check, Empty, Field, Heading } from "../../ui/index.ts";
import { FirstPage } from "../workbench/first-page.tsx";
import { TypeFrame } from "./frame.tsx";
import { useVersions } from "./queries.ts";
import { removalTexts } from "./removal-texts.ts";
import { texts } from "./texts.ts";
import { usePlace } from "./use-place.ts";
import { StateBadge, VersionRows } from "./version-rows.tsx";

export function ItemList(): ReactNode {
  return <TypeFrame>{(type) => <Items type={type} />}</TypeFrame>;
}

function Items({ type }: { type: TypeView }): ReactNode {
  const placeOf = usePlace();
  const t = useTexts(texts);
  const language = useLanguage();
  const { user, subTenant } = useSession();
  const [search, setSearch] = useState("");
  const [retired, setRetired] = useState(false);
  const { showRetired } = useTexts(removalTexts);
  const hasRetired = Boolean(useVersions(type.name, "", true).data?.pages[0]?.items.length);
  const path = configurationPaths.list(type.name);
  const isTemplates = type.name === "templates";
  const mayCreate = type.tenantWide
    ? hasRole(user.roles, "admin") && !subTenant
    : hasRole(user.roles, "template_editor");
  const create = mayCreate && (
    <Link className="button primary" href={isTemplates ? configurationPaths.addTemplate : `${path}/new`}>
      <Plus />
      {t.create}
    </Link>
  );
  const empty = (
    <Empty icon={FolderOpen} title={search ? t.noMatch : t.none}>
      <p>{search ? t.noMatchText : mayCreate && t.noneText}</p>
    </Empty>
  );
  return (
    <>
      <Heading title={type.label.many[language]} actions={create} />
      <Field
        label={t.search}
        type="search"
        required={false}
        maxLength={200}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {(hasRetired || retired) && (
        <Check checked={retired} onChange={setRetired}>
          {showRetired}
        </Check>
      )}
      <VersionRows query={useVersions(type.name, search, retired)} empty={empty}>
        {(version) => (
          <>
            {isTemplates && <FirstPage templateId={version.id} />}
            <div>
              <Link href={configurationPaths.version(type.name, version.id)}>{version.identifier}</Link>
              <p className="detail">
                {[t.version(version.version), ...placeOf(version), version.description].filter(Boolean).join(" · ")}
              </p>
            </div>
            <StateBadge version={version} />
          </>
        )}
      </VersionRows>
    </>
  );
}
