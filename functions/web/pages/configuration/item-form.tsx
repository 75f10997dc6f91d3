import { type ReactNode, useMemo, useState } from "react";
import { Link, useParams } from "wouter";
import {
  configurationPaths,
  type ScheduledChoice,
  type TypeView,
} from "../../../../shared/contracts/app/configuration.ts";
import { api, useSession } from "../../api/index.ts";
import { useLanguage, useTexts } from "../../language/index.ts";
import { useWallClock } from "../../language/wall-clock.ts";
import {
  Check,
  ErrorNotice,
  Field,
  Form,
  Heading,
  type KeptName,
  Loaded,
  Loading,
  Notice,
  ServerWords,
  useKept,
  useKeptStore,
} from "../../ui/index.ts";
import { ReplayButton } from "../proposals/change-set/replay.tsx";
import { UnsavedTrial } from "../workbench/item-trial.tsx";
import { WaitingChanges } from "../workbench/waiting-changes.tsx";
import { ActiveFromField } from "./active-from-field.tsx";
import { ItemSelect } from "./choices.tsx";
import { type Fields, storedContent, useShown } from "./content.ts";
import { Control } from "./controls.tsx";
import { type FileChoice, FileControl } from "./file-control.tsx";
import { BadJson, blankValues, changedFields, toValues, typedOver, type Values } from "./form-values.ts";
import { TypeFrame } from "./frame.tsx";
import type { ItemProps } from "./item-screen.tsx";
import { UsersOfSwitchedOff } from "./item-users.tsx";
import { type Base, Overtaken } from "./overtaken.tsx";
import { useChange, useVersion } from "./queries.ts";
import { discardUpload, saveFields } from "./save-fields.ts";
import { scheduleTexts } from "./schedule-texts.ts";
import { ScheduledVersions } from "./scheduled-versions.tsx";
import { texts } from "./texts.ts";
import { usePlace } from "./use-place.ts";

export function NewItem(): ReactNode {
  return <TypeFrame>{(type) => <ItemForm key={type.name} type={type} name={[type.name]} />}</TypeFrame>;
}

export function EditItem(): ReactNode {
  return <TypeFrame>{(type) => <NamedEdit type={type} />}</TypeFrame>;
}

/** A form stays open when a colleague deletes its item, so that what was typed can still be copied. */
function NamedEdit({ type }: { type: TypeView }): ReactNode {
  const query = useVersion(type.name, useParams<{ id: string }>().id);
  if (query.data) return <Edit type={type} version={query.data} />;
  return query.error ? <ErrorNotice error={query.error} onRetry={() => query.refetch()} /> : <Loading />;
}

/** Kept input goes on from the version that it was typed over, so that a save in between is noticed. */
function Edit({ type, version }: ItemProps): ReactNode {
  const { identifier, brandIdentifier, subTenant, state, id } = version;
  const store = useKeptStore();
  const [name] = useState([type.name, identifier, brandIdentifier, subTenant, state === "scheduled" ? id : null]);
  const [baseId] = useState(() => store.read<Typed>(name)?.value.baseId ?? id);
  const base = useVersion(type.name, String(baseId));
  // The version is gone if its item was deleted and made anew.
  const loaded = base.data ?? (base.isError ? version : undefined);
  return loaded ? <EditOf type={type} version={loaded} name={name} /> : <Loading />;
}

function EditOf({ type, version, name }: ItemProps & { name: KeptName }): ReactNode {
  const shown = useShown(storedContent(type.name, version.id), version);
  return (
    <Loaded query={shown}>{({ fields }) => <ItemForm type={type} name={name} opened={{ version, fields }} />}</Loaded>
  );
}

/** What the form holds of the fields that all types have. */
interface SharedValues {
  description: string;
  active: boolean;
  subTenantDefault: boolean;
  activeFrom: string;
}

/** What the user has typed. Of the type's own and the shared fields it holds only those that were changed. */
interface Typed {
  baseId: number | null;
  identifier: string;
  comment: string;
  place: { brandIdentifier: string; subTenant: string };
  values: Values;
  shared: Partial<SharedValues>;
  files: Record<string, FileChoice>;
}

