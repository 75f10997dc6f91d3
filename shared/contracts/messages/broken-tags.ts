/** Why a template cannot be read, and what to do about it. */
export const brokenTagMessages = {
  tagOpen: { en: "is not closed with {close}", de: "wird nicht mit {close} geschlossen" },
  tagEmpty: { en: "is empty", de: "ist leer" },
  assignsToNoVariable: {
    en: "assigns to a name that is no variable",
    de: "weist einem Namen etwas zu, der keine Variable ist",
  },
  unknownDirective: {
    en: "uses the directive :{name}, which is not supported",
    de: "verwendet die Anweisung :{name}, die nicht unterstützt wird",
  },
  foreignTag: { en: "uses {what}, which is not supported", de: "verwendet {what}, was nicht unterstützt wird" },
  insertsNothing: { en: "names nothing to insert", de: "nennt nichts, was einzufügen wäre" },
  unknownRenderer: { en: "uses the unknown renderer {name}", de: "verwendet die unbekannte Darstellung {name}" },
  expressionOpen: { en: 'does not end its expression with "}"', de: "beendet seinen Ausdruck nicht mit „}“" },
  namesNoField: { en: "names no field", de: "nennt kein Feld" },
  unknownBarcode: {
    en: "asks for the barcode {name}, which is not supported",
    de: "verlangt den Barcode {name}, der nicht unterstützt wird",
  },
  unknownSetting: {
    en: "has the setting {name}, which is not supported",
    de: "hat die Einstellung {name}, die nicht unterstützt wird",
  },
  endWithoutStart: { en: "ends a block that was never started", de: "beendet einen Block, der nie begonnen wurde" },
  blockOpen: { en: "starts a block that is never closed", de: "beginnt einen Block, der nie geschlossen wird" },
  elseOutside: { en: "is not directly inside a condition", de: "steht nicht unmittelbar in einer Bedingung" },
  elseAfterLast: { en: "follows the condition's last branch", de: "folgt auf den letzten Zweig der Bedingung" },
  rawXml: { en: "inserts raw XML, which is not allowed", de: "fügt rohes XML ein, was nicht erlaubt ist" },
  cannotRepeat: { en: "cannot repeat {name}", de: "kann {name} nicht wiederholen" },
  unknownFunction: { en: "uses the unknown function {name}", de: "verwendet die unbekannte Funktion {name}" },
  fewArguments: {
    en: "gives {name} too few arguments: it needs {count}",
    de: "gibt {name} zu wenige Argumente: Nötig sind {count}",
  },
  manyArguments: {
    en: "gives {name} too many arguments: it takes {count}",
    de: "gibt {name} zu viele Argumente: Möglich sind {count}",
  },
  endsEarly: { en: "ends where {what} should follow", de: "endet, wo {what} folgen müsste" },
  quoteOpen: { en: "has a quote that is not closed", de: "hat ein Anführungszeichen, das nicht geschlossen wird" },
  unexpectedToken: { en: 'has "{found}" where {what} should be', de: "hat „{found}“, wo {what} stehen müsste" },
  columnOutsideTable: {
    en: "is for a column, but is not in a Word table",
    de: "gilt für eine Spalte, steht aber in keiner Word-Tabelle",
  },
  crossesParagraph: {
    en: "reaches into or out of a paragraph that lies inside another",
    de: "reicht über die Grenze eines Absatzes, der in einem anderen liegt",
  },
  endsInOtherTable: { en: "has its end tag in another table", de: "hat seinen End-Tag in einer anderen Tabelle" },
  outsideTable: { en: "is not inside a table", de: "steht in keiner Tabelle" },
  dividesRow: {
    en: "cannot divide the row or table that it stands in",
    de: "kann die Zeile oder Tabelle, in der er steht, nicht teilen",
  },
  columnInRepeat: {
    en: "decides about a whole column, but stands in a repeated row",
    de: "entscheidet über eine ganze Spalte, steht aber in einer wiederholten Zeile",
  },
  sharesColumn: { en: "shares a column with {other}", de: "teilt eine Spalte mit {other}" },
  raggedColumns: {
    en: "would give each row its own number of columns",
    de: "gäbe jeder Zeile eine eigene Zahl von Spalten",
  },
  columnLacking: { en: "is for a column that some rows lack", de: "gilt für eine Spalte, die manchen Zeilen fehlt" },
  cutsMergedCell: {
    en: "repeats only a part of a merged cell",
    de: "wiederholt nur einen Teil einer verbundenen Zelle",
  },
  componentCycle: {
    en: "makes the cycle {cycle}, which would pass the limit of {count} levels of nesting",
    de: "bildet den Kreis {cycle}, der die Grenze von {count} Ebenen überschreiten würde",
  },
  carbone: {
    en: "Tags such as {tag} use Carbone's notation, which is not supported.",
    de: "Tags wie {tag} verwenden die Schreibweise von Carbone, die nicht unterstützt wird.",
  },
  templateLimit: {
    en: "The template passes the limit of {amount} {what}.",
    de: "Die Vorlage überschreitet die Grenze von {amount} {what}.",
  },
  letterheadRule: {
    en: "It must have one section and no body text.",
    de: "Er muss einen Abschnitt und darf keinen Haupttext haben.",
  },
  removeSectionBreaks: { en: "Remove its section breaks.", de: "Entfernen Sie seine Abschnittsumbrüche." },
  tickFirstPage: {
    en: 'For another first page, tick "Different first page".',
    de: "Wählen Sie für eine abweichende erste Seite „Erste Seite anders“.",
  },
  moveIntoHeader: {
    en: "Move that into the header or footer, or remove it.",
    de: "Verschieben Sie das in die Kopf- oder Fußzeile oder entfernen Sie es.",
  },
  correctTag: { en: "Correct the tag.", de: "Korrigieren Sie den Tag." },
  correctTags: { en: "Correct these tags.", de: "Korrigieren Sie diese Tags." },
  closeTag: {
    en: "Close the tag within {count} characters.",
    de: "Schließen Sie den Tag innerhalb von {count} Zeichen.",
  },
  printDelimiter: {
    en: "To print {open} itself, write {literal}.",
    de: "Um {open} selbst auszugeben, schreiben Sie {literal}.",
  },
  fillEmptyTag: {
    en: "Write a field's name in it, or remove it.",
    de: "Schreiben Sie einen Feldnamen hinein oder entfernen Sie ihn.",
  },
  setVariable: { en: "To set a variable, write <<$name=value>>.", de: "Eine Variable setzen Sie mit <<$name=wert>>." },
  printComparison: {
    en: "To print a comparison, put it in braces.",
    de: "Einen Vergleich geben Sie in geschweiften Klammern aus.",
  },
  writeIdentifier: {
    en: "Write an identifier after the colon.",
    de: "Schreiben Sie eine Kennung hinter den Doppelpunkt.",
  },
  writeField: {
    en: "Write the field after the colon, as in {example}.",
    de: "Schreiben Sie das Feld hinter den Doppelpunkt, etwa {example}.",
  },
  writeMergeField: {
    en: "Write the field's name after MERGEFIELD.",
    de: "Schreiben Sie den Feldnamen hinter MERGEFIELD.",
  },
  useDirectives: {
    en: "Use :filter(…), {others} or :stepNdown.",
    de: "Verwenden Sie :filter(…), {others} oder :stepNdown.",
  },
  useRenderers: { en: "Use date, number or boolean.", de: "Verwenden Sie date, number oder boolean." },
  useBarcodeSettings: {
    en: "Use width, height or moduleWidth in millimetres up to {most}, fontSize, or ec=L, M, Q or H.",
    de: "Verwenden Sie width, height oder moduleWidth in Millimetern bis {most}, fontSize oder ec=L, M, Q oder H.",
  },
  useElements: { en: "Use w:p, w:tr or w:tbl.", de: "Verwenden Sie w:p, w:tr oder w:tbl." },
  useFunctions: { en: "Use one of: {names}.", de: "Möglich sind: {names}." },
  addStartTag: { en: "Remove it, or add its start tag.", de: "Entfernen Sie ihn oder ergänzen Sie seinen Start-Tag." },
  endBlockFirst: { en: "End that block first, with {end}.", de: "Beenden Sie zuerst jenen Block mit {end}." },
  addEndTag: { en: "Add {end} at its end.", de: "Ergänzen Sie {end} an seinem Ende." },
  putInCondition: {
    en: "Put it between <<cs_…>> and its <<es_>>.",
    de: "Setzen Sie ihn zwischen <<cs_…>> und das zugehörige <<es_>>.",
  },
  keepOneElse: {
    en: "Keep one <<else>>, after every <<else_{…}>>.",
    de: "Behalten Sie ein einziges <<else>>, hinter allen <<else_{…}>>.",
  },
  useOrdinaryTag: {
    en: "Use an ordinary tag, and format it in Word.",
    de: "Verwenden Sie einen gewöhnlichen Tag und formatieren Sie ihn in Word.",
  },
  putInCell: { en: "Put it into a cell.", de: "Setzen Sie ihn in eine Zelle." },
  fieldInBraces: {
    en: "To print a field whose name starts like this, write it in braces.",
    de: "Ein Feld, dessen Name so beginnt, schreiben Sie in geschweifte Klammern.",
  },
  ownRows: {
    en: "Give each block its own rows, or keep its tags within one cell.",
    de: "Geben Sie jedem Block eigene Zeilen oder halten Sie seine Tags in einer Zelle.",
  },
  retypeParagraphs: { en: "Retype these paragraphs in Word.", de: "Tippen Sie diese Absätze in Word neu." },
  sameTable: {
    en: "Put both tags into rows of the same table.",
    de: "Setzen Sie beide Tags in Zeilen derselben Tabelle.",
  },
  outsideOfTables: { en: "Outside of tables, use {other}.", de: "Verwenden Sie außerhalb von Tabellen {other}." },
  ownRow: { en: "Give it a row of its own.", de: "Geben Sie ihm eine eigene Zeile." },
  putInHeading: {
    en: "Put it into a row that is not repeated, such as the heading.",
    de: "Setzen Sie ihn in eine Zeile, die nicht wiederholt wird, etwa die Überschrift.",
  },
  filterColumns: {
    en: "To leave out repeated columns, filter their list.",
    de: "Um wiederholte Spalten wegzulassen, filtern Sie ihre Liste.",
  },
  repeatInHeading: {
    en: "Repeat the same columns in a row that is not repeated too, such as the heading.",
    de: "Wiederholen Sie dieselben Spalten auch in einer festen Zeile, etwa der Überschrift.",
  },
  cellInEveryRow: { en: "Give every row a cell there.", de: "Geben Sie jeder Zeile dort eine Zelle." },
  mergeAllOrNone: { en: "Merge all of its columns, or none.", de: "Verbinden Sie alle ihre Spalten oder keine." },
  noSelfInclusion: {
    en: "Do not let a component include itself, directly or through others.",
    de: "Ein Baustein darf sich nicht selbst einbinden, auch nicht über andere.",
  },
  rewriteNotation: {
    en: "Rewrite it in the angle or the brace notation, as the page on the template language shows.",
    de: "Schreiben Sie ihn in spitzen oder geschweiften Klammern, wie es die Seite zur Vorlagensprache zeigt.",
  },
  fieldNamedD: {
    en: 'If the data does have a field "d", set the syntax to "brace".',
    de: "Haben die Daten wirklich ein Feld „d“, wählen Sie die Schreibweise „brace“.",
  },
  lookForNesting: {
    en: "Look for blocks that nest or multiply more than intended, or split the data over several documents.",
    de: "Suchen Sie Blöcke, die sich ungewollt verschachteln oder vervielfachen, oder verteilen Sie die Daten auf mehrere Dokumente.",
  },
  fewerDependencies: {
    en: "Let fewer components and standard values depend on one another.",
    de: "Lassen Sie weniger Bausteine und Standardwerte voneinander abhängen.",
  },
  tagProblem: { en: "The tag {tag} {problem}.", de: "Der Tag {tag} {problem}." },
  tagInPlace: { en: "{text} in {place}", de: "{text} ({place})" },
  limitAtTag: {
    en: "The template passes the limit of {amount} {what} at {tag}.",
    de: "Die Vorlage überschreitet bei {tag} die Grenze von {amount} {what}.",
  },
  endOfOtherBlock: { en: "does not match the open block {other}", de: "passt nicht zum offenen Block {other}" },
  sharesRow: {
    en: "shares a row or paragraph with the block {other}",
    de: "teilt eine Zeile oder einen Absatz mit dem Block {other}",
  },
  unknownPrefix: { en: "the prefix {prefix}:", de: "das Präfix {prefix}:" },
  usePrefixes: {
    en: "Use op:, link:, html:, ref:, refLookup:, image:, qr:, chart:, barcode:, qrcode:, list:continue or list:reset.",
    de: "Verwenden Sie op:, link:, html:, ref:, refLookup:, image:, qr:, chart:, barcode:, qrcode:, list:continue oder list:reset.",
  },
  carboneNotation: { en: "Carbone's notation", de: "die Schreibweise von Carbone" },
  blockTags: { en: "<<rs_…>> or <<cs_…>> with <<es_>>", de: "<<rs_…>> oder <<cs_…>> mit <<es_>>" },
  letterheadSections: { en: "has {count} sections", de: "hat {count} Abschnitte" },
  letterheadText: {
    en: 'has body text in paragraph {number}: "{text}"',
    de: "hat Haupttext in Absatz {number}: „{text}“",
  },
  letterheadPicture: { en: "has a picture or shape in its body", de: "hat ein Bild oder eine Form im Haupttext" },
  letterheadProblem: { en: "The letterhead {problem}.", de: "Der Briefbogen {problem}." },
  resourceChain: {
    en: "The template passes the limit of {resourceRounds} stored items that each lead to the next.",
    de: "Die Vorlage überschreitet die Grenze von {resourceRounds} gespeicherten Einträgen, die jeweils zum nächsten führen.",
  },
  useOneOf: { en: "Use {names}.", de: "Möglich sind {names}." },
} as const;
