import type { ReactNode } from "react";
import { perChannelOption } from "../../../../../shared/contracts/channels.ts";
import { useTexts } from "../../../language/index.ts";
import { CodeField, Field } from "../../../ui/index.ts";
import { DestinationField, FormatField } from "../parts/order-fields.tsx";
import { terms } from "../parts/texts.ts";
import type { OptionName } from "./options.ts";
import { texts } from "./texts.ts";

const channelOfOption = perChannelOption((field) => field);

export function useOptionLabels(): Record<OptionName, string> {
  const t = useTexts(terms);
  return {
    renderData: t.data,
    payload: t.data,
    metadata: t.metadata,
    templateIdentifier: t.template,
    format: t.format,
    externalId: t.externalId,
    ...perChannelOption((field) => t.channels[field]),
    comment: t.comment,
    to: useTexts(texts).otherAddress,
  };
}

export function OptionField(field: { name: OptionName; defaultValue: string }): ReactNode {
  const label = useOptionLabels()[field.name];
  switch (field.name) {
    case "renderData":
    case "payload":
      return <CodeField label={label} rows={10} required {...field} />;
    case "metadata":
    case "comment":
      return <CodeField label={label} rows={3} {...field} />;
    case "to":
      // A field of the type `email` would refuse the names and semicolons that a mail program copies.
      return <Field label={label} inputMode="email" required={false} {...field} />;
    case "format":
      return <FormatField {...field} />;
    case "templateIdentifier":
    case "externalId":
      return <Field label={label} required={field.name === "templateIdentifier"} {...field} />;
    default:
      return <DestinationField of={channelOfOption[field.name]} {...field} />;
  }
}
