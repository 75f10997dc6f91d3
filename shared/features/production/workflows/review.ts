import type { Warning } from "../../../contracts/documents.ts";
import { processLimits } from "../../../contracts/limits.ts";
import { saidIn } from "../../../contracts/said.ts";
import { limitWarnings } from "../../../contracts/warnings.ts";
import type { ConfigurationType } from "../../configuration/index.ts";
import { keptMessage, shortenMessage } from "../../processes/index.ts";
import { findHold } from "../../rendering/index.ts";
import type { ProductionStep } from "../engine/workflow.ts";
import { readInput, requireVersion, resolverOf } from "../planning/setting.ts";

/** What a process keeps of its warnings, for its review to judge. If there is a fault, one is among them. */
export function keptWarnings(warnings: readonly Warning[]): Warning[] {
  return limitWarnings(warnings, processLimits.keptWarnings).map((warning) => ({
    ...warning,
    ...keptMessage(saidIn(warning), processLimits.warningLength),
    ...(warning.tag && { tag: shortenMessage(warning.tag, processLimits.warningLength) }),
  }));
}

/** Holds what has a fault, or meets its template's `reviewCondition`. Releasing it passes this step. */
export function reviewBy<Fields extends { reviewCondition?: string | undefined }>(
  type: ConfigurationType<Fields>,
): ProductionStep {
  return {
    name: "review",
    category: "review",
    opensGates: true,
    sharesCommit: true,
    async run(call) {
      const resolver = resolverOf(call);
      const version = await requireVersion(resolver, type, call.process.template);
      const message = await findHold(resolver, version, await readInput(call), call.process.warnings);
      return message ? { problem: { message } } : {};
    },
  };
}
