import type { ReactNode } from "react";
import { Link, useParams } from "wouter";
import { configurationPaths, type TypeView, type VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { useFormats, useLanguage, useTexts } from "../../language/index.ts";
import { Heading, Loaded } from "../../ui/index.ts";
import { CompareVersions } from "../workbench/compare-versions.tsx";
import { TemplateBench } from "../workbench/template-bench.tsx";
import { Uses, WorkflowLink } from "../workbench/uses.tsx";
import { WaitingChanges } from "../workbench/waiting-changes.tsx";
import { storedContent, useShown } from "./content.ts";
import { FactList, useFacts } from "./facts.tsx";
import { TypeFrame } from "./frame.tsx";
import { ItemUsers } from "./item-users.tsx";
import { Notices } from "./notices.tsx";
import { OutdatedNotice } from "./outdated-notice.tsx";
import { OverrideButton } from "./override.tsx";
import { useHistory, useVersion } from "./queries.ts";
import { Removal, RetiredNotice } from "./removal.tsx";
import { scheduleTexts } from "./schedule-texts.ts";
import { TemplateEngine } from "./template-engine.tsx";
import { texts } from "./texts.ts";
import { usePlace } from "./use-place.ts";
import { VersionAction } from "./version-action.tsx";
import { StateBadge, VersionRows } from "./version-rows.tsx";

export interface ItemProps {
  type: TypeView;
  version: VersionView;
}

export function ItemScreen(): ReactNode {
  return <TypeFrame>{(type) => <NamedItem type={type} />}</TypeFrame>;
}

function NamedItem({ type }: { type: TypeView }): ReactNode {
  const query = useVersion(type.name, useParams<{ id: string }>().id);
  return <Loaded query={query}>{(version) => <Item type={type} version={version} />}</Loaded>;
}

function Item({ type, version }: ItemProps): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const placeOf = usePlace();
  const factsOf = useFacts(type);
  const path = configurationPaths.version(type.name, version.id);
  const isTemplate = type.name === "templates";
  const actions = (
    <span className="actions">
      <StateBadge version={version} />
      <Removal type={type} version={version} />
      <OverrideButton type={type} version={version} />
      <WorkflowLink type={type.name} version={version} />
      {version.mayChange && ["in_force", "scheduled"].includes(version.state) && (
        <Link className={isTemplate ? "button" : "button primary"} href={`${path}/edit`}>
          {t.edit}
        </Link>
      )}
    </span>
  );
  return (
    <>
      <Heading
        title={version.identifier}
        lead={[type.label.one[language], t.version(version.version), ...placeOf(version)].join(" · ")}
        actions={actions}
      />
      <RetiredNotice type={type} version={version} />
      <OutdatedNotice type={type} version={version} />
      <WaitingChanges type={type.name} id={version.id} />
      <Notices notices={version.notices} />
      {isTemplate && <TemplateBench type={type} template={version} />}
      {isTemplate && <TemplateEngine template={version} />}
      <section className="stack tight" aria-label={t.details}>
        <h2>{t.details}</h2>
        <Loaded query={useShown(storedContent(type.name, version.id), version)}>
          {(shown) => <FactList facts={factsOf(shown)} />}
        </Loaded>
      </section>
      <Uses type={type.name} version={version} />
      <ItemUsers type={type} version={version} />
      <History type={type} version={version} />
    </>
  );
}

function History({ type, version: { id } }: ItemProps): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { replacedBy } = useTexts(scheduleTexts);
  const history = useHistory(type.name, id);
  const newestId = history.data?.pages[0]?.items[0]?.id;
  return (
    <section className="stack tight" aria-label={t.history}>
      <h2>{t.history}</h2>
      <CompareVersions type={type.name} versions={history.data?.pages.flatMap(({ items }) => items) ?? []} />
      <VersionRows query={history}>
        {(version) => {
          const { approval, state, cancelledBy } = version;
          const made = approval ? t.approvedBy : t.savedBy;
          const author = version.createdBy ?? t.system;
          const facts = [
            made(approval?.secondBy ? t.both(author, approval.secondBy) : author, formats.dateTime(version.createdAt)),
            version.activeFrom > version.createdAt && t.from(formats.dateTime(version.activeFrom)),
            cancelledBy && t.cancelledBy(cancelledBy),
            version.replacedBy && replacedBy(version.replacedBy.version),
          ];
          return (
            <>
              <div>
                <Link
                  href={configurationPaths.version(type.name, version.id)}
                  aria-current={version.id === id && "page"}
                >
                  {t.version(version.version)}
                </Link>
                <p>{approval?.summary || version.comment}</p>
                <p className="detail">{facts.filter(Boolean).join(" · ")}</p>
              </div>
              <StateBadge version={version} />
              {version.mayChange &&
                (state !== "in_force" || version.id !== newestId || version.scheduled.length > 0) && (
                  <VersionAction
                    key={state}
                    type={type}
                    version={version}
                    action={state === "scheduled" ? "cancel" : "restore"}
                  />
                )}
            </>
          );
        }}
      </VersionRows>
    </section>
  );
}
