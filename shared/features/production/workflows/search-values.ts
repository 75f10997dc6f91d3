import type { SearchValue } from "../../../contracts/app/processes.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { say } from "../../../contracts/said.ts";
import { parseJson, valueAtPath } from "../../../kernel/json.ts";
import type { Services } from "../../../kernel/services.ts";
import { emailTemplates, readFields, readSearchPaths, type Version } from "../../configuration/index.ts";
import { addressesIn, asRecipients, mergeSearchValues, valuesOfField } from "../../processes/index.ts";
import { type FillInput, type RequestPlan, type Resolver, renderTexts } from "../../rendering/index.ts";

/** What the data has in the `searchFields` of these Word or e-mail templates. */
export async function readSearchFields(services: Services, versions: Version[], data: string): Promise<SearchValue[]> {
  const paths = (await Promise.all(versions.map((version) => readSearchPaths(services, version)))).flat();
  const parsed = paths.length > 0 ? parseJson(data, "The data") : undefined;
  return paths.flatMap((path) => valuesOfField(path, valueAtPath(parsed, path)));
}

/** Addresses that cannot be filled are left for the mail's own process to report. */
async function foreseeAddresses(resolver: Resolver, email: Version, input: FillInput): Promise<string[]> {
  const { to = "", cc = "", bcc = "" } = await readFields(resolver.services, emailTemplates, email);
  try {
    const fields = [to, cc, bcc].map((content) => ({ kind: "text", name: say("theAddresses"), content }) as const);
    return addressesIn(...(await renderTexts(resolver, input, fields)).texts);
  } catch (error) {
    if (error instanceof ImprimaturError) return [];
    throw error;
  }
}

/** Known before anything is made, so that a customer's request is found also where it never came to a mail. */
export async function searchValuesOfRequest(
  resolver: Resolver,
  { email, documents }: RequestPlan,
  input: FillInput,
): Promise<SearchValue[]> {
  const versions = [...documents.map(({ template }) => template), ...(email ? [email] : [])];
  const [fields, addresses] = await Promise.all([
    readSearchFields(resolver.services, versions, input.data),
    email ? foreseeAddresses(resolver, email, input) : [],
  ]);
  return mergeSearchValues(fields, asRecipients(addresses));
}
