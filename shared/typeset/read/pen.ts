import { say } from "../../contracts/said.ts";
import { type FontChoice, type RunFormat, remember } from "../../docx/index.ts";
import type { Piece, ShapedWord, TextStyle } from "../content.ts";
import type { DocumentFonts, Typeface } from "../fonts/document-fonts.ts";
import type { Face, Glyph } from "../fonts/face.ts";
import { signOf } from "../fonts/symbol-fonts.ts";
import { wordOf } from "../lines/words.ts";
import { type MarkupSurvey, setOf } from "./survey.ts";
import { type Surroundings, textStyleOf } from "./text-style.ts";

/**
 * Word breaks a line after spaces and dashes, and nowhere else in these scripts: unlike Unicode's algorithm, not after a
 * slash. A hyphen that starts a word is a minus sign. Very long words come in parts, so that no step handles one whole.
 */
const TOKENS = / {1,64}|[\t\u00ad]|-?[^ \t\u00ad\-–—\u2002-\u2006\u2008-\u200b]{1,64}[-–—]{0,8}|./gsu;
const BREAKS_AFTER = /[-–—\u2002-\u2006\u2008-\u200b]$/;
const INVISIBLE = /[\u200b-\u200e\u2060\ufeff]/;
/** These need no shaping and run from left to right. Marks that combine with a letter are not among them. */
const KNOWN_SCRIPTS =
  /^(?![\p{C}\p{M}\u0600-\u08ff\u2e80-\u9fff\uff00-\uffef])[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Zyyy}]$/u;
const ligatureSettings = setOf("none standard standardContextual");

/** Turns text in one format into measured pieces. */
export class Pen {
  /** The style of its ordinary letters. */
  readonly style: TextStyle;
  readonly #typefaces = new Map<string | undefined, Typeface>();
  readonly #styles = new Map<Typeface, Map<Face, TextStyle[]>>();
  readonly #letters = new Map<string, [TextStyle, Glyph][]>();
  readonly #tokens = new Map<string, Piece[]>();

  constructor(
    readonly format: RunFormat,
    private readonly surroundings: Surroundings,
    private readonly fonts: DocumentFonts,
    private readonly survey: MarkupSurvey,
  ) {
    survey.format(format);
    survey.oneOf(ligatureSettings, format.ligatures, say("ligatureSetting"));
    if (format.isComplexScript || format.isRightToLeft) survey.refuse(say("complexScriptObstacle"));
    const typeface = this.#typeface(format.asciiFont);
    this.style = this.#style(typeface, typeface.face, false);
  }

  write(text: string, pieces: Piece[] = []): Piece[] {
    for (const token of text.normalize().match(TOKENS) ?? []) {
      for (const piece of remember(this.#tokens, token, () => this.#shape(token))) pieces.push(piece);
    }
    return pieces;
  }

  /** For a short text that is never broken, such as a page number. */
  word(text: string): ShapedWord {
    const letters = [...text].flatMap((character) => this.#letter(character));
    const style = letters[0]?.[0] ?? this.style;
    return wordOf(
      style,
      letters.flatMap(([, glyph]) => style.face.glyph(glyph.text) ?? []),
    );
  }

  #shape(token: string): Piece[] {
    if (token === "\t") return [{ kind: "tab", style: this.style }];
    if (token === "\u00ad") return [{ kind: "softHyphen", hyphen: this.word("-") }];
    const stretches: { style: TextStyle; glyphs: Glyph[] }[] = [];
    for (const character of token) {
      for (const [style, glyph] of this.#letter(character)) {
        const last = stretches.at(-1);
        if (last?.style === style) last.glyphs.push(glyph);
        else stretches.push({ style, glyphs: [glyph] });
      }
    }
    if (stretches.length === 0) stretches.push({ style: this.style, glyphs: [] });
    const ligates = this.format.ligatures !== "none" && this.format.letterSpacing === 0 && /\p{L}{2}/u.test(token);
    return stretches.map(({ style, glyphs }, index) =>
      wordOf(
        style,
        ligates ? style.face.ligate(glyphs) : glyphs.slice(),
        index === stretches.length - 1 && BREAKS_AFTER.test(token),
      ),
    );
  }

  #letter(character: string): [TextStyle, Glyph][] {
    return remember(this.#letters, character, () => {
      if (INVISIBLE.test(character)) return [];
      const { format, fonts, survey } = this;
      const typeface = this.#typeface(this.#fontOf(character));
      const plain = typeface.symbols ? signOf(typeface.symbols, character) : character.replace("\u2011", "-");
      if (!plain) return survey.refuse(say("symbolObstacle")) ?? [];
      if (!KNOWN_SCRIPTS.test(plain)) return survey.refuse(say("otherScriptsObstacle")) ?? [];
      // Word leaves a letter alone whose capital would be two, such as ß.
      const capital = plain.toUpperCase().length === plain.length ? plain.toUpperCase() : plain;
      const shown = format.capitals || format.smallCapitals ? capital : plain;
      const face = typeface.face.glyph(shown) ? typeface.face : fonts.borrow(shown, format);
      const glyph = face?.glyph(shown);
      if (!face || !glyph) return survey.refuse(say("missingCharacterObstacle")) ?? [];
      if (shown !== " ") fonts.noteUse(typeface);
      const isSmallCapital = format.smallCapitals && !format.capitals && (shown !== plain || shown === " ");
      return [[this.#style(typeface, face, isSmallCapital), glyph]];
    });
  }

  /** ECMA-376-1, 17.3.2.26. */
  #fontOf(character: string): FontChoice | undefined {
    const { asciiFont, highAnsiFont, eastAsianFont, fontHint } = this.format;
    if (character <= "\u007f") return asciiFont;
    return fontHint === "eastAsia" && !/\p{sc=Latn}/u.test(character) ? eastAsianFont : highAnsiFont;
  }

  #typeface(choice: FontChoice | undefined): Typeface {
    return remember(this.#typefaces, choice?.family, () => {
      const typeface = this.fonts.choose(choice, this.format);
      if (!typeface) this.survey.refuse(say("fontObstacle", { name: choice?.family ?? "" }));
      return typeface ?? this.fonts.standard();
    });
  }

  #style(typeface: Typeface, face: Face, isSmallCapital: boolean): TextStyle {
    const byFace = remember(this.#styles, typeface, () => new Map<Face, TextStyle[]>());
    const sizes = remember(byFace, face, () => []);
    const index = Number(isSmallCapital);
    sizes[index] ??= textStyleOf(this.format, { ...typeface, face }, isSmallCapital, this.surroundings, this.survey);
    return sizes[index];
  }
}
