import { say } from "../contracts/said.ts";
import type { TaggedSource, TemplateAnalysis } from "../contracts/template-analysis.ts";
import { programOf, Survey } from "./analysis/survey.ts";
import { compileCondition } from "./compile-condition.ts";
import { compileTemplate } from "./compile-template.ts";
import { compileText } from "./compile-text.ts";
import type { Program } from "./language/program.ts";
import { checkChart } from "./pictures/chart-settings.ts";

/** Refuses something that no data could fill. Gives the stored items that its own tags name. */
export async function checkSource(source: TaggedSource): Promise<Pick<TemplateAnalysis, "resources" | "lookups">> {
  // A component is told of itself, so that one which includes itself is refused here.
  const survey = new Survey({ resources: source.kind === "component" ? [source] : [] });
  const { resources, lookups } = survey.read(await compile(source));
  return { resources, lookups: [...lookups] };
}

async function compile(source: TaggedSource): Promise<Program> {
  switch (source.kind) {
    case "component":
    case "qr":
      return programOf(source);
    case "chart":
      return checkChart(source.content, say("theChart", { name: source.identifier }));
    case "condition":
      return compileCondition(source.content, source.name).program;
    case "letterhead":
      return (await compileTemplate(source.content, { letterhead: source.content })).program;
    default:
      return compileText(source.content, { target: source.kind, name: source.name, syntax: source.syntax }).program;
  }
}
