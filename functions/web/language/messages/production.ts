import type { Wordings } from "./wording.ts";

/** Why a process is held or blocked, or an action on it is refused. */
export const productionSentences: Wordings = {
  heldForFaults: ["Held because of a fault.", "Es wird angehalten, weil es Mängel hat."],
  heldByCondition: [
    "Held for review, because {condition} holds.",
    "Es wird zur Prüfung angehalten, weil {condition} zutrifft.",
  ],
  heldByDoubt: [
    "Held for review, because {condition} cannot be worked out.",
    "Es wird zur Prüfung angehalten, weil sich {condition} nicht auswerten lässt.",
  ],
  lockedInPrintFile: [
    "The template {name} gives each PDF a password, and a print file would show them all without one.",
    "Die Vorlage {name} gibt jedem PDF ein Passwort, und eine Druckdatei würde alle ohne Passwort zeigen.",
  ],
  printUnlocked: [
    "Make a ZIP or single deliveries, or print from a template that has no password.",
    "Erzeugen Sie ein ZIP oder Einzelzustellungen, oder drucken Sie mit einer Vorlage ohne Passwort.",
  ],
  wouldBlock: ["Production would block this.", "Die Produktion würde dies blockieren."],
  validatorDoubts: [
    "The validator {name} refuses the data: Its condition cannot be worked out.",
    "Der Validator {name} lehnt die Daten ab: Seine Bedingung lässt sich nicht auswerten.",
  ],
  conditionInDoubt: ["Its condition cannot be worked out.", "Seine Bedingung lässt sich nicht auswerten."],
  validatorSays: [
    "The validator {name} refuses the data: {message}",
    "Der Validator {name} lehnt die Daten ab: {message}",
  ],
  validatorRefuses: ["The validator {name} refuses the data.", "Der Validator {name} lehnt die Daten ab."],
  brandInDoubt: [
    "It cannot be worked out whether the brand is {name}.",
    "Es lässt sich nicht ermitteln, ob die Marke {name} ist.",
  ],
  mappingInDoubt: [
    "It cannot be worked out whether the mapping {name} applies.",
    "Es lässt sich nicht ermitteln, ob das Mapping {name} zutrifft.",
  ],
  testFieldFirst: [
    "Correct the data, or have the condition test first that the field is there.",
    "Korrigieren Sie die Daten oder lassen Sie die Bedingung zuerst prüfen, ob das Feld da ist.",
  ],
  mappingGivesValue: [
    "The mapping {name} gives a single value, where an object or a list is needed.",
    "Das Mapping {name} ergibt einen einzelnen Wert, wo ein Objekt oder eine Liste nötig ist.",
  ],
  mappingGivesNothing: [
    "The mapping {name} gives nothing, where an object or a list is needed.",
    "Das Mapping {name} ergibt nichts, wo ein Objekt oder eine Liste nötig ist.",
  ],
  correctMapping: [
    "Correct the mapping, or give it a condition that leaves such data alone.",
    "Korrigieren Sie das Mapping oder geben Sie ihm eine Bedingung, die solche Daten auslässt.",
  ],
  correctMappingOrData: ["Correct the mapping or the data.", "Korrigieren Sie das Mapping oder die Daten."],
  markAsMapped: [
    "Data that is already written for the template needs mapped: true.",
    "Markieren Sie Daten, die schon für die Vorlage geschrieben sind, als bereits gemappt.",
    "Mark data that is already written for the template as already mapped.",
  ],
  mappedBy: ["The data was mapped by {names}.", "Die Daten wurden durch {names} gemappt."],
  jsonataFailsAt: [
    "JSONata in {what} fails at line {number}, column {column}: {detail}.",
    "JSONata ({what}) scheitert in Zeile {number}, Spalte {column}: {detail}.",
  ],
  jsonataFails: ["JSONata in {what} fails: {detail}.", "JSONata ({what}) scheitert: {detail}."],
  correctExpression: [
    "Correct the expression or the data that it reads.",
    "Korrigieren Sie den Ausdruck oder die Daten, die er liest.",
  ],
  jsonataRecurses: [
    "JSONata in {what} calls itself more than {number} levels deep.",
    "JSONata ({what}) ruft sich mehr als {number} Ebenen tief selbst auf.",
  ],
  jsonataSlow: [
    "JSONata in {what} ran longer than {seconds} seconds.",
    "JSONata ({what}) lief länger als {seconds} Sekunden.",
  ],
  simplifyExpression: [
    "Simplify the expression, and make sure that every recursion ends.",
    "Vereinfachen Sie den Ausdruck und sorgen Sie dafür, dass jede Rekursion endet.",
  ],
  noActiveItem: [
    "There is no active {type} {name} for the brand {brand}.",
    "Für die Marke {brand} ist {name} ({type}) nicht aktiv oder fehlt.",
  ],
  noActiveBrand: ["There is no active brand {name}.", "Es gibt keine aktive Marke {name}."],
  noAddresses: [
    "{what}: {what2} is not a list of e-mail addresses.",
    "{what}: {what2} ist keine Liste von E-Mail-Adressen.",
  ],
  noRecipient: ["to: the mail has no recipient.", "Die Mail hat keinen Empfänger.", "The mail has no recipient."],
  manyRecipients: [
    "to: a mail has at most {number} recipients, with its copies.",
    "Eine Mail hat samt Kopien höchstens {number} Empfänger.",
    "A mail has at most {number} recipients, with its copies.",
  ],
  correctAddress: ["Correct the address.", "Korrigieren Sie die Adresse."],
  correctMail: ["Correct the mail or the data.", "Korrigieren Sie die Mail oder die Daten."],
  largeAttachments: [
    "A mail's attachments are at most {size} together.",
    "Die Anhänge einer Mail dürfen zusammen höchstens {size} groß sein.",
  ],
  attachLess: ["Attach fewer or smaller files.", "Hängen Sie weniger oder kleinere Dateien an."],
  mailRefused: [
    'The mail server refused {address}: "{answer}".',
    "Der Mailserver hat {address} abgelehnt: „{answer}“.",
  ],
  mailWentTo: ["It went to {addresses}.", "Sie ging an {addresses}."],
  mailAnswer: ['The mail server answered "{answer}".', "Der Mailserver hat „{answer}“ geantwortet."],
  mailUnconfirmed: [
    "The mail was sent but not confirmed: {detail}",
    "Die Mail wurde gesendet, aber nicht bestätigt: {detail}",
  ],
  webhookAnswer: ["The webhook answered HTTP {status}", "Der Webhook hat geantwortet: HTTP {status}"],
  httpAnswer: ["The answer is HTTP {number}.", "Die Antwort ist HTTP {number}."],
  noRedirects: ["Redirects are not followed.", "Weiterleitungen wird nicht gefolgt."],
  privateAddress: ["{host}, port {number}, is a private address.", "{host}, Port {number}, ist eine private Adresse."],
  allowPrivate: [
    "Whoever runs this deployment can allow it in IMPRIMATUR_ALLOWED_PRIVATE_ADDRESSES.",
    "Wer diesen Dienst betreibt, kann sie in IMPRIMATUR_ALLOWED_PRIVATE_ADDRESSES erlauben.",
  ],
  unreachable: [
    "{host}, port {number}, cannot be reached: {why}.",
    "{host}, Port {number}, ist nicht erreichbar: {why}.",
  ],
  noConnection: ["No connection was made: {why}.", "Es kam keine Verbindung zustande: {why}."],
  noAnswer: ["There was no answer within {seconds} seconds.", "Innerhalb von {seconds} Sekunden kam keine Antwort."],
  connectionBroke: ["The connection broke: {why}.", "Die Verbindung ist abgebrochen: {why}."],
  jobRestored: [
    "The data was restored from a backup, and the job may have done this after that was made.",
    "Die Daten stammen aus einer Sicherung, und der Auftrag hat dies danach womöglich schon erledigt.",
  ],
  processChanged: [
    "The process has changed since the action was prepared.",
    "Der Prozess hat sich geändert, seit die Aktion vorbereitet wurde.",
  ],
  deliveryUnderWay: ["Its delivery is being tried at this moment.", "Seine Zustellung wird gerade versucht."],
  processUnderWay: ["The {type} {number} is under way.", "Der Prozess {number} ({type}) läuft gerade."],
  lookAgain: ["Look at it again.", "Sehen Sie noch einmal nach."],
  starterDeactivated: [
    "The user who started the job was deactivated.",
    "Die Person, die den Auftrag gestartet hat, wurde deaktiviert.",
  ],
  contentErased: [
    "The payload, files and log of process {number} have been erased.",
    "Daten, Dateien und Protokoll des Prozesses {number} wurden gelöscht.",
  ],
  lookInArchive: [
    "Look in the archive, or send the request again.",
    "Sehen Sie im Archiv nach oder senden Sie den Auftrag erneut.",
  ],
  retentionErases: [
    "The shorter retention period erases the data of {count} for good.",
    "Die kürzere Aufbewahrung löscht Daten endgültig ({count}).",
  ],
  confirmRetention: ["Save again, and confirm that.", "Speichern Sie erneut und bestätigen Sie das."],
  otherLegalHold: ["{user} has put {id} on another hold.", "{user} hat {id} mit einer anderen Sperre belegt."],
  legalHoldExists: ["{user} has put {id} on hold already.", "{user} hat {id} schon gesperrt."],
  reloadEntry: ["Reload the entry.", "Laden Sie den Eintrag neu."],
  renderingsOnRecord: [
    "Renderings are on record from {first} to {last}.",
    "Erzeugte Dokumente sind von {first} bis {last} verzeichnet.",
  ],
  noActiveForm: ["There is no active form {name}.", "Es gibt kein aktives Formular {name}."],
  chooseFromList: ["Choose one from the list.", "Wählen Sie eines aus der Liste."],
};