function ItemForm({ type, name, opened }: { type: TypeView; name: KeptName; opened?: Base }): ReactNode {
  const t = useTexts(texts);
  const { conflict, replacing } = useTexts(scheduleTexts);
  const language = useLanguage();
  const wallClock = useWallClock();
  const { tenant, subTenant: confinedTo } = useSession();
  const sharedOf = ({ version }: Partial<Base> = {}): SharedValues => ({
    description: version?.description ?? "",
    active: version?.active ?? true,
    subTenantDefault: version?.subTenantDefault ?? false,
    activeFrom: version?.state === "scheduled" ? wallClock.at(version.activeFrom) : "",
  });
  const [seen, setSeen] = useState(opened);
  const base = seen?.version;
  const placeOf = usePlace();
  const initial = useMemo(() => (seen ? toValues(type.fields, seen.fields) : blankValues(type.fields)), [type, seen]);
  const [input, setInput, kept] = useKept<Typed>(name, {
    baseId: base?.id ?? null,
    identifier: "",
    comment: "",
    place: { brandIdentifier: "default", subTenant: "" },
    values: {},
    shared: {},
    files: {},
  });
  const { identifier, comment, place, files } = input;
  const values = useMemo(() => ({ ...initial, ...input.values }), [initial, input.values]);
  const shared = { ...sharedOf(seen), ...input.shared };
  const enter = (changes: Partial<Typed>): void => setInput((now) => ({ ...now, ...changes }));
  const setShared = (all: SharedValues): void => enter({ shared: typedOver(sharedOf(seen), all) });
  const setPlace = (chosen: Typed["place"]): void => enter({ place: chosen });
  const [scheduled, setScheduled] = useState<ScheduledChoice>();
  const present = useVersion(type.name, base && String(base.id)).data ?? base;
  const isOvertaken = present?.state === "superseded" || present?.state === "cancelled";
  const successorId = isOvertaken ? (present.replacedBy?.id ?? present.currentId) : null;
  const hasSubTenants = tenant.modules.includes("sub_tenants") && !type.tenantWide && !confinedTo;
  const isShareable = hasSubTenants && !(base ? base.subTenant : place.subTenant);
  const path = base ? configurationPaths.version(type.name, base.id) : configurationPaths.list(type.name);

  const newPlace = {
    ...(type.branded && { brandIdentifier: place.brandIdentifier }),
    ...(place.subTenant && { subTenant: place.subTenant }),
  };

  function changedContent(): Fields {
    const chosen = type.files.flatMap(({ slot, input, removedBy = "" }) => {
      const file = files[slot];
      return file === undefined ? [] : [file ? [input, file.artifactId] : [removedBy, true]];
    });
    return { ...changedFields(type.fields, initial, values), ...Object.fromEntries(chosen) };
  }

  function typedFields(): Fields {
    const { activeFrom, subTenantDefault, ...typed } = typedOver(sharedOf(seen), shared);
    return {
      ...(!base && { ...newPlace, [type.identity]: identifier }),
      ...(isShareable && subTenantDefault !== undefined && { subTenantDefault }),
      ...(activeFrom !== undefined && { activeFrom: activeFrom ? wallClock.toInstant(activeFrom) : null }),
      ...typed,
      comment,
      ...changedContent(),
    };
  }

  const change = useChange(type, async () => {
    const saved = await saveFields(type.name, base?.id, typedFields(), { scheduled, basedOn: present?.basedOn });
    kept.forget();
    for (const file of Object.values(files)) if (file) discardUpload(file.artifactId);
    return saved;
  });

  function takeIn(successor: Base): void {
    const typed = typedOver(initial, values);
    const changed = Object.entries(values).filter(([path]) => path in typed);
    enter({ baseId: successor.version.id, values: Object.fromEntries(changed) });
    setSeen(successor);
    change.reset();
  }

  return (
    <>
      <Heading
        title={
          base ? [t.editTitle(base.identifier), ...placeOf(base)].join(" · ") : t.createTitle(type.label.one[language])
        }
        lead={base && (base.state === "scheduled" ? replacing : t.editLead)}
      />
      <Form kept={kept} onSubmit={() => change.mutate(undefined)}>
        {base && <WaitingChanges type={type.name} id={base.id} />}
        {!base && (
          <Field
            label={t.shared[type.identity]}
            hint={t.identifierHint}
            name={type.identity}
            value={identifier}
            // Enter here would create the item before anything else is filled in.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            onChange={({ target }) => enter({ identifier: target.value })}
          />
        )}
        <Field
          label={t.shared.description}
          required={false}
          value={shared.description}
          onChange={({ target }) => setShared({ ...shared, description: target.value })}
        />
        {!base && type.branded && (
          <ItemSelect
            type="brands"
            label={t.shared.brandIdentifier}
            value={place.brandIdentifier}
            onChange={(brandIdentifier) => setPlace({ ...place, brandIdentifier })}
          />
        )}
        {!base && hasSubTenants && (
          <ItemSelect
            type="sub_tenants"
            label={t.shared.subTenant}
            none={t.mainTenant}
            value={place.subTenant}
            onChange={(subTenant) => setPlace({ ...place, subTenant })}
          />
        )}
        {type.files.map((slot) => (
          <FileControl
            key={slot.slot}
            slot={slot}
            storedName={base?.files[slot.slot]?.fileName}
            choice={files[slot.slot]}
            onChange={(choice) => setInput((now) => ({ ...now, files: { ...now.files, [slot.slot]: choice } }))}
          />
        ))}
        {type.fields.map((field) => (
          <Control
            key={field.name}
            field={field}
            values={values}
            set={(at, value) => setInput((now) => ({ ...now, values: { ...now.values, [at]: value } }))}
          />
        ))}
        {type.name === "data_mappings" && (
          <ReplayButton
            start={(replay) => {
              const body = {
                replay,
                fields: { ...typedFields(), ...(!base && !identifier && { identifier: "new" }) },
                ...(base && { id: base.id }),
              };
              return api("POST /replays/:type", { params: { type: type.name }, body });
            }}
          />
        )}
        <div className="card stack">
          <ActiveFromField value={shared.activeFrom} onChange={(activeFrom) => setShared({ ...shared, activeFrom })} />
          <Field
            label={t.shared.comment}
            required={false}
            value={comment}
            onChange={({ target }) => enter({ comment: target.value })}
          />
          <Check checked={shared.active} onChange={(active) => setShared({ ...shared, active })}>
            {t.shared.active}
          </Check>
          {base?.active && !shared.active && <UsersOfSwitchedOff type={type} version={base} />}
          {isShareable && (
            <Check
              checked={shared.subTenantDefault}
              onChange={(subTenantDefault) => setShared({ ...shared, subTenantDefault })}
            >
              {t.shared.subTenantDefault}
            </Check>
          )}
        </div>
        <ScheduledVersions
          type={type}
          versions={isOvertaken ? [] : (present?.scheduled ?? [])}
          choice={scheduled}
          onChange={setScheduled}
        />
        {seen && successorId !== null && (
          <Overtaken type={type} base={seen} successorId={successorId} onTakeIn={takeIn} />
        )}
        {change.error instanceof BadJson ? (
          <Notice tone="danger" title={t.badJson(change.error.label[language])}>
            <ServerWords message={change.error.said} />
          </Notice>
        ) : (
          successorId === null && <ErrorNotice error={change.error} meanings={base ? { CONFLICT: conflict } : {}} />
        )}
        <div className="actions end">
          <Link className="button quiet" href={path}>
            {t.back}
          </Link>
          <button type="submit" className="button primary" disabled={change.isPending}>
            {t.save}
          </button>
        </div>
      </Form>
      <UnsavedTrial
        type={type}
        id={base?.id}
        identifier={base?.identifier}
        place={newPlace}
        values={values}
        readChanges={changedContent}
      />
    </>
  );
}
