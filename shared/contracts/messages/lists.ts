/** What is wrong with a batch's list, or with the batch. */
export const listMessages = {
  cellError: { en: "shows the error {error}", de: "zeigt den Fehler {error}" },
  lostDigits: {
    en: "has {what}, a long number whose last digits the spreadsheet has dropped",
    de: "enthält {what}, eine lange Zahl, deren letzte Stellen die Tabellenkalkulation verworfen hat",
  },
  fifteenDigits: {
    en: "has {what}, a number of which a spreadsheet keeps only 15 digits",
    de: "enthält {what}, eine Zahl, von der eine Tabellenkalkulation nur 15 Stellen behält",
  },
  impossibleDate: { en: "has a date that no calendar has", de: "enthält ein Datum, das es nicht gibt" },
  noResult: { en: "has a formula without a result", de: "enthält eine Formel ohne Ergebnis" },
  droppedZero: {
    en: "A spreadsheet may have dropped a leading zero",
    de: "Vielleicht hat eine Tabellenkalkulation die führende Null entfernt",
  },
  saveWorkbook: {
    en: "Open the workbook and save it again",
    de: "Öffnen Sie die Arbeitsmappe und speichern Sie sie erneut",
  },
  onlyNote: {
    en: "It has nothing but {what}, so it may be a note and no record.",
    de: "Sie enthält nur {what} und ist vielleicht eine Notiz statt eines Datensatzes.",
  },
  mayBeTotal: {
    en: "It looks like a row of totals, so it may be no record.",
    de: "Sie sieht aus wie eine Summenzeile und ist vielleicht kein Datensatz.",
  },
  mayBeHeader: {
    en: "It looks like a second header, so it may be no record.",
    de: "Sie sieht aus wie eine zweite Kopfzeile und ist vielleicht kein Datensatz.",
  },
  mayBeFooter: {
    en: "It looks like the footer of a report, so it may be no record.",
    de: "Sie sieht aus wie die Fußzeile eines Berichts und ist vielleicht kein Datensatz.",
  },
  manyValues: {
    en: "It has more values than the header has columns.",
    de: "Sie hat mehr Werte, als die Kopfzeile Spalten hat.",
  },
  quoteSeparator: {
    en: "A value with the separator in it must stand in quotes.",
    de: "Ein Wert, der das Trennzeichen enthält, muss in Anführungszeichen stehen.",
  },
  fewValues: {
    en: "It has {number} values, and the header {columns}.",
    de: "Sie hat {number} Werte, die Kopfzeile {columns}.",
  },
  quoteLineBreak: {
    en: "A value with a line break in it must stand in quotes.",
    de: "Ein Wert mit Zeilenumbruch muss in Anführungszeichen stehen.",
  },
  noExternalId: {
    en: "It has no {field}, by which it could be found and erased.",
    de: "Ihr fehlt {field}, womit sie sich finden und löschen ließe.",
  },
  rowInDoubt: { en: "The list's {place} is in doubt.", de: "{place} der Liste ist zweifelhaft." },
  correctOrRetry: {
    en: "Correct its data, or retry to take it as it is.",
    de: "Korrigieren Sie ihre Daten oder wiederholen Sie sie, um sie so zu übernehmen.",
  },
  unknownListLocale: { en: "There is no locale {what}.", de: "Das Gebietsschema {what} gibt es nicht." },
  nameLocale: { en: "Name one such as de or en-US.", de: "Nennen Sie eines wie de oder en-US." },
  sayListLocale: {
    en: "Say how the list is written: give its locale (listLocale, or --list-locale), such as de, en-GB or en-US.",
    shown: "Choose how the list writes numbers and dates.",
    de: "Wählen Sie, wie die Liste Zahlen und Daten schreibt.",
  },
  valueOpen: { en: "is never closed", de: "der nie geschlossen wird" },
  textAfterValue: { en: "is followed by more text", de: "auf den weiterer Text folgt" },
  doubleQuotes: {
    en: 'Put the whole value in quotes, and write each quote inside it twice ("").',
    de: 'Setzen Sie den ganzen Wert in Anführungszeichen und verdoppeln Sie jedes darin ("").',
  },
  columnsClash: {
    en: "The columns {what} and {what2} both fill {field}.",
    de: "Die Spalten {what} und {what2} füllen beide {field}.",
  },
  renameColumn: { en: "Rename or remove one of them.", de: "Benennen Sie eine davon um oder entfernen Sie sie." },
  manyColumns: { en: "A list has at most {number} columns.", de: "Eine Liste hat höchstens {number} Spalten." },
  removeUnread: {
    en: "Remove those that the template does not read.",
    de: "Entfernen Sie die, die die Vorlage nicht liest.",
  },
  noColumn: { en: "The list has no column {what}.", de: "Die Liste hat keine Spalte {what}." },
  nameOneOf: { en: "Name one of {names}.", de: "Möglich sind {names}." },
  noRecords: { en: "The list has no records.", de: "Die Liste hat keine Datensätze." },
  putHeader: {
    en: "Put a header in one row, and a record in each below it.",
    de: "Schreiben Sie eine Kopfzeile und darunter je Zeile einen Datensatz.",
  },
  manyRecords: {
    en: "The list has {count} records, and a batch takes at most {most}.",
    de: "Die Liste hat {count} Datensätze, und ein Serienlauf nimmt höchstens {most}.",
  },
  splitList: { en: "Split it into several batches.", de: "Teilen Sie sie auf mehrere Serienläufe auf." },
  listEncoding: {
    en: "Line {number} of the list is not {encoding} text.",
    de: "Zeile {number} der Liste ist kein Text in der Kodierung {encoding}.",
  },
  saveAsCsvUtf8: {
    en: 'Save it as .xlsx or "CSV UTF-8", or give its encoding.',
    de: "Speichern Sie sie als .xlsx oder „CSV UTF-8“ oder geben Sie ihre Kodierung an.",
  },
  excelEncoding: {
    en: "Excel's plain CSV is windows-1252 in western Europe and America.",
    de: "Excels einfaches CSV ist in Westeuropa und Amerika windows-1252.",
  },
  jsonNoList: { en: "The JSON is no list.", de: "Das JSON ist keine Liste." },
  useBrackets: { en: "Put the records between [ and ].", de: "Setzen Sie die Datensätze zwischen [ und ]." },
  recordNoObject: {
    en: "Record {number} of the list is no JSON object.",
    de: "Datensatz {number} der Liste ist kein JSON-Objekt.",
  },
  useBraces: { en: "Write each record between { and }.", de: "Schreiben Sie jeden Datensatz zwischen { und }." },
  severalSheets: {
    en: "The workbook has several sheets that could be the list.",
    de: "Die Arbeitsmappe hat mehrere Blätter, die die Liste sein könnten.",
  },
  noSheet: { en: "The workbook has no sheet {what}.", de: "Die Arbeitsmappe hat kein Blatt {what}." },
  nameSheet: { en: "Name the sheet: {names}.", de: "Nennen Sie das Blatt: {names}." },
  largeList: {
    en: "The records of one list are at most {size} as JSON.",
    de: "Die Datensätze einer Liste dürfen als JSON höchstens {size} groß sein.",
  },
  removeColumns: {
    en: "Remove the columns that the template does not read.",
    de: "Entfernen Sie die Spalten, die die Vorlage nicht liest.",
  },
  largeRow: { en: "Row {row} is larger than {size}.", de: "Zeile {row} ist größer als {size}." },
  leaveOutUnread: {
    en: "Leave out what the template does not read.",
    de: "Lassen Sie weg, was die Vorlage nicht liest.",
  },
  oldWorkbook: {
    en: "The list is an old .xls file, or has a password.",
    de: "Die Liste ist eine alte .xls-Datei oder hat ein Passwort.",
  },
  saveAsXlsx: { en: "Save it as .xlsx without a password.", de: "Speichern Sie sie ohne Passwort als .xlsx." },
  otherHeader: {
    en: "Row {row} of the list is a second header, with its columns in another order.",
    de: "Zeile {row} der Liste ist eine zweite Kopfzeile, deren Spalten anders angeordnet sind.",
  },
  alignColumns: {
    en: "Give the rows below it the columns of the first header, or run them as a list of their own.",
    de: "Geben Sie den Zeilen darunter die Spalten der ersten Kopfzeile, oder verarbeiten Sie sie als eigene Liste.",
  },
  hiddenRow: {
    en: "Row {row} of the list is hidden or filtered out, so it is unclear whether it should get a document.",
    de: "Zeile {row} der Liste ist ausgeblendet oder weggefiltert. Daher ist unklar, ob sie ein Dokument bekommen soll.",
  },
  showRows: {
    en: "Show all rows, or copy the visible ones into a new workbook.",
    de: "Blenden Sie alle Zeilen ein oder kopieren Sie die sichtbaren in eine neue Arbeitsmappe.",
  },
  zipNoWorkbook: {
    en: "The list is a ZIP archive, but no Excel workbook.",
    de: "Die Liste ist ein ZIP-Archiv, aber keine Excel-Arbeitsmappe.",
  },
  saveAsXlsxOrCsv: { en: "Save it as .xlsx or as CSV.", de: "Speichern Sie sie als .xlsx oder CSV." },
  badWorkbook: { en: "The workbook cannot be read: {detail}.", de: "Die Arbeitsmappe ist nicht lesbar ({detail})." },
  copyList: {
    en: "Copy the list into a new workbook, or save it as CSV.",
    de: "Kopieren Sie die Liste in eine neue Arbeitsmappe oder speichern Sie sie als CSV.",
  },
  listEnded: {
    en: "The list is no longer kept, since it was started or is too old.",
    de: "Die Liste liegt nicht mehr vor, weil sie gestartet wurde oder zu alt ist.",
  },
  listGone: { en: "The list is no longer kept.", de: "Die Liste liegt nicht mehr vor." },
  sendListAgain: { en: "Send it again.", de: "Senden Sie sie erneut." },
  changedSinceRead: {
    en: "{name} has changed since the list was read.",
    shown: "The template, or something that it uses, has changed since the list was read.",
    de: "Die Vorlage oder etwas, das sie verwendet, hat sich geändert, seit die Liste gelesen wurde.",
  },
  listRunSince: {
    en: "{name} has meanwhile run the same list with this template, as batch {id}.",
    de: "{name} hat dieselbe Liste inzwischen mit dieser Vorlage gestartet, als Serienlauf {id}.",
  },
  sendListAgainToRepeat: {
    en: "If it is to run a second time, send the list again.",
    de: "Soll sie ein zweites Mal laufen, senden Sie die Liste erneut.",
  },
  lookAtLetters: { en: "Look at the first letters again.", de: "Sehen Sie sich die ersten Briefe noch einmal an." },
  batchThrough: {
    en: "The batch {id} has already been through all its rows.",
    de: "Der Serienlauf {id} hat schon alle Zeilen durchlaufen.",
  },
  discardRest: {
    en: "Discard the processes that must not go out.",
    de: "Verwerfen Sie die Prozesse, die nicht hinausgehen dürfen.",
  },
  batchNotStarted: {
    en: "It was not started within {number} hours.",
    de: "Er wurde nicht innerhalb von {number} Stunden gestartet.",
  },
  startOrDiscard: { en: "Start it, or discard it.", de: "Starten oder verwerfen Sie ihn." },
  largeBatchFile: {
    en: "The batch's file would be larger than {size}.",
    de: "Die Datei des Serienlaufs wäre größer als {size}.",
  },
  smallerBatches: {
    en: "Download its documents one by one, or run smaller batches.",
    de: "Laden Sie die Dokumente einzeln herunter oder starten Sie kleinere Serienläufe.",
  },
  lostZero: {
    en: "has {what} where other postcodes have five digits",
    de: "enthält {what}, während andere Postleitzahlen fünf Stellen haben",
  },
  cellProblem: { en: "The cell under {header} {problem}.", de: "Die Zelle unter {header} {problem}." },
  ambiguousCell: {
    en: "Row {row} has {text} in the column {header}, which could mean {readings}.",
    de: "Zeile {row} hat {text} in der Spalte {header}. Das kann {readings} heißen.",
  },
  dayOrMonthFirst: { en: "the day or the month first", de: "„Tag zuerst“ oder „Monat zuerst“" },
  quotedValueProblem: {
    en: "Row {row} of the list has a value in quotes that {problem}.",
    de: "Zeile {row} der Liste hat einen Wert in Anführungszeichen, {problem}.",
  },
  mailsInNoFile: {
    en: "mails go out one by one, and cannot be put into a file.",
    de: "Mails gehen einzeln hinaus und lassen sich nicht in eine Datei packen.",
  },
  useSingle: {
    en: "Use the output single.",
    shown: "Have them go out one by one.",
    de: "Wählen Sie die einzelne Ausgabe.",
  },
  duplexNeedsPrintFile: { en: "only a print file has blank pages.", de: "Nur eine Druckdatei hat Leerseiten." },
  usePrintFile: { en: "Use the output pdf.", shown: "Choose the print file.", de: "Wählen Sie die Druckdatei." },
  printFileOfPdfs: { en: "a print file is made of PDFs.", de: "Eine Druckdatei besteht aus PDFs." },
  useZip: { en: "Use the output zip.", shown: "Choose the ZIP.", de: "Wählen Sie das ZIP." },
  batchPacked: {
    en: "has no document that is not in one of its files",
    de: "hat kein Dokument, das nicht schon in einer seiner Dateien steht",
  },
  batchUnfinished: { en: "has not finished", de: "ist noch nicht fertig" },
  batchProblem: { en: "The batch {id} {obstacle}.", de: "Der Serienlauf {id} {obstacle}." },
  makesNoFile: { en: "makes no file", de: "erzeugt keine Datei" },
  mostFiles: { en: "has {files} files, which is the most", de: "hat schon {files} Dateien, mehr sind nicht möglich" },
  noBatchFile: { en: "The batch {id} has no file {number}.", de: "Der Serienlauf {id} hat keine Datei {number}." },
  waitForFile: {
    en: "Wait until the batch lists one under files.",
    shown: "Wait until the batch shows one.",
    de: "Warten Sie, bis er eine anzeigt.",
  },
  batchDiscarded: { en: "The batch {id} was discarded.", de: "Der Serienlauf {id} wurde verworfen." },
  batchFileErased: {
    en: "{fileName} was erased with one of its documents.",
    de: "{fileName} wurde mit einem seiner Dokumente gelöscht.",
  },
  batchFileOutdated: {
    en: "{fileName} is held back, because a document in it has been corrected or made again since.",
    de: "{fileName} wird zurückgehalten, weil ein Dokument darin inzwischen korrigiert oder neu erzeugt wurde.",
  },
  batchFilePartlyDelivered: {
    en: "{fileName} has reached one destination already. It goes to no other, because a document in it has been corrected or made again since.",
    de: "{fileName} hat ein Ziel schon erreicht. An kein weiteres wird die Datei zugestellt, weil ein Dokument darin inzwischen korrigiert oder neu erzeugt wurde.",
  },
  fileMayHaveArrived: {
    en: "An earlier attempt may have delivered it, so ask its receiver first.",
    de: "Ein früherer Versuch hat sie vielleicht zugestellt. Fragen Sie daher zuerst beim Empfänger nach.",
  },
  replaceFile: {
    en: "Make the file anew on the batch's page, or post its number as replaces to the batch's files.",
    shown: "Make the file anew on the batch's page.",
    de: "Erstellen Sie die Datei auf der Seite des Serienlaufs neu.",
  },
  noFileToReplace: {
    en: "has no file {number} that needs replacing",
    de: "hat keine Datei {number}, die ersetzt werden muss",
  },
  rowIsNoPdf: {
    en: "This row belongs in a print file, which takes PDFs only.",
    de: "Diese Zeile gehört in eine Druckdatei, und die nimmt nur PDFs auf.",
  },
  rowGoesInFile: {
    en: "This row goes out in the file of batch {id}. With a destination of its own it would go out twice.",
    de: "Diese Zeile geht in der Datei des Serienlaufs {id} hinaus. Mit einem eigenen Ziel ginge sie zweimal hinaus.",
  },
  batchEndedSince: {
    en: "Its batch has stopped making files since the action was prepared, so its document would go nowhere.",
    de: "Der Serienlauf erstellt inzwischen keine Dateien mehr. Das Dokument würde daher nirgends zugestellt.",
  },
  sendRowApart: {
    en: "Leave that as it is, or send the record as a new request.",
    de: "Lassen Sie das unverändert, oder senden Sie den Datensatz als neuen Auftrag.",
  },
  lockedLetters: {
    en: "The template {template} gives each PDF a password, and a print file would show them all without one.",
    de: "Die Vorlage {template} gibt jedem PDF ein Passwort, und eine Druckdatei würde sie alle ohne zeigen.",
  },
  avoidLockedPrint: {
    en: "Make a ZIP or single deliveries, or print from a template that has no password.",
    de: "Erzeugen Sie ein ZIP oder einzelne Zustellungen, oder drucken Sie aus einer Vorlage ohne Passwort.",
  },
} as const;
