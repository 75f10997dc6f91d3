import { templateLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { escapeXml, type PackageEdits, pack, readZip, valueInAddress, writeZip } from "../../../docx/index.ts";
import type { Fill } from "../../interpreter/fill.ts";
import { abridge, pastLimit, type Tag } from "../../language/tag.ts";
import { safeAddress } from "../../values/rich-text.ts";
import type { PartSlot, Slot } from "../steps.ts";

interface OpenSlot {
  slot: Slot;
  text: string;
  /** The part that a relationship made within this slot belongs to. */
  part: string;
  /** The filled entries of a part that is a ZIP archive itself. */
  entries?: Map<string, string>;
}

/** A part or a link counts as work by its length, since it is no part of the story's output. */
const CHARACTERS_PER_STEP = 8;

export function warnOfUnfilled(tag: Tag, fill: Fill): void {
  fill.warn("TAG_NOT_FILLED", tag, say("leftAsTyped"));
}

/** Gathers what is written into slots, which nest: a chart is a slot, and so is its title. */
export class SlotWriter {
  private readonly open: OpenSlot[] = [];

  constructor(
    private readonly story: string,
    private readonly edits: PackageEdits,
  ) {}

  get isOpen(): boolean {
    return this.open.length > 0;
  }

  enter(slot: Slot): void {
    const around = this.open.at(-1)?.part ?? this.story;
    const part = slot.holds === "part" ? (slot.importedBy ?? this.edits).useOrCopyPart(slot.name) : around;
    this.open.push({ slot, text: "", part });
  }

  literal(text: string): void {
    const current = this.open.at(-1);
    if (!current) return;
    current.text += text;
    if (current.text.length > templateLimits.outputBytes)
      throw pastLimit(undefined, templateLimits.outputBytes, say("outputBytes"));
  }

  value(text: string): void {
    const current = this.open.at(-1);
    this.literal(current?.slot.holds === "address" ? valueInAddress(current.text, text) : text);
  }

  /** Gives the XML that the slot stands for, unless an outer slot has taken it. */
  leave(fill: Fill): string {
    const current = this.open.pop();
    if (!current) return "";
    fill.spend(current.text.length / CHARACTERS_PER_STEP, undefined);
    const xml = escapeXml(this.resolve(current, fill));
    if (!this.isOpen) return xml;
    this.literal(xml);
    return "";
  }

  private resolve({ slot, text, part, entries }: OpenSlot, fill: Fill): string {
    if (slot.holds === "text") return text;
    if (slot.holds === "address") {
      const address = safeAddress(text);
      if (!address && text) {
        const problem = say("badLink", { link: abridge(text) });
        fill.warnForTag("NOT_A_LINK", slot.tag, () => ({ problem, value: abridge(text) }));
      }
      return this.edits.addRelationship(part, "hyperlink", address ?? "#", true);
    }
    if (slot.holds === "entry") {
      const workbook = this.open.at(-1);
      if (workbook) workbook.entries = new Map(workbook.entries).set(slot.name, text);
      return "";
    }
    this.edits.replacePart(part, entries ? this.repacked(slot, entries, fill) : text);
    if (part === slot.name && !slot.importedBy) return slot.id;
    const owner = slot.belongsToStory ? this.story : (this.open.at(-1)?.part ?? this.story);
    return this.edits.addRelationship(owner, slot.type, part);
  }

  private repacked({ name, importedBy }: PartSlot, entries: ReadonlyMap<string, string>, fill: Fill): Uint8Array {
    const original = (importedBy ?? this.edits).docx.bytes(name);
    fill.spend(original.length / CHARACTERS_PER_STEP, undefined);
    return writeZip(
      readZip(original).map((entry) => {
        const filled = entries.get(entry.name);
        return filled === undefined ? entry : pack(entry.name, filled);
      }),
    );
  }
}
