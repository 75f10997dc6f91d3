import * as z from "zod";
import type { Wording } from "../access.ts";
import { alertChannels } from "../channels.ts";
import { isEmailAddress } from "../email-address.ts";
import { inputRule } from "../input-rules.ts";
import { alertLimits, configurationLimits, integrationLimits } from "../limits.ts";
import { inEnglish, type Said, say } from "../said.ts";
import { basedOnInput, type Seen } from "../seen-state.ts";

const name = z.string().trim().min(1, "Required").max(configurationLimits.identifierLength);

export const alertRecipientInput = z
  .strictObject({
    name,
    channel: z.enum(alertChannels),
    /** The identifier of one of the main tenant's mail servers or webhooks. */
    destination: name,
    /** For mail: addresses between commas, semicolons or spaces. */
    to: z.string().max(integrationLimits.lineLength).default(""),
    kinds: z.array(z.string()).min(1, inputRule("chooseAtLeastOne")),
  })
  .transform((recipient, context) => {
    if (recipient.channel === "webhook") return { ...recipient, to: "" };
    const addresses = recipient.to.match(/[^\s,;]+/g) ?? [""];
    const wrong = addresses.find((one) => !isEmailAddress(one));
    if (wrong !== undefined) {
      {
        const said = say("noEmailAddress", { text: JSON.stringify(wrong) });
        context.addIssue({ code: "custom", path: ["to"], message: inEnglish(said), params: { said } });
      }
    }
    return { ...recipient, to: addresses.join(", ") };
  });
export type AlertRecipient = z.output<typeof alertRecipientInput>;

/** Recipients with the same route would get their messages in the same place. */
export const routeOf = ({ channel, destination, to }: AlertRecipient): string => `${channel} ${destination} ${to}`;

const allDiffer = (texts: string[]): boolean => new Set(texts).size === texts.length;

export const alertSettingsInput = z.strictObject({
  recipients: z
    .array(alertRecipientInput)
    .max(alertLimits.recipients)
    .refine((all) => allDiffer(all.map((one) => one.name)), inputRule("nameTwice"))
    .refine((all) => allDiffer(all.map(routeOf)), inputRule("sameRecipient")),
  basedOn: basedOnInput,
});

/** Only an admin with main-tenant access reads and saves these. */
export interface AlertSettingsView extends Seen {
  recipients: AlertRecipient[];
  kinds: { name: string; label: Wording; isPreselected: boolean }[];
  destinations: Record<AlertRecipient["channel"], string[]>;
  /** How the latest message to each recipient fared. `problem` is null if it was delivered. */
  lastMessages: { name: string; at: string; problem: Said | null }[];
}
