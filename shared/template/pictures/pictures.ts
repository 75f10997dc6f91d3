import { createHash } from "node:crypto";
import { stringify } from "lossless-json";
import type { PlacedPicture } from "../../contracts/documents.ts";
import { say } from "../../contracts/said.ts";
import { evaluate, evaluateShown } from "../interpreter/evaluate.ts";
import { fieldOf } from "../interpreter/field-paths.ts";
import type { Fill } from "../interpreter/fill.ts";
import { resourceAsPart, warnOfMissing } from "../interpreter/inserted-values.ts";
import type { Scope } from "../interpreter/scope.ts";
import { symbologyOf } from "../language/barcode-tags.ts";
import { pathOf } from "../language/expression.ts";
import { nodesOf, type Program } from "../language/program.ts";
import type { BarcodeSettings, PictureInsertion, Tag } from "../language/tag.ts";
import type { TextProgram } from "../text/text-program.ts";
import { asItIs, fillText } from "../text/text-writer.ts";
import { isBlank, textOf } from "../values/value.ts";
import { compileChart, fillChart } from "./chart-settings.ts";
import { decodePicture, measurePicture, type Picture, Undrawable } from "./picture.ts";
import { compileQrCode, fillQrCode } from "./qr-settings.ts";

type Drawing = typeof import("./drawing/index.ts");
type Barcodes = typeof import("./barcodes.ts");

/** In steps: each takes about as long as writing this many pieces of text. */
const COSTS = { placing: 200, decodingCharacter: 1 / 32, qr: 30_000, chart: 400_000 };

/** How data that was written for Docmosis names a stored picture. */
const STORED_PICTURE = /^\[userImage:(.{1,200})\]$/;

/** The pictures of one fill. Each is decoded or drawn once, however often it is shown. */
export class Pictures {
  private readonly made = new Map<unknown, Picture>();
  private readonly charts = new Map<string, TextProgram>();
  private readonly codes = new Map<string, ReturnType<typeof compileQrCode>>();

  private constructor(
    private readonly drawing: Drawing | undefined,
    private readonly barcodes: Barcodes | undefined,
  ) {}

  /** The drawing code is native and large, so only a fill that has something to draw loads it. */
  static async load({ options: { resources = [] } }: Fill, program: Program): Promise<Pictures> {
    const draws = resources.some(({ kind }) => kind === "qr" || kind === "chart");
    const mayShowCode = resources.some(({ kind }) => kind === "component") || hasPictureFromData(program);
    return new Pictures(
      draws ? await import("./drawing/index.ts") : undefined,
      mayShowCode ? await import("./barcodes.ts") : undefined,
    );
  }

  /** What a tag shows. Data that cannot be shown gives a warning. */
  read(insertion: PictureInsertion, scope: Scope, tag: Tag): Picture | undefined {
    const { fill } = scope;
    fill.spend(COSTS.placing, tag);
    try {
      if ("expression" in insertion) {
        const settings = "settings" in insertion ? insertion.settings : undefined;
        const given = (settings?.fallback ? evaluate : evaluateShown)(insertion.expression, scope, tag);
        const value = isBlank(given) ? settings?.fallback : given;
        if (value === undefined) return undefined;
        const code = this.barcode(value, settings, fill, tag);
        if (code) return code;
        const [, stored] = STORED_PICTURE.exec(textOf(value) ?? "") ?? [];
        if (stored) return this.read({ type: "image", identifier: stored }, scope, tag);
        const description = pathOf(insertion.expression) ?? "";
        const picture = this.once(value, () => {
          if (value instanceof Uint8Array) return measurePicture(value, description);
          const text = textOf(value)?.trim() ?? "";
          fill.spend(text.length * COSTS.decodingCharacter, tag);
          return decodePicture(text, description);
        });
        tell(
          fill,
          "picture",
          () => `${description}: ${createHash("sha256").update(picture.bytes).digest("hex").slice(0, 12)}`,
        );
        return picture;
      }
      const { type, identifier } = insertion;
      const picture = this[type](identifier, scope, tag);
      if (!picture) warnOfMissing({ kind: type, identifier }, scope, tag);
      return picture;
    } catch (error) {
      if (!(error instanceof Undrawable)) throw error;
      const field = "expression" in insertion ? fieldOf(insertion.expression, scope) : undefined;
      fill.warnForTag("PICTURE_NOT_SHOWN", tag, () => ({
        problem: say("showsNothing", { why: error.said }),
        field,
      }));
      return undefined;
    }
  }

