import { say } from "../../contracts/said.ts";
import type { DisplayItem } from "../display-list.ts";
import { TOLERANCE } from "../geometry.ts";
import { NotUnderstood } from "../obstacle.ts";
import type { Exclusion, TextWrapping } from "./exclusions.ts";
import type { Footnotes } from "./footnotes.ts";
import type { Cursor, FlowMark } from "./layout.ts";

/** Where a column ends, with what closes it there, such as a table's border. */
export interface Cut {
  cursor: Cursor;
  closing?: { items: readonly DisplayItem[]; marks: readonly FlowMark[]; height: number };
}

/** A line or a table's row: the least that goes to the next column together. */
export interface ColumnSlice {
  /** How far down it needs room. */
  bottom: number;
  /** Where the next slice starts. */
  next: number;
  items: readonly DisplayItem[];
  marks: readonly FlowMark[];
  mayBreakBefore: boolean;
  startsBlock: boolean;
  /** Room that its footnotes must leave for a line that is kept with it. */
  keptBelow?: number;
  /** Ends the column just before it. */
  cut(): Cut;
}

/** Why a column ended, and so why the next one begins. With `start`, a section or paragraph asked for a new page. */
export type Cause = "overflow" | "column" | "page" | "start";

export interface ColumnSetting {
  x: number;
  width: number;
  top: number;
  bottom: number;
  wrapping: TextWrapping;
  /** No column that follows would have more room, so this one takes a first slice in any case. */
  mustAdvance: boolean;
  isCutOff?: boolean | undefined;
  /** Only a column of a page's body has these. */
  page?: { cause: Cause; isFirst: boolean; footnotes: Footnotes } | undefined;
}

/** Takes slices until one does not fit, and then goes back to the last place at which it may end. */
export class Column {
  readonly slices: ColumnSlice[] = [];
  /** What stands above the first slice only because the column begins there. */
  opening: readonly DisplayItem[] = [];
  exclusions: readonly Exclusion[];
  y: number;
  footnotes: Footnotes | undefined;
  end: (Cut & { cause: Cause }) | undefined;
  /** The state before each slice. */
  readonly #before: { y: number; footnotes: Footnotes | undefined }[] = [];

  constructor(readonly setting: ColumnSetting) {
    this.y = setting.top;
    this.exclusions = setting.wrapping.exclusions;
    this.footnotes = setting.page?.footnotes;
  }

  /** Where the room for text ends. */
  get floor(): number {
    return this.setting.bottom - (this.footnotes?.height ?? 0);
  }

  get isForced(): boolean {
    return this.setting.mustAdvance && this.slices.length === 0;
  }

  get items(): DisplayItem[] {
    const items = [...this.opening];
    for (const slice of this.slices) for (const item of slice.items) items.push(item);
    return this.end?.closing ? items.concat(this.end.closing.items) : items.slice();
  }

  get marks(): FlowMark[] {
    const marks: FlowMark[] = [];
    for (const slice of this.slices) for (const mark of slice.marks) marks.push(mark);
    return this.end?.closing ? marks.concat(this.end.closing.marks) : marks;
  }

  /** Says whether the slice was taken. If not, the column has ended. */
  add(slice: ColumnSlice): boolean {
    const { isForced, setting } = this;
    let { footnotes } = this;
    let fits = slice.bottom <= this.floor + TOLERANCE;
    if (slice.marks.length > 0 && (fits || isForced)) {
      fits = !slice.marks.some((mark) => mark.kind === "anchor" && setting.wrapping.postponed.has(mark.float));
      const notes = slice.marks.flatMap((mark) => (mark.kind === "note" ? mark.note : []));
      if (footnotes && notes.length > 0) {
        footnotes = footnotes.admit(notes, setting.bottom - slice.bottom - (slice.keptBelow ?? 0), isForced);
        fits &&= footnotes !== undefined;
      }
    }
    if (!fits && !isForced) return this.refuse(slice);
    if (
      slice.bottom > this.floor + TOLERANCE &&
      setting.page &&
      this.exclusions.some(({ y, height }) => y + height >= this.floor)
    ) {
      throw new NotUnderstood(say("crowdingFloatObstacle"));
    }
    this.#before.push({ y: this.y, footnotes: this.footnotes });
    this.slices.push(slice);
    this.y = slice.next;
    this.footnotes = footnotes;
    return true;
  }

  /** Ends the column because this slice does not fit. What is kept together over a whole column is broken after all. */
  refuse(slice: Pick<ColumnSlice, "mayBreakBefore" | "cut">): false {
    const { slices, setting } = this;
    const mayBreak = slice.mayBreakBefore || setting.isCutOff;
    const allowed = mayBreak ? slices.length : slices.findLastIndex(({ mayBreakBefore }) => mayBreakBefore);
    const count = allowed > 0 ? allowed : setting.mustAdvance ? slices.length : 0;
    const first = slices[count] ?? slice;
    Object.assign(this, this.#before[count]);
    slices.length = count;
    return this.stop(first.cut(), "overflow");
  }

  stop(cut: Cut, cause: Cause): false {
    this.end = { ...cut, cause };
    this.y += cut.closing?.height ?? 0;
    return false;
  }
}
