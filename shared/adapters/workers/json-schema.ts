import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";
import { integrationLimits } from "../../contracts/limits.ts";
import { say } from "../../contracts/said.ts";
import type { Documents } from "../../ports/documents.ts";

/** This one interprets a schema. Ajv would compile another server's schema into code. */
const validators = new CfWorkerJsonSchemaValidator({ shortcircuit: false });

export const checkAgainstSchema: Documents["checkAgainstSchema"] = async ({ schema, json }) => {
  try {
    return {
      problem: validators.getValidator(schema)(JSON.parse(json)).errorMessage?.slice(0, integrationLimits.quotedLength),
    };
  } catch (error) {
    return { problem: say("unusableSchema", { error: String(error).slice(0, integrationLimits.quotedLength) }) };
  }
};
