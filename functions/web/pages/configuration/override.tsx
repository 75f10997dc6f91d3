import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { configurationPaths, type TypeView, type VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { isProposed } from "../../../../shared/contracts/app/proposals.ts";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { Dialog, DialogButtons, ErrorNotice, Form, SelectField, useKeptFields } from "../../ui/index.ts";
import { useChange, useChoices } from "./queries.ts";
import { removalTexts } from "./removal-texts.ts";
import { texts } from "./texts.ts";

/** A button that gives a brand its own copy of an item, and opens that for editing. */
export function OverrideButton({ type, version }: { type: TypeView; version: VersionView }): ReactNode {
  const t = useTexts(removalTexts);
  const { shared } = useTexts(texts);
  const [, navigate] = useLocation();
  const [isAsking, setAsking] = useState(false);
  const kept = useKeptFields(["override", type.name, version.identifier]);
  const brands = new Set(useChoices("brands").data?.map(({ identifier }) => identifier));
  brands.delete("default");
  const params = { type: type.name, id: version.id };
  const copy = useChange(type, (brandIdentifier: string) =>
    api("PUT /configuration/:type/:id/override", { params, body: { brandIdentifier } }),
  );
  const isOffered = type.branded && version.brandIdentifier === "default" && version.state === "in_force";
  if (!isOffered || !version.mayChange || brands.size === 0) return null;

  async function override(brand: string): Promise<void> {
    const made = await copy.mutateAsync(brand).catch(() => undefined);
    if (made) kept.discard();
    if (made && !isProposed(made) && made.id) navigate(`${configurationPaths.version(type.name, made.id)}/edit`);
  }

  return (
    <>
      <button type="button" className="button" onClick={() => setAsking(true)}>
        {t.override}
      </button>
      {isAsking && (
        <Dialog title={t.override} onClose={() => setAsking(false)}>
          <Form kept={kept} onSubmit={(field) => override(field("brandIdentifier"))}>
            <p>{t.overrideText}</p>
            <SelectField label={shared.brandIdentifier} name="brandIdentifier" required>
              <option value="">{t.chooseBrand}</option>
              {[...brands].map((brand) => (
                <option key={brand}>{brand}</option>
              ))}
            </SelectField>
            <ErrorNotice error={copy.error} meanings={{ CONFLICT: t.overrideExists }} />
            <DialogButtons submit={t.copyAndEdit} busy={copy.isPending} onCancel={() => setAsking(false)} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
