import { Chart, registerables } from "chart.js";
import type { ChartSettings } from "../../../contracts/resources.ts";
import { say } from "../../../contracts/said.ts";
import { whyNoNumber } from "../../../contracts/written-numbers.ts";
import { abridge } from "../../language/tag.ts";
import { toDecimal } from "../../values/numbers.ts";
import { isBlank, isRecord, member } from "../../values/value.ts";
import { parseChart } from "../chart-settings.ts";
import { type Picture, Undrawable } from "../picture.ts";
import { blankCanvas } from "./canvas.ts";
import { FONT_FAMILIES } from "./font.ts";

const DEFAULT_SIZE = { width: 600, height: 300 };
/** Pixels drawn for each pixel on the page, so that a chart is sharp in print. */
const DENSITY = 3;

Chart.register(...registerables);
Chart.defaults.font.family = FONT_FAMILIES;

export interface ChartText {
  locale: string;
  drawable(text: string): string;
}

/** Chart.js would leave out, without a word, a point whose text is no number in JavaScript's spelling. */
function readPoints(data: unknown): void {
  const datasets = member(data, "datasets");
  for (const points of Array.isArray(datasets) ? datasets.map((dataset) => member(dataset, "data")) : []) {
    if (!Array.isArray(points)) continue;
    for (const [index, point] of points.entries()) {
      if (typeof point !== "string" || isBlank(point)) continue;
      const number = toDecimal(point);
      if (!number) throw new Undrawable(say("chartValue", { value: abridge(point), problem: whyNoNumber(point) }));
      points[index] = number.toNumber();
    }
  }
}

/** `configuration` has its tags filled in. */
export function drawChart(settings: ChartSettings, { locale, drawable }: ChartText, description: string): Picture {
  const { width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height } = settings;
  const { type, data, options } = parseChart(settings.configuration, (key, value) => {
    if (typeof value !== "string") return value;
    // Any other family would be one of the host's.
    return key === "family" ? undefined : drawable(value);
  });
  // Only where an axis has labels of its own can a point be a word.
  if (!settings.configuration.includes("Labels") && !settings.configuration.includes("category")) readPoints(data);
  const still = { responsive: false, animation: false, devicePixelRatio: DENSITY };
  const canvas = blankCanvas(width, height);
  try {
    // Chart.js checks the configuration itself, and its types know only a browser's canvas.
    const chart: Chart = Reflect.construct(Chart, [
      canvas,
      { type, data, options: { locale, ...(isRecord(options) && options), ...still } },
    ]);
    const bytes = canvas.toBuffer("image/png");
    chart.destroy();
    return { bytes, type: "png", width, height, isTurned: false, description };
  } catch (error) {
    for (const chart of Object.values(Chart.instances)) chart.destroy();
    throw new Undrawable(say("chartRefused", { detail: abridge(error instanceof Error ? error.message : "") }));
  }
}
