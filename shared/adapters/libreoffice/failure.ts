import { ImprimaturError } from "../../contracts/errors.ts";
import { type Said, say } from "../../contracts/said.ts";

/** `cause` is for the log: LibreOffice's own words name temporary files and help no user. */
export function conversionFailed(what: Said, cause?: unknown): ImprimaturError {
  const nextStep = say("simplifyTemplate");
  return Object.assign(new ImprimaturError("RENDER_FAILED", say("converterProblem", { what }), nextStep), { cause });
}
