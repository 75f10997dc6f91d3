/** Why a change or a proposal is refused, or has gone stale. */
export const proposalMessages = {
  secretNeeded: {
    en: "Enter it. After a change of host, it has to be entered again.",
    de: "Bitte eingeben. Nach einem Wechsel des Hosts ist das erneut nötig.",
  },
  fileNeeded: { en: "Upload a file.", de: "Laden Sie eine Datei hoch." },
  wrongFileKind: { en: "{name} is not a {kinds} file.", de: "{name} ist keine {kinds}-Datei." },
  fileEnded: {
    en: "A file that this needs has expired or was discarded.",
    de: "Eine Datei, die dafür nötig ist, ist abgelaufen oder wurde verworfen.",
  },
  fileOfOtherSession: {
    en: "The file was uploaded in another session. Upload it again.",
    de: "Die Datei wurde in einer anderen Sitzung hochgeladen. Laden Sie sie erneut hoch.",
  },
  quotaFull: {
    en: "There is no room for more temporary files. Discard some under Open work.",
    de: "Für weitere temporäre Dateien ist kein Platz. Verwerfen Sie einige bei der offenen Arbeit.",
  },
  filesBusy: {
    en: "These files are being worked on. Try again in a moment.",
    de: "Diese Dateien werden gerade bearbeitet. Versuchen Sie es gleich noch einmal.",
  },
  inThePast: { en: "This time has passed.", de: "Dieser Zeitpunkt ist schon vorbei." },
  exists: { en: "{name} exists already.", de: "{name} gibt es schon." },
  noSuchItem: {
    en: "{name} does not exist. Choose another, or create it first.",
    de: "{name} gibt es nicht. Wählen Sie etwas anderes oder legen Sie es zuerst an.",
  },
  itemGone: {
    en: "The item has been deleted, or has never existed.",
    de: "Der Eintrag wurde gelöscht oder hat nie existiert.",
  },
  itemChanged: { en: "{name} has changed in the meantime.", de: "{name} wurde inzwischen geändert." },
  itemSaved: {
    en: "{name} has changed in the meantime, and is now at version {version}.",
    de: "{name} wurde inzwischen geändert und hat jetzt die Version {version}.",
  },
  itemInUse: {
    en: "{name} is in use, so it cannot be deleted.",
    de: "{name} wird verwendet und lässt sich daher nicht löschen.",
  },
  scheduledClash: {
    en: "Version {version} is scheduled for {at}, and clashes with this change. Choose what becomes of it.",
    de: "Version {version} ist für {at} geplant und widerspricht dieser Änderung. Wählen Sie, was mit ihr geschieht.",
  },
  cameIntoForce: {
    en: "Version {version} of {name} has come into force in the meantime.",
    de: "Version {version} von {name} ist inzwischen in Kraft getreten.",
  },
  basisChanged: {
    en: "Something that the proposal rests on has changed since it was made.",
    de: "Etwas, worauf der Vorschlag beruht, hat sich seitdem geändert.",
  },
  pagesOutdated: {
    en: "Something that its pages were made with has changed.",
    de: "Etwas, womit die Seiten erzeugt wurden, hat sich geändert.",
  },
  pagesDropped: {
    en: "Its pages were dropped to make room for newer ones.",
    de: "Die Seiten wurden verworfen, um Platz für neuere zu schaffen.",
  },
  connectionEnded: {
    en: "The assistant's connection has expired or was revoked, or its browser session has ended.",
    de: "Die Verbindung des Assistenten ist abgelaufen oder widerrufen, oder ihre Browsersitzung ist beendet.",
  },
  processErased: { en: "One of its processes was erased.", de: "Einer der Prozesse wurde gelöscht." },
  secondNeeded: {
    en: "This change now needs a second approver. Make it again, and it becomes a proposal.",
    de: "Diese Änderung braucht jetzt eine zweite Freigabe. Wiederholen Sie sie, dann wird sie zum Vorschlag.",
  },
  unconfirmed: {
    en: "Your approval counts once two admins have confirmed your account, under Second approver.",
    de: "Ihre Freigabe zählt, sobald zwei Admins Ihr Konto unter „Zweite Freigabe“ bestätigt haben.",
  },
  noSecondPerson: {
    en: "Nobody else could approve this. Whoever runs the deployment can switch the rule off from the command line.",
    de: "Niemand sonst könnte das freigeben. Wer die Installation betreibt, kann die Regel auf der Kommandozeile ausschalten.",
  },
  twoAdminsNeeded: {
    en: "The rule of a second approver needs two admins with main-tenant access who can sign in and are confirmed.",
    de: "Die zweite Freigabe braucht zwei Admins mit Zugriff auf den Hauptmandanten, die sich anmelden können und bestätigt sind.",
  },
  providerFixed: {
    en: "Another identity provider can be set only while no second approver is required.",
    de: "Ein anderer Identitätsanbieter lässt sich nur eintragen, solange keine zweite Freigabe nötig ist.",
  },
  firstApproverGone: {
    en: "{name} gave the first approval, and no longer has access.",
    de: "{name} hat zuerst freigegeben und hat keinen Zugriff mehr.",
  },
  approvalCutOff: {
    en: "The approval was cut off before anything was stored.",
    de: "Die Freigabe wurde unterbrochen, bevor etwas gespeichert war.",
  },
  roleNeeded: { en: "Ask an admin for the role that this needs.", de: "Bitten Sie einen Admin um die nötige Rolle." },
  moduleOff: {
    en: "Whoever runs this service can switch it on.",
    de: "Wer diesen Dienst betreibt, kann sie einschalten.",
  },
  outsideSubTenant: { en: "It lies outside your sub-tenant.", de: "Es liegt außerhalb Ihres Untermandanten." },
  delegated: {
    en: "This is not possible while you act as another user.",
    de: "Das ist nicht möglich, solange Sie als eine andere Person handeln.",
  },
  noProposalItem: { en: "This proposal has no such item.", de: "Dieser Vorschlag hat keinen solchen Eintrag." },
  reloadIt: { en: "Reload it.", shown: "Reload the page.", de: "Laden Sie die Seite neu." },
  noWordChange: { en: "This item changes no Word file.", de: "Dieser Eintrag ändert keine Word-Datei." },
  reloadProposal: { en: "Reload the proposal.", de: "Laden Sie den Vorschlag neu." },
  casesUnconfirmed: {
    en: "they must be exactly {confirmedCaseIds}.",
    shown: "Not every case is confirmed.",
    de: "Nicht alle Testfälle sind bestätigt.",
  },
  confirmCases: {
    en: "Check every page of every case, and confirm each case.",
    de: "Prüfen Sie jede Seite jedes Testfalls und bestätigen Sie jeden Testfall.",
  },
  noProposal: {
    en: "There is no proposal {id} of this user.",
    shown: "You have no such proposal.",
    de: "Sie haben keinen solchen Vorschlag.",
  },
  checkProposer: {
    en: "Check the id, and that the user who made the proposal is the one signed in.",
    shown: "Check the link, and that the user who made the proposal is the one signed in.",
    de: "Prüfen Sie den Link und ob die Person angemeldet ist, die den Vorschlag gemacht hat.",
  },
  proposalOutside: {
    en: "This proposal was made outside the sub-tenant that its user is now confined to.",
    de: "Dieser Vorschlag entstand außerhalb des Untermandanten, auf den die Person jetzt beschränkt ist.",
  },
  proposeAgain: { en: "Propose the change again.", de: "Lassen Sie die Änderung erneut vorschlagen." },
  proposalDecided: {
    en: "This proposal is {status}.",
    shown: "This proposal is no longer open.",
    de: "Dieser Vorschlag ist nicht mehr offen.",
  },
  checkSaveStatus: { en: "Use Check save status.", de: "Prüfen Sie den Speicherstatus." },
  nothingRepeats: { en: "Nothing repeats itself.", de: "Nichts wiederholt sich von selbst." },
  proposeIfWanted: {
    en: "If a change is still wanted, have it proposed again.",
    de: "Ist die Änderung noch gewünscht, lassen Sie sie erneut vorschlagen.",
  },
  proposalPartGone: {
    en: "This part of the proposal {id} is gone.",
    shown: "This part of the proposal is gone.",
    de: "Dieser Teil des Vorschlags liegt nicht mehr vor.",
  },
  notCompleted: { en: "Its pages are not complete.", de: "Die Seiten sind nicht vollständig." },
  otherProposalKind: {
    en: "The proposal {id} is a {kind}.",
    shown: "This proposal is of another kind.",
    de: "Dieser Vorschlag ist von anderer Art.",
  },
  nameThatKind: { en: "Name a {name}.", shown: "", de: "" },
  nameAnother: { en: "Name another.", shown: "", de: "" },
} as const;
