import type { ReactNode } from "react";
import type { TransferredItem } from "../../../../shared/contracts/app/transfer.ts";
import { useFormats, useTexts } from "../../language/index.ts";
import { StateBadge } from "../configuration/index.ts";
import { texts } from "./texts.ts";

export function ItemName({ item, kind }: { item: TransferredItem; kind?: string }): ReactNode {
  const t = useTexts(texts);
  const formats = useFormats();
  const { identifier, version, brandIdentifier, subTenant, activeFrom } = item;
  const facts = [
    kind,
    t.version(version),
    brandIdentifier !== null && brandIdentifier !== "default" && t.brand(brandIdentifier),
    subTenant !== null && t.subTenant(subTenant),
    activeFrom !== null && t.from(formats.dateTime(activeFrom)),
  ];
  return (
    <span className="transfer-name">
      <strong>{identifier}</strong> <span className="detail">{facts.filter(Boolean).join(" · ")}</span>{" "}
      <StateBadge version={item} />
    </span>
  );
}
