import type { VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { useTexts } from "../../language/index.ts";
import { texts } from "./texts.ts";

/** Words what tells an override from the item that it overrides, since both have one identifier. */
export function usePlace(): (version: VersionView) => string[] {
  const { shared } = useTexts(texts);
  return ({ brandIdentifier, subTenant }) => [
    ...(brandIdentifier === "default" ? [] : [`${shared.brandIdentifier} ${brandIdentifier}`]),
    ...(subTenant ? [`${shared.subTenant} ${subTenant}`] : []),
  ];
}
