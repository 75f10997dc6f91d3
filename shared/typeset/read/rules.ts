import { say } from "../../contracts/said.ts";
import { child, isSwitchedOn, type WordModel, wordValue } from "../../docx/index.ts";
import type { Rules } from "../content.ts";
import { type MarkupSurvey, setOf } from "./survey.ts";

/** The settings that are read, and those that bear only on editing, on the screen or on text that is refused anyway. */
const knownSettings = setOf(`
  w:compat w:defaultTabStop w:evenAndOddHeaders w:mirrorMargins w:autoHyphenation w:decimalSymbol w:footnotePr w:endnotePr
  w:themeFontLang w:clrSchemeMapping w:displayBackgroundShape w:activeWritingStyle w:attachedSchema w:attachedTemplate
  w:autoFormatOverride w:bordersDoNotSurroundFooter w:bordersDoNotSurroundHeader w:captions w:characterSpacingControl
  w:clickAndTypeStyle w:consecutiveHyphenLimit w:defaultTableStyle w:displayHorizontalDrawingGridEvery
  w:displayVerticalDrawingGridEvery w:doNotAutoCompressPictures w:doNotDisplayPageBoundaries w:doNotEmbedSmartTags
  w:doNotHyphenateCaps w:doNotIncludeSubdocsInStats w:doNotShadeFormData w:doNotTrackFormatting w:doNotTrackMoves
  w:doNotUseMarginsForDrawingGridOrigin w:docVars w:documentProtection w:documentType w:drawingGridHorizontalOrigin
  w:drawingGridHorizontalSpacing w:drawingGridVerticalOrigin w:drawingGridVerticalSpacing w:embedSystemFonts
  w:embedTrueTypeFonts w:hdrShapeDefaults w:hideGrammaticalErrors w:hideSpellingErrors w:hyphenationZone w:linkStyles
  w:listSeparator w:mailMerge w:noLineBreaksAfter w:noLineBreaksBefore w:noPunctuationKerning w:proofState
  w:removeDateAndTime w:removePersonalInformation w:revisionView w:rsids w:savePreviewPicture w:saveSubsetFonts
  w:shapeDefaults w:smartTagType w:strictFirstAndLastChars w:styleLockQFSet w:styleLockTheme w:stylePaneFormatFilter
  w:stylePaneSortMethod w:trackRevisions w:uiCompat97To2003 w:updateFields w:view w:writeProtection w:zoom m:mathPr
  w14:docId w14:defaultImageDpi w14:discardImageEditingData w15:docId w15:chartTrackingRefBased
`);

/** The same for the switches that keep the habits of earlier programs (ECMA-376-4, 14.8.3). */
const knownHabits = setOf(`
  w:compatSetting w:doNotUseHTMLParagraphAutoSpacing w:doNotExpandShiftReturn w:splitPgBreakAndParaMark
  w:useFELayout w:adjustLineHeightInTable w:applyBreakingRules w:balanceSingleByteDoubleByteWidth w:spaceForUL
  w:doNotLeaveBackslashAlone w:ulTrailSpace w:doNotSnapToGridInCell w:doNotUseEastAsianBreakRules w:doNotWrapTextWithPunct
  w:useAltKinsokuLineBreakRules w:displayHangulFixedWidth w:selectFldWithFirstOrLastChar w:useNormalStyleForList
`);

/** The mapping of theme colours that `Theme` assumes. */
const usualColors = Object.entries({ "w:bg1": "light1", "w:t1": "dark1", "w:bg2": "light2", "w:t2": "dark2" });
const WORD_2013 = 15;

export function readLayoutRules(model: WordModel, survey: MarkupSurvey): Rules {
  const root = model.definitions("settings")?.root;
  const habits = child(root, "w:compat");
  survey.children(root, knownSettings);
  survey.children(habits, knownHabits);
  const mapping = child(root, "w:clrSchemeMapping")?.attributes;
  if (usualColors.some(([role, color]) => (mapping?.[role] ?? color) !== color))
    survey.refuse(say("themeColoursObstacle"));

  const { compatibilityMode, defaultTabStop, hasEvenPageHeaders } = model.settings;
  const isModern = compatibilityMode >= WORD_2013;
  return {
    isModern,
    defaultTabStop: Math.max(defaultTabStop, 1),
    hasEvenPageHeaders,
    decimalSymbol: wordValue(root, "w:decimalSymbol") ?? ".",
    mirrorsMargins: isSwitchedOn(child(root, "w:mirrorMargins")),
    hyphenates: isSwitchedOn(child(root, "w:autoHyphenation")),
    addsSpacing: isSwitchedOn(child(habits, "w:doNotUseHTMLParagraphAutoSpacing")),
    justifiesBeforeBreak: !isSwitchedOn(child(habits, "w:doNotExpandShiftReturn")),
    movesMarkPastPageBreak: !isModern && isSwitchedOn(child(habits, "w:splitPgBreakAndParaMark")),
  };
}
