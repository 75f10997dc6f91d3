/** Why the archive or a report refuses something. */
export const recordMessages = {
  changedBeforeArchive: {
    en: "The stored file of process {id} no longer has its SHA-256, and is not archived.",
    de: "Die gespeicherte Datei des Prozesses {id} hat nicht mehr ihren SHA-256 und wird nicht archiviert.",
  },
  restoreThenRetry: {
    en: "Restore it from a backup, then retry.",
    de: "Stellen Sie sie aus einer Sicherung wieder her und wiederholen Sie dann.",
  },
  missingFromStorage: { en: "is missing from storage", de: "fehlt im Speicher" },
  changedInStorage: {
    en: "has been changed: its SHA-256 is not the recorded one",
    de: "wurde verändert: Ihr SHA-256 ist nicht der verzeichnete",
  },
  archivedFileProblem: {
    en: "The archived file {fileName} ({id}) {what}.",
    de: "Die archivierte Datei {fileName} ({id}) {what}.",
  },
  askForRestore: {
    en: "Tell whoever runs this deployment, who can restore it from a backup.",
    de: "Wenden Sie sich an die Person, die den Dienst betreibt. Sie kann sie aus einer Sicherung wiederherstellen.",
  },
  downloadEnded: {
    en: "This download was not begun, or has run out.",
    de: "Dieser Download wurde nicht begonnen oder ist abgelaufen.",
  },
  beginAgain: { en: "Begin it again.", de: "Beginnen Sie ihn erneut." },
  noArchiveEntry: { en: "There is no archive entry {id}.", de: "Den Archiveintrag {id} gibt es nicht." },
  searchArchive: { en: "Search the archive for it.", de: "Suchen Sie im Archiv danach." },
  archivedFileRemoved: {
    en: "The file of {id} was removed at {at}, after its retention had ended.",
    de: "Die Datei von {id} wurde am {at} entfernt, nachdem ihre Aufbewahrung geendet hatte.",
  },
  archiveCannotGive: { en: "The archive cannot give it any more.", de: "Das Archiv kann sie nicht mehr herausgeben." },
  manySearchPages: {
    en: "a search has at most {searchPages} pages.",
    de: "Eine Suche hat höchstens {searchPages} Seiten.",
  },
  searchEarlier: {
    en: "Go on with an earlier creation date as the search's end.",
    de: "Suchen Sie mit einem früheren Enddatum weiter.",
  },
  reportFileMissing: {
    en: "A file of the report {id} is missing from storage.",
    shown: "A file of this report is missing from storage.",
    de: "Eine Datei dieses Berichts fehlt im Speicher.",
  },
  tellOperator: {
    en: "Tell whoever runs this deployment.",
    de: "Wenden Sie sich an die Person, die den Dienst betreibt.",
  },
  reportUnderWay: {
    en: "The report {id} is still being made.",
    shown: "The report is still being made.",
    de: "Der Bericht wird noch erstellt.",
  },
  reportFailed: { en: "The report {id} failed.", shown: "The report failed.", de: "Der Bericht ist fehlgeschlagen." },
  startOtherReport: { en: "Start another in the browser.", shown: "Start another.", de: "Starten Sie einen neuen." },
  noReport: {
    en: "There is no {kind} report {id}.",
    shown: "There is no such report.",
    de: "Diesen Bericht gibt es nicht.",
  },
  listReports: {
    en: "List the reports of that kind.",
    shown: "Choose one from the list.",
    de: "Wählen Sie einen aus der Liste.",
  },
  chooseThoseDays: { en: "Choose one of those days.", de: "Wählen Sie einen dieser Tage." },
  seeMonthly: { en: "For earlier ones, see the monthly reports.", de: "Frühere finden Sie in den Monatsberichten." },
  reportFull: {
    en: "A report has at most {renderings} rows, which were reached on {day}.",
    de: "Ein Bericht hat höchstens {renderings} Zeilen. Sie waren am {day} erreicht.",
  },
  reportInterrupted: {
    en: "The worker stopped {makingAttempts} times while making it.",
    de: "Der Dienst wurde beim Erstellen {makingAttempts}-mal beendet.",
  },
} as const;
