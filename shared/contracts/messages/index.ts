import { accountMessages } from "./accounts.ts";
import { actionMessages } from "./actions.ts";
import { brokenTagMessages } from "./broken-tags.ts";
import { changeSetMessages } from "./change-sets.ts";
import { configurationMessages } from "./configuration.ts";
import { einvoiceMessages } from "./einvoices.ts";
import { expressionMessages } from "./expressions.ts";
import { faultMessages } from "./faults.ts";
import { fileMessages } from "./files.ts";
import { frameMessages } from "./frames.ts";
import { inputMessages } from "./inputs.ts";
import { integrationMessages } from "./integrations.ts";
import { listMessages } from "./lists.ts";
import { logMessages } from "./log.ts";
import { nameMessages } from "./names.ts";
import { obstacleMessages } from "./obstacles.ts";
import { pageMessages } from "./pages.ts";
import { pictureMessages } from "./pictures.ts";
import { productionMessages } from "./production.ts";
import { proposalMessages } from "./proposals.ts";
import { recordMessages } from "./records.ts";
import { wordFieldMessages } from "./word-fields.ts";

/** `{name}` stands for one of the message's values, and `{Name}` for one that starts with a capital there. */
export interface MessageTexts {
  /** What programs and assistants get. */
  en: string;
  /** The English of the screen, where `en` names something of the API. It may leave values out, or be empty. */
  shown?: string;
  /** The German of the screen. */
  de: string;
}

/** Every message by its code. Records store these codes, so a code is never given another meaning. */
export const messages = {
  ...accountMessages,
  ...actionMessages,
  ...brokenTagMessages,
  ...changeSetMessages,
  ...configurationMessages,
  ...einvoiceMessages,
  ...expressionMessages,
  ...faultMessages,
  ...fileMessages,
  ...frameMessages,
  ...inputMessages,
  ...integrationMessages,
  ...listMessages,
  ...logMessages,
  ...nameMessages,
  ...obstacleMessages,
  ...pageMessages,
  ...pictureMessages,
  ...productionMessages,
  ...proposalMessages,
  ...recordMessages,
  ...wordFieldMessages,
} satisfies Record<string, MessageTexts>;
