import type { ReactNode } from "react";
import { Link, useLocation, useParams } from "wouter";
import { configurationPaths, type TypeView, typeGroups } from "../../../../shared/contracts/app/configuration.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { NotFound } from "../../shell/not-found.tsx";
import { Loaded } from "../../ui/index.ts";
import { useTypes } from "./queries.ts";
import { texts } from "./texts.ts";

const mainType = "templates";

/** The list of types, beside a screen of the one that the address names. */
export function TypeFrame({ children }: { children: (type: TypeView) => ReactNode }): ReactNode {
  const name = useParams<{ type?: string }>().type ?? mainType;
  return (
    <Loaded query={useTypes()}>
      {(types) => {
        const current = types.find((type) => type.name === name);
        return (
          <div className="configuration">
            <TypeNavigation types={types} current={name} />
            <div className="configuration-screen">{current ? children(current) : <NotFound />}</div>
          </div>
        );
      }}
    </Loaded>
  );
}

function TypeNavigation({ types, current }: { types: TypeView[]; current: string }): ReactNode {
  const t = useTexts(texts);
  const language = useLanguage();
  const [, navigate] = useLocation();
  const groups = typeGroups.map((group) => ({
    title: t.groups[group],
    entries: types
      .filter((type) => type.group === group)
      .map(({ name, label }) => ({ name, label: label.many[language] }))
      .toSorted(
        (a, b) => Number(b.name === mainType) - Number(a.name === mainType) || a.label.localeCompare(b.label, language),
      ),
  }));
  return (
    <nav className="type-navigation" aria-label={t.types}>
      {groups.map(({ title, entries }) => (
        <div key={title} className="type-group">
          <p className="detail">{title}</p>
          {entries.map(({ name, label }) => (
            <Link key={name} href={configurationPaths.list(name)} aria-current={name === current && "page"}>
              {label}
            </Link>
          ))}
        </div>
      ))}
      <div className="field">
        <select
          aria-label={t.types}
          value={current}
          onChange={({ target }) => navigate(configurationPaths.list(target.value))}
        >
          {groups.map(({ title, entries }) => (
            <optgroup key={title} label={title}>
              {entries.map(({ name, label }) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      </div>
    </nav>
  );
}
