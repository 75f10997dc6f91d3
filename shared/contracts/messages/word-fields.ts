/** Why one of Word's own fields cannot be worked out. */
export const wordFieldMessages = {
  wordField: { en: "The field { {field} } {why}.", de: "Das Word-Feld { {field} } {why}." },
  useRepeat: { en: "Use a repeat instead", de: "Verwenden Sie stattdessen eine Wiederholung" },
  useTag: { en: "Use a tag instead", de: "Verwenden Sie stattdessen einen Tag" },
  useTags: { en: "Use tags instead", de: "Verwenden Sie stattdessen Tags" },
  useBarcodeTag: { en: "Use a barcode tag instead", de: "Verwenden Sie stattdessen einen Barcode-Tag" },
  useComponent: {
    en: "Use a picture or a component instead",
    de: "Verwenden Sie stattdessen ein Bild oder einen Baustein",
  },
  insertAgain: { en: "Insert it again in Word", de: "Fügen Sie es in Word erneut ein" },
  removeOrLock: {
    en: "Remove it, or lock it if they cannot change",
    de: "Entfernen Sie es oder sperren Sie es, wenn sie sich nicht ändern können",
  },
  sameBlock: { en: "Put both into the same block", de: "Setzen Sie beide in denselben Block" },
  manyResults: {
    en: "A field in a header or footer has more than {number} different results.",
    de: "Ein Feld in einer Kopf- oder Fußzeile hat mehr als {number} verschiedene Ergebnisse.",
  },
  usePageAlone: { en: "Use PAGE or NUMPAGES alone there.", de: "Verwenden Sie dort nur PAGE oder NUMPAGES." },
  movesBreaks: {
    en: "A field that depends on the pages changes where they break.",
    de: "Ein Feld, das von den Seiten abhängt, verändert deren Umbruch.",
  },
  sameLines: {
    en: "Give all its results the same number of lines.",
    de: "Geben Sie allen seinen Ergebnissen gleich viele Zeilen.",
  },
  nextRecord: {
    en: "steps to another record, but a document is filled from one",
    de: "springt zu einem anderen Datensatz, doch ein Dokument wird aus einem einzigen gefüllt",
  },
  asksPerson: { en: "asks a person for its text", de: "fragt eine Person nach seinem Text" },
  mailMergeOnly: {
    en: "is put together by Word's mail merge alone",
    de: "wird nur von Words Seriendruck zusammengesetzt",
  },
  readsDatabase: { en: "reads a database, which is never opened", de: "liest eine Datenbank, die nie geöffnet wird" },
  drawnByWord: { en: "is drawn by Word alone", de: "wird nur von Word gezeichnet" },
  givesNoLink: { en: "gives no web, mail or phone address", de: "ergibt keine Web-, Mail- oder Telefonadresse" },
  namesFile: {
    en: "names a file from the data, and no file is opened",
    de: "nennt eine Datei aus den Daten, doch es wird keine Datei geöffnet",
  },
  skipsRecord: {
    en: "holds for this data, so Word would make no document",
    de: "trifft auf diese Daten zu, sodass Word kein Dokument erzeugen würde",
  },
  crossesTable: {
    en: "reaches into or out of a table or content control",
    de: "reicht über die Grenze einer Tabelle oder eines Inhaltssteuerelements",
  },
  repeatedRow: {
    en: "names {cell}, whose row is repeated or left out",
    de: "nennt {cell}, dessen Zeile wiederholt oder weggelassen wird",
  },
  unevenLevels: {
    en: "does not begin and end in paragraphs of one level",
    de: "beginnt und endet nicht in Absätzen derselben Ebene",
  },
  listsTcFields: {
    en: "lists TC fields, bare captions or chapter numbers, which cannot be brought up to date",
    de: "listet TC-Felder, bloße Beschriftungen oder Kapitelnummern, die sich nicht aktualisieren lassen",
  },
  staleEntries: { en: "shows the entries and pages of the template", de: "zeigt die Einträge und Seiten der Vorlage" },
  noteNotNumbered: {
    en: "refers to a note that is numbered by the page or with signs",
    de: "verweist auf eine Fuß- oder Endnote, die seitenweise oder mit Zeichen gezählt wird",
  },
  lostTarget: {
    en: "refers to a place that this data leaves out",
    de: "verweist auf eine Stelle, die bei diesen Daten entfällt",
  },
  formatsNoDate: {
    en: 'formats "{value}", which is not a date such as 2026-03-12',
    de: "formatiert „{value}“, was kein Datum wie 2026-03-12 ist",
  },
  unknownFormat: {
    en: 'has the format "{format}", which is not supported there',
    de: "hat das Format „{format}“, das dort nicht unterstützt wird",
  },
  circularField: {
    en: "depends on itself, or on too many other fields",
    de: "hängt von sich selbst oder von zu vielen anderen Feldern ab",
  },
  noCondition: { en: "has no condition", de: "hat keine Bedingung" },
  noComparison: { en: "has a condition that is no comparison", de: "hat eine Bedingung, die kein Vergleich ist" },
  comparesText: { en: 'compares "{value}", which is not a number', de: "vergleicht „{value}“, was keine Zahl ist" },
  noProperty: {
    en: 'finds no text in the document property "{name}"',
    de: "findet keinen Text in der Dokumenteigenschaft „{name}“",
  },
  nestedSet: {
    en: 'reads "{name}", which a SET inside another field assigns',
    de: "liest „{name}“, das ein SET in einem anderen Feld zuweist",
  },
  calculatesText: {
    en: 'calculates with "{value}", which is not a number',
    de: "rechnet mit „{value}“, was keine Zahl ist",
  },
  noCell: { en: 'finds no cell or bookmark "{name}"', de: "findet keine Zelle oder Textmarke „{name}“" },
  badFormula: {
    en: 'has a formula that cannot be read at "{rest}"',
    de: "hat eine Formel, die bei „{rest}“ nicht lesbar ist",
  },
  needsOneNumber: {
    en: "needs one number where it finds none or several",
    de: "braucht eine Zahl, wo es keine oder mehrere findet",
  },
  notFinite: {
    en: "divides by zero, or gives too large a number",
    de: "teilt durch null oder ergibt eine zu große Zahl",
  },
  fieldProblem: { en: "The field {problem}.", de: "Das Word-Feld {problem}." },
  fieldAt: { en: "{ {instruction} } in {part} {problem}", de: "{ {instruction} } ({part}) {problem}" },
  itsEnd: { en: "its end", de: "ihrem Ende" },
} as const;
