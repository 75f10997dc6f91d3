/** Why a change set, a search or a replay is refused. */
export const changeSetMessages = {
  noLongerActive: {
    en: "It is no longer active, so requests for it would fail.",
    de: "Der Eintrag ist nicht mehr aktiv, daher würden Aufträge dafür scheitern.",
  },
  otherPageCount: {
    en: "The page count of {name} was {before}, and is now {after}.",
    de: "Die Seitenzahl von {name} war {before} und ist jetzt {after}.",
  },
  otherPicture: {
    en: "The data gives another picture or PDF for {name}.",
    de: "Die Daten liefern für {name} ein anderes Bild oder PDF.",
  },
  otherPassword: {
    en: "The PDF of {name} gets another password.",
    de: "Das PDF von {name} erhält ein anderes Passwort.",
  },
  otherSignOrFormat: {
    en: "A sign, a format or a picture of the Word file differs.",
    de: "Ein Zeichen, ein Format oder ein Bild der Word-Datei ist anders.",
  },
  noLongerBecause: { en: "This no longer applies: {cause}", de: "Dies gilt nicht mehr: {cause}" },
  noCheck: {
    en: "There is no check {id}, or it has ended.",
    shown: "There is no such check, or it has ended.",
    de: "Diese Prüfung gibt es nicht, oder sie ist abgelaufen.",
  },
  noTrial: {
    en: "This check has no trial {index}, or not yet.",
    shown: "This check has no such trial, or not yet.",
    de: "Diese Prüfung hat diesen Durchlauf nicht oder noch nicht.",
  },
  takeFromDetails: { en: "Take one from its details.", shown: "", de: "" },
  pagesKeptFor: {
    en: "Pages are kept for each case's document, and for a replay's outliers.",
    de: "Seiten werden für die Dokumente der Testfälle und für auffällige Aufträge aufbewahrt.",
  },
  noTrialPages: {
    en: "The trial {index} has no such pages.",
    shown: "This trial has no such pages.",
    de: "Dieser Durchlauf hat keine solchen Seiten.",
  },
  manyCases: {
    en: "These changes need {count} cases, and a check has at most {cases}.",
    de: "Diese Änderungen brauchen {count} Testfälle, und eine Prüfung hat höchstens {cases}.",
  },
  divideThem: { en: "Divide them among several sets.", de: "Verteilen Sie sie auf mehrere Änderungspakete." },
  cannotBeMade: {
    en: "{template} cannot be made with the changes.",
    de: "{template} lässt sich mit den Änderungen nicht erzeugen.",
  },
  cannotBeMadeFrom: {
    en: "{template} cannot be made with the changes from {at} on.",
    de: "{template} lässt sich mit den Änderungen ab {at} nicht erzeugen.",
  },
  largeCheck: {
    en: "The pages of a check take at most {size}.",
    de: "Die Seiten einer Prüfung dürfen höchstens {size} groß sein.",
  },
  divideChanges: {
    en: "Divide the changes among several sets.",
    de: "Verteilen Sie die Änderungen auf mehrere Änderungspakete.",
  },
  checkFileEnded: {
    en: "A file of {id} has ended or was erased.",
    shown: "A file of this check has ended or was erased.",
    de: "Eine Datei dieser Prüfung ist abgelaufen oder wurde gelöscht.",
  },
  checkAgain: { en: "Check the changes again.", de: "Prüfen Sie die Änderungen erneut." },
  comparisonUnknown: {
    en: "This edit has no comparison {id}.",
    shown: "There is no such comparison.",
    de: "Diesen Vergleich gibt es nicht.",
  },
  findComparisons: { en: "Find its comparisons with list_open_template_work.", shown: "", de: "" },
  compareAgain: {
    en: "Compare again with a new requestId.",
    shown: "Have the comparison repeated.",
    de: "Lassen Sie den Vergleich wiederholen.",
  },
  rendererStopped: {
    en: "The worker that rendered this step stopped without a result.",
    shown: "The rendering stopped without a result.",
    de: "Die Erzeugung wurde ohne Ergebnis beendet.",
  },
  notRepeated: { en: "The step is not repeated.", shown: "It is not repeated.", de: "Sie wird nicht wiederholt." },
  noEdit: { en: "There is no edit {id}.", shown: "There is no such edit.", de: "Diese Bearbeitung gibt es nicht." },
  listEdits: { en: "List the open ones with list_open_template_work.", shown: "", de: "" },
  editEnded: {
    en: "The edit {id} has expired or was closed, or one of its sources has ended.",
    shown: "The edit has expired or was closed, or one of its sources has ended.",
    de: "Die Bearbeitung ist abgelaufen oder wurde geschlossen, oder eine ihrer Quellen gibt es nicht mehr.",
  },
  beginEdit: {
    en: "Start a new one with begin_template_edit.",
    shown: "Have the assistant begin a new one.",
    de: "Lassen Sie den Assistenten eine neue beginnen.",
  },
  editFileDamaged: {
    en: "The file {id} is damaged.",
    shown: "A file of the edit is damaged.",
    de: "Eine Datei der Bearbeitung ist beschädigt.",
  },
  discardAndBegin: {
    en: "Discard the edit, and begin a new one.",
    de: "Verwerfen Sie die Bearbeitung und beginnen Sie eine neue.",
  },
  ownEdit: { en: "This edit belongs to this connection.", de: "Diese Bearbeitung gehört schon zu dieser Verbindung." },
  goOnWithIt: {
    en: "Go on with it; its ids still work.",
    shown: "The assistant can simply go on with it.",
    de: "Der Assistent kann einfach weitermachen.",
  },
  editRightsLost: {
    en: "You no longer have the rights to this edit's template or test data.",
    de: "Sie haben die Rechte an der Vorlage oder den Testdaten dieser Bearbeitung nicht mehr.",
  },
  discardEdit: { en: "Discard the edit.", de: "Verwerfen Sie die Bearbeitung." },
  subTenantChanged: {
    en: "Your sub-tenant has changed since this edit began.",
    de: "Ihr Untermandant hat sich seit Beginn dieser Bearbeitung geändert.",
  },
  beginNewEdit: { en: "Begin a new edit.", de: "Beginnen Sie eine neue Bearbeitung." },
  draftEnded: {
    en: "{draftArtifactId} is no finalised draft of this edit, or has ended.",
    shown: "This draft is incomplete, or has ended.",
    de: "Dieser Entwurf ist unvollständig oder abgelaufen.",
  },
  chooseOtherDraft: { en: "Choose another draft.", de: "Wählen Sie einen anderen Entwurf." },
  reviewEditAgain: {
    en: "Choose the edit and review it again.",
    de: "Wählen Sie die Bearbeitung und prüfen Sie sie erneut.",
  },
  noReview: { en: "This connection has no such review.", de: "Diese Verbindung hat keine solche Prüfung." },
  reviewExpired: {
    en: "A review is confirmed within {minutes} minutes.",
    de: "Eine Prüfung muss innerhalb von {minutes} Minuten bestätigt werden.",
  },
  editInputsChanged: {
    en: "The edit's inputs have changed since the review.",
    de: "Die Grundlagen der Bearbeitung haben sich seit der Prüfung geändert.",
  },
  noCase: { en: "There is no case {index}.", shown: "There is no such case.", de: "Diesen Testfall gibt es nicht." },
  startNewOne: { en: "Start a new one.", de: "Beginnen Sie von vorn." },
} as const;
