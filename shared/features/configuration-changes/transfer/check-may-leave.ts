import { ImprimaturError } from "../../../contracts/errors.ts";
import { type Said, say } from "../../../contracts/said.ts";
import { isJsonObject } from "../../../kernel/json.ts";
import { redact, withoutSecrets } from "../../../kernel/redaction.ts";

/** The path of the first value that differs between two values of one shape. */
function firstChange(before: unknown, after: unknown, path: string): string | undefined {
  if (typeof after !== "object" || after === null) return before === after ? undefined : path;
  if (!Array.isArray(before) && !isJsonObject(before)) return undefined;
  const others = Object.values(after);
  for (const [place, [name, value]] of Object.entries(before).entries()) {
    const found = firstChange(value, others[place], path ? `${path}.${name}` : name);
    if (found) return found;
  }
  return undefined;
}

/** What MCP would hide cannot leave in a file either. Leaving it out would alter the item, so the export fails. */
export function checkMayLeave(content: object, what: Said): void {
  const path = firstChange(content, redact(content, { emailAddresses: "keep" }), "");
  if (!path) return;
  const isSecret = path === firstChange(content, withoutSecrets(content), "");
  throw new ImprimaturError(
    "INVALID_INPUT",
    say("exportHolds", { what, content: isSecret ? say("aSecret") : say("binaryData"), path: path.slice(0, 200) }),
    say("leaveOutOfExport"),
  );
}
