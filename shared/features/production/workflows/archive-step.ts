import { type ArchiveSource, standardCategories } from "../../../contracts/archive.ts";
import type { FailureCategory } from "../../../contracts/processes.ts";
import { say } from "../../../contracts/said.ts";
import { isoTime } from "../../../kernel/time.ts";
import { readFields, templates } from "../../configuration/index.ts";
import { isOnlyAttached } from "../../processes/index.ts";
import { archiveFile } from "../../records/index.ts";
import type { ProductionStep, StepCall } from "../engine/workflow.ts";
import { resolverOf } from "../planning/setting.ts";

/** A file whose template has been deleted meanwhile is archived all the same. */
async function legalCategoryOf(call: StepCall): Promise<string> {
  if (call.process.type === "email") return standardCategories.email;
  const template = await resolverOf(call).find(templates, call.process.template);
  return (template && (await readFields(call, templates, template)).archiveCategory) ?? standardCategories.other;
}

/** Unlike other steps it commits a record of its own, which is the same however often it runs. */
export function archiveStep(source: ArchiveSource, category: FailureCategory): ProductionStep {
  return {
    name: "archive",
    category,
    sharesCommit: true,
    archives: true,
    applies: (process, tenant) => tenant.modules.includes("archive") && !isOnlyAttached(process),
    async run(call) {
      const { id, legalCategory, retainUntil } = await archiveFile(call, source, await legalCategoryOf(call));
      return { notes: [{ message: say("logArchived", { id, category: legalCategory, at: isoTime(retainUntil) }) }] };
    },
  };
}
