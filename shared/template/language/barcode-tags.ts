import { say } from "../../contracts/said.ts";
import { type BarcodeSettings, brokenTag, type Symbology, symbologies, type Tag } from "./tag.ts";

const MEASURES = ["height", "width", "moduleWidth", "fontSize"] as const;
const MOST_MM = 300;
/** Docmosis's settings that change nothing here: every code is drawn sharp, with the quiet zone of its standard. */
const IDLE = /^(?:dpi|wideFactor|doQuietZone|quietZone\w*|margin|orientation(?==0$))/i;

/** Takes `code128`, `Code 128` or `EAN-13`. */
export function symbologyOf(name: string): Symbology | undefined {
  const plain = name.toLowerCase().replace(/[\s_-]/g, "");
  return symbologies.find((each) => each === plain);
}

/** Reads `name:default value:type:key=value`, of which only the name must be there. It may be an expression in braces. */
export function readBarcodeTag(prefix: string, source: string, tag: Tag): { name: string; settings: BarcodeSettings } {
  const [, name = "", rest = ""] = /^(\{.*\}|[^:]*):?(.*)$/s.exec(source) ?? [];
  if (!name.trim()) throw brokenTag(tag, say("namesNoField"), say("writeField", { example: `${prefix}:number` }));
  const settings: BarcodeSettings = { symbology: prefix === "qrcode" ? "qrcode" : undefined };
  const parts = rest.split(":");
  while (/^\s*\w+=/.test(parts.at(-1) ?? "")) readSetting(parts.pop()?.trim() ?? "", settings, tag);
  const last = parts.at(-1)?.trim() ?? "";
  const symbology = symbologyOf(last);
  if (symbology) {
    settings.symbology = symbology;
    parts.pop();
  } else if (last && prefix === "barcode") {
    throw brokenTag(tag, say("unknownBarcode", { name: last }), say("useOneOf", { names: symbologies.join(", ") }));
  }
  settings.fallback = parts.join(":").trim() || undefined;
  return { name: name.trim(), settings };
}

function readSetting(setting: string, settings: BarcodeSettings, tag: Tag): void {
  const [key = "", value = ""] = setting.split("=");
  const measure = MEASURES.find((each) => each.toLowerCase() === key.toLowerCase());
  const amount = Number.parseFloat(value);
  if (measure && amount <= MOST_MM && (amount > 0 || (amount === 0 && measure === "fontSize")))
    settings[measure] = amount;
  else if (/^ec=[LMQH]$/i.test(setting)) settings.errorCorrection = value.toUpperCase();
  else if (!IDLE.test(setting) && !/^ec=false$/i.test(setting)) {
    const nextStep = say("useBarcodeSettings", { most: MOST_MM });
    throw brokenTag(tag, say("unknownSetting", { name: setting }), nextStep);
  }
}
