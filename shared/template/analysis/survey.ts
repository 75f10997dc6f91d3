import { type Resource, type ResourceKind, type ResourceName, resourceKey } from "../../contracts/resources.ts";
import { Fill, type FillOptions } from "../interpreter/fill.ts";
import { resourceAsPart } from "../interpreter/inserted-values.ts";
import type { InsertNode, LoopNode, Program } from "../language/program.ts";
import type { Tag } from "../language/tag.ts";
import { compileChart } from "../pictures/chart-settings.ts";
import { compileQrCode } from "../pictures/qr-settings.ts";
import { componentProgram } from "../word/components.ts";
import { type ExpressionPosition, ExpressionReader } from "./expression-reader.ts";
import { Shape } from "./shape.ts";
import { GIVEN_OR_NOT } from "./sides.ts";

export interface ResourceReference extends ResourceName {
  /** The first that names it. */
  tag: Tag;
  found: boolean;
}

/** In steps: reading one tag, so that components which multiply are refused as quickly as when they are filled. */
const TAG_COST = 40;
const INSERTED = {
  link: "link",
  html: "html",
  picture: "picture",
  placeholder: "picture",
  barcode: "barcode",
  componentLookup: "component",
} as const;

/** What a program reads in all of its branches, and through the components, charts and codes that it names. */
export class Survey {
  readonly root = new Shape();
  readonly references = new Map<string, ResourceReference>();
  /** The kinds of stored item that some tag lets the data name. */
  readonly lookups = new Set<ResourceKind>();
  private readonly fill: Fill;
  private readonly programs = new Map<Resource, Program>();
  private readonly reader = new ExpressionReader((identifier, tag) =>
    this.refer({ kind: "standardValue", identifier }, tag),
  );

  constructor(options: FillOptions = {}) {
    this.fill = new Fill({}, options);
  }

  read(program: Program, items: ExpressionPosition["items"] = [this.root]): this {
    const { reader } = this;
    this.fill.spend(program.length * TAG_COST, undefined);
    for (const node of program) {
      if (node.kind === "value") {
        const shape = reader.read(node.expression, "text", { items, tag: node.tag });
        if (shape && node.optional) shape.sides ??= GIVEN_OR_NOT;
      } else if (node.kind === "assign") {
        reader.variables.set(node.name, reader.read(node.expression, "value", { items, tag: node.tag }));
      } else if (node.kind === "condition") {
        for (const { expression, tag, body } of node.branches) {
          if (expression) reader.condition(expression, { items, tag });
          this.within(tag, body, items);
        }
      } else if (node.kind === "insert") this.insert(node, items);
      else if ("body" in node) this.loop(node, items);
    }
    return this;
  }

  private loop({ kind, expression, tag, body }: LoopNode, items: ExpressionPosition["items"]): void {
    const shape = this.reader.read(expression, "value", { items, tag });
    const item = shape?.element(kind === "repeat" ? "list" : "section");
    if (shape && kind !== "repeat") shape.sides ??= GIVEN_OR_NOT;
    // A section on a comparison, like an inverse, stays with the item that it is in.
    const entered = kind === "repeat" ? (item ?? new Shape()) : kind === "section" && item;
    this.within(tag, body, entered ? [entered, ...items] : items);
  }

  private insert({ insertion, tag }: InsertNode, items: ExpressionPosition["items"]): void {
    if (insertion.type === "componentLookup") this.lookups.add("component");
    if (insertion.type === "picture" || (insertion.type === "placeholder" && !insertion.settings))
      this.lookups.add("image");
    if ("settings" in insertion && insertion.settings) {
      const shape = this.reader.read(insertion.expression, "barcode", { items, tag });
      if (shape) shape.symbology ??= insertion.settings.symbology ?? "code128";
    } else if ("expression" in insertion)
      this.reader.read(insertion.expression, INSERTED[insertion.type], { items, tag });
    if (!("identifier" in insertion)) return;
    const resource = this.refer({ kind: insertion.type, identifier: insertion.identifier }, tag);
    if (!resource) return;
    const program = this.programs.get(resource) ?? programOf(resource);
    this.programs.set(resource, program);
    if (resource.kind === "component")
      this.fill.include(resource.identifier, tag, () => this.within(tag, program, items));
    else this.within(tag, program, items);
  }

  private within(tag: Tag, program: Program, items: ExpressionPosition["items"]): void {
    this.fill.enter(tag);
    this.read(program, items);
    this.fill.leave();
  }

  private refer(name: ResourceName, tag: Tag): Resource | undefined {
    const resource = this.fill.lookUp(name.kind, name.identifier, tag);
    if (!this.references.has(resourceKey(name)))
      this.references.set(resourceKey(name), { ...name, tag, found: Boolean(resource) });
    return resource;
  }

  get resources(): ResourceName[] {
    return Array.from(this.references.values(), ({ kind, identifier }) => ({ kind, identifier }));
  }
}

export function programOf(resource: Resource): Program {
  switch (resource.kind) {
    case "component":
      return componentProgram(resource);
    case "chart":
      return compileChart(resource.content, resourceAsPart(resource));
    case "qr":
      return [...compileQrCode(resource.content, resourceAsPart(resource)).programs.values()].flat();
    default:
      return [];
  }
}
