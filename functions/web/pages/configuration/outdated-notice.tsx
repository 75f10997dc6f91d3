import type { ReactNode } from "react";
import { Link } from "wouter";
import { configurationPaths, type TypeView, type VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { useTexts } from "../../language/index.ts";
import { Notice, type Tone } from "../../ui/index.ts";
import { scheduleTexts } from "./schedule-texts.ts";

interface OutdatedNoticeProps {
  type: TypeView;
  version: VersionView;
  tone?: Tone;
  children?: ReactNode;
}

/** An address names one version, so a bookmark, Back or a colleague's save can leave a person on an earlier one. */
export function OutdatedNotice({ type, version, tone = "neutral", children }: OutdatedNoticeProps): ReactNode {
  const t = useTexts(scheduleTexts);
  if (version.state !== "superseded" || version.currentId === null) return null;
  const open = (
    <Link className="button" href={configurationPaths.version(type.name, version.currentId)}>
      {t.openCurrent}
    </Link>
  );
  return (
    <Notice tone={tone} title={t.outdated} actions={open}>
      {children}
    </Notice>
  );
}
