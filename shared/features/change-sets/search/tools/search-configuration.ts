import * as z from "zod";
import { inputRule } from "../../../../contracts/input-rules.ts";
import { searchLimits } from "../../../../contracts/limits.ts";
import { isAllowed } from "../../../../kernel/access.ts";
import { pageInput } from "../../../../kernel/paging.ts";
import { parseInput } from "../../../../kernel/parse-input.ts";
import { defineTool } from "../../../../kernel/tools/tool.ts";
import { checkMayRead, configurationTypes, entityTypeInput, readingContent } from "../../../configuration/index.ts";
import { searchItems, searchOutput } from "../search-items.ts";
import { essenceOf } from "../spellings.ts";

const spelling = z
  .string()
  .max(searchLimits.textLength)
  .refine((text) => essenceOf(text) !== "", "Must have more than spaces")
  .refine((text) => !/\p{Surrogate}|\p{Cc}/u.test(essenceOf(text)), inputRule("noControlCharacters"));

const spellingsInput = z.array(spelling).min(1).max(searchLimits.spellings);

export const searchConfiguration = defineTool({
  name: "search_configuration",
  description:
    "Finds text in all configuration at once: Word files, letterheads, components, codes, mails and mappings. It ignores letter case and spaces. Tell the user what is under notSearched. Pass the matchIds that they mean to update_change_set.",
  effect: "read",
  requires: readingContent,
  input: z.strictObject({
    text: z
      .custom<unknown>((value) => value !== undefined, "Required")
      .meta({ type: ["string", "array"], items: { type: "string" } })
      .describe(`A text, or a list of up to ${searchLimits.spellings} to find at once.`),
    entityTypes: z.array(z.string()).min(1).optional().describe("By default all."),
    page: pageInput,
  }),
  output: searchOutput,
  run({ text, entityTypes, page }, call) {
    const spellings = Array.isArray(text)
      ? parseInput(spellingsInput, text, ["text"])
      : [parseInput(spelling, text, ["text"])];
    const named = entityTypes && parseInput(z.array(entityTypeInput), entityTypes, ["entityTypes"]);
    for (const type of named ?? []) checkMayRead(call, type);
    const types = configurationTypes.filter(
      (type) => named?.includes(type) ?? isAllowed(call, { scopes: [], module: type.module }),
    );
    return searchItems(call, { spellings, types, page });
  },
});
