import JSON5 from "json5";
import { drawingLimits } from "../../contracts/limits.ts";
import type { ChartSettings } from "../../contracts/resources.ts";
import { type Said, say } from "../../contracts/said.ts";
import type { Scope } from "../interpreter/scope.ts";
import { compilePlainText } from "../text/text-component.ts";
import type { TextProgram } from "../text/text-program.ts";
import { fillText } from "../text/text-writer.ts";
import { isRecord } from "../values/value.ts";
import { Undrawable } from "./picture.ts";
import { badSettings, checkEdges } from "./settings.ts";

const CHART_TYPES = ["bar", "bubble", "doughnut", "line", "pie", "polarArea", "radar", "scatter"];

export function compileChart({ configuration, width, height }: ChartSettings, name: Said): TextProgram {
  checkEdges(name, { width, height });
  return compilePlainText(configuration, name, "angle");
}

/** A value may stand inside a string or, if it is a number, outside. In neither place can it add to the structure. */
export function fillChart(program: TextProgram, scope: Scope): { source: string; values: string[] } {
  const values: string[] = [];
  const source = fillText(program, scope, (text) => {
    values.push(text);
    return text.replace(/[^\w .+-]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
  });
  return { source, values };
}

/** JSON5 has no functions, so nothing in a configuration can run. */
export function parseChart(source: string, revive?: (key: string, value: unknown) => unknown): Record<string, unknown> {
  if (source.length > drawingLimits.settingsLength) {
    throw new Undrawable(say("chartTooLong", { amount: drawingLimits.settingsLength.toLocaleString("en") }));
  }
  let configuration: unknown;
  try {
    configuration = JSON5.parse(source, revive);
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message.replace("JSON5: ", "") : say("chartTooDeep");
    throw new Undrawable(say("chartNoJson", { why: cause }));
  }
  if (!isRecord(configuration) || !isRecord(configuration.data) || !Array.isArray(configuration.data.datasets)) {
    throw new Undrawable(say("chartNoDatasets"));
  }
  return configuration;
}

/** Refuses a chart that no data could draw. */
export function checkChart(settings: ChartSettings, name: Said): TextProgram {
  const program = compileChart(settings, name);
  // What a component adds is not known here.
  if (settings.configuration.includes("<<ref")) return program;
  try {
    const { type } = parseChart(specimenOf(program));
    if (type !== STAND_IN && !CHART_TYPES.includes(String(type)))
      throw new Undrawable(say("chartType", { types: CHART_TYPES.join(", ") }));
  } catch (error) {
    throw error instanceof Undrawable ? badSettings(name, say("undrawable", { why: error.said })) : error;
  }
  return program;
}

/** Valid both inside a string and outside. */
const STAND_IN = "0";

/** The text with each repeat once and each condition's first branch. */
function specimenOf(program: TextProgram): string {
  const pieces = program.map((node): string => {
    if (node.kind === "step") return typeof node.step === "string" ? node.step : node.step.separator;
    if (node.kind === "condition") return specimenOf(node.branches[0]?.body ?? []);
    if ("body" in node) return specimenOf(node.body);
    return node.kind === "value" ? STAND_IN : node.kind === "space" ? " " : "";
  });
  return pieces.join("");
}