  /** Undefined unless the tag asks for a barcode, or the value does, as `90127123:code39`. */
  private barcode(value: unknown, given: BarcodeSettings | undefined, fill: Fill, tag: Tag): Picture | undefined {
    const { barcodes } = this;
    const text = typeof value === "string" ? value : "";
    const colon = text.lastIndexOf(":");
    const named = colon > 0 && !given?.symbology ? symbologyOf(text.slice(colon + 1, colon + 20)) : undefined;
    if (!barcodes || !(given || named)) return undefined;
    const settings = given ?? { symbology: named };
    const content = named ? text.slice(0, colon) : value;
    const key = stringify(["barcode", content, settings]) ?? "";
    fill.spend(key.length * COSTS.decodingCharacter, tag);
    const symbology = named ?? settings.symbology ?? "code128";
    tell(fill, "code", () => `${symbology}: ${textOf(content) ?? stringify(content, null, 1)}`);
    return this.once(`${named} ${key}`, () => {
      fill.spend(symbology === "swissqr" ? COSTS.chart : COSTS.qr, tag);
      return barcodes.drawBarcode(content, symbology, settings);
    });
  }

  private image(identifier: string, { fill }: Scope, tag: Tag): Picture | undefined {
    const bytes = fill.lookUp("image", identifier, tag)?.content;
    if (bytes) tell(fill, "picture", () => identifier);
    return bytes && this.once(bytes, () => measurePicture(bytes, identifier));
  }

  private qr(identifier: string, scope: Scope, tag: Tag): Picture | undefined {
    const { drawing } = this;
    const settings = scope.fill.lookUp("qr", identifier, tag)?.content;
    if (!settings || !drawing) return undefined;
    const compiled = this.codes.get(identifier) ?? compileQrCode(settings, resourceAsPart({ kind: "qr", identifier }));
    this.codes.set(identifier, compiled);
    const code = fillQrCode(compiled, (program) => fillText(program, scope, asItIs));
    tell(scope.fill, "code", () => `${identifier}: ${code.inWords} ${code.caption}`);
    return this.once(JSON.stringify(["qr", identifier, code]), () => {
      scope.fill.spend(COSTS.qr, tag);
      return drawing.drawQrCode({ ...code, caption: drawing.drawable(code.caption, scope.fill, tag) }, identifier);
    });
  }

  private chart(identifier: string, scope: Scope, tag: Tag): Picture | undefined {
    const { drawing } = this;
    const { fill } = scope;
    const settings = fill.lookUp("chart", identifier, tag)?.content;
    if (!settings || !drawing) return undefined;
    const program =
      this.charts.get(identifier) ?? compileChart(settings, resourceAsPart({ kind: "chart", identifier }));
    this.charts.set(identifier, program);
    const { source, values } = fillChart(program, scope);
    tell(fill, "picture", () => `${identifier}: ${values.join(" · ")}`);
    return this.once(JSON.stringify(["chart", identifier, source]), () => {
      fill.spend(COSTS.chart, tag);
      const drawable = (text: string): string => drawing.drawable(text, fill, tag);
      return drawing.drawChart({ ...settings, configuration: source }, { locale: fill.locale, drawable }, identifier);
    });
  }

  private once(key: unknown, make: () => Picture): Picture {
    const picture = this.made.get(key) ?? make();
    this.made.set(key, picture);
    return picture;
  }
}

function tell({ options }: Fill, kind: PlacedPicture["kind"], describe: () => string): void {
  options.listener?.picture?.({ kind, text: describe().replace(/\s+/g, " ").trim() });
}

function hasPictureFromData(program: Program): boolean {
  return [...nodesOf(program)].some(
    (node) => node.kind === "insert" && ["barcode", "placeholder", "picture"].includes(node.insertion.type),
  );
}
