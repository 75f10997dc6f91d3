import type { Wordings } from "./wording.ts";

/** Why an item, an integration or a transfer is refused. */
export const configurationSentences: Wordings = {
  unrenderable: ["The template cannot be rendered.", "Die Vorlage lässt sich nicht erzeugen."],
  textBreaksTemplate: ["The new text would break the template.", "Der neue Text würde die Vorlage unbrauchbar machen."],
  muchReworded: ['Too much is changed in one paragraph: "{text}".', "In einem Absatz ist zu viel geändert: „{text}“."],
  onlyWords: [
    'Only the words around tags, tabs and pictures can be changed here: "{text}".',
    "Hier lassen sich nur die Wörter um Tags, Tabulatoren und Bilder ändern: „{text}“.",
  ],
  changeInWord: ["Make this change in Word.", "Nehmen Sie diese Änderung in Word vor."],
  noParagraph: ["This version has no such paragraph.", "Diese Version hat keinen solchen Absatz."],
  reloadTemplate: ["Reload the template.", "Laden Sie die Vorlage neu."],
  correctAndRetry: ["Correct it and try again.", "Korrigieren Sie das und versuchen Sie es erneut."],
  defaultLetterhead: ["The brand default can have no letterhead.", "Die Marke default kann keinen Briefbogen haben."],
  defaultStaysOn: ["The brand default cannot be switched off.", "Die Marke default lässt sich nicht ausschalten."],
  defaultStays: ["The brand default cannot be retired.", "Die Marke default lässt sich nicht stilllegen."],
  defaultShared: ["Every sub-tenant needs the brand default.", "Jeder Untermandant braucht die Marke default."],
  valueOrFile: [
    "A component has either a value or a file; to switch, pass value: null or removeFile: true.",
    "Ein Baustein hat entweder einen Text oder eine Word-Datei.",
    "A component has either a text or a Word file.",
  ],
  zugferdUnlocked: [
    "A ZUGFeRD invoice is PDF/A, which may not be encrypted.",
    "Eine ZUGFeRD-Rechnung ist PDF/A und darf nicht verschlüsselt sein.",
  ],
  einvoiceUnlocked: [
    "An e-invoice's XML would go out beside the PDF, with the same data and no password.",
    "Das XML der E-Rechnung ginge neben dem PDF hinaus, mit denselben Daten und ohne Passwort.",
  ],
  passwordNeedsTag: [
    "It needs a tag, since all who can read the template would know a fixed password.",
    "Hier ist ein Tag nötig, denn ein festes Passwort kennt jeder, der die Vorlage lesen darf.",
  ],
  needsProfile: [
    "It needs an einvoiceProfile.",
    "Dafür ist ein E-Rechnungs-Profil nötig.",
    "It needs an e-invoice profile.",
  ],
  brandsOwn: [
    "This {name} is the brand {brand}'s own, and renders in no other.",
    "Diese Vorlage {name} gehört der Marke {brand} und wird in keiner anderen erzeugt.",
  ],
  brandOverrides: [
    "The brand {brand} has its own {name}, so no request in it uses this one.",
    "Die Marke {brand} hat eine eigene Vorlage {name}. Ihre Aufträge verwenden diese hier nicht.",
  ],
  manyScheduled: [
    "An item has at most {number} scheduled versions.",
    "Ein Eintrag hat höchstens {number} geplante Versionen.",
  ],
  cancelOne: ["Cancel one first.", "Sagen Sie zuerst eine ab."],
  notScheduled: [
    "Version {number} of {name} is not scheduled for the future, so it cannot be cancelled.",
    "Version {number} von {name} ist nicht für die Zukunft geplant und lässt sich daher nicht absagen.",
  ],
  restoreInstead: [
    "To go back to an earlier version, restore that.",
    "Um zu einer früheren Version zurückzukehren, stellen Sie diese wieder her.",
  ],
  configurationChanged: [
    "The configuration has changed in the meantime.",
    "Die Konfiguration hat sich inzwischen geändert.",
  ],
  renderingLost: ["The rendering gave no result in time.", "Die Erzeugung lieferte nicht rechtzeitig ein Ergebnis."],
  renderingUnderWay: ["It is still being rendered.", "Es wird noch erzeugt."],
  askAgain: ["Ask again in a moment.", "Versuchen Sie es gleich erneut."],
  comparisonEnded: ["This comparison has ended.", "Dieser Vergleich ist abgelaufen."],
  stillRendering: ["Its pages are still being rendered.", "Die Seiten werden noch erzeugt."],
  lookFirst: ["Look at them first, in a moment.", "Sehen Sie sie sich gleich zuerst an."],
  otherPagesReviewed: [
    "The pages that were reviewed are not this proposal's.",
    "Die geprüften Seiten gehören nicht zu diesem Vorschlag.",
  ],
  reviewAgain: ["Reload the proposal and review it again.", "Laden Sie den Vorschlag neu und prüfen Sie ihn erneut."],
  importChanged: [
    "The file, the options or an item of this tenant is not as it was in the import's preview.",
    "Die Datei, die Optionen oder ein Eintrag dieses Mandanten ist nicht mehr wie in der Vorschau.",
  ],
  previewAgain: ["Preview the import again.", "Öffnen Sie die Vorschau des Imports erneut."],
  importLacks: [
    "{field} names the {type} {name}, which is neither in this tenant nor in the ZIP.",
    "{name} ({type}) wird in {field} genannt, steht aber weder in diesem Mandanten noch im ZIP.",
  ],
  importThatToo: [
    "Create or import that too, or skip this item.",
    "Legen Sie das an, importieren Sie es mit oder überspringen Sie diesen Eintrag.",
  ],
  chooseExport: ["Choose a ZIP that an export made.", "Wählen Sie ein ZIP, das ein Export erzeugt hat."],
  largeExport: ["These versions take more than {size}.", "Diese Versionen sind zu groß (mehr als {size})."],
  splitExport: ["Split them over several exports.", "Verteilen Sie sie auf mehrere Exporte."],
  exportsSecret: ["{name} has a secret in {field}.", "{name} enthält in {field} ein Geheimnis."],
  exportsBinary: ["{name} has embedded binary data in {field}.", "{name} enthält in {field} eingebettete Binärdaten."],
  leaveOutOfExport: [
    "Leave it out of the export, or save a version without that value.",
    "Lassen Sie es im Export weg oder speichern Sie eine Version ohne diesen Wert.",
  ],
  manyKeys: ["A tenant has at most {number} API keys.", "Ein Mandant hat höchstens {number} API-Schlüssel."],
  revokeOne: ["Revoke one that is no longer used.", "Widerrufen Sie einen, der nicht mehr verwendet wird."],
  badHostKey: [
    "Must be a fingerprint that starts with SHA256:, or the server's public key.",
    "Geben Sie einen Fingerabdruck an, der mit SHA256: beginnt, oder den öffentlichen Schlüssel des Servers.",
  ],
  testForFingerprint: [
    "Leave it empty and test the server, which shows its fingerprints.",
    "Lassen Sie das Feld leer und testen Sie den Server. Das zeigt seine Fingerabdrücke.",
  ],
  md5Unsafe: ["An MD5 fingerprint is not safe.", "Ein MD5-Fingerabdruck ist nicht sicher."],
  pasteKey: [
    "Paste a whole private key as ssh-keygen writes it, and enter its passphrase if it has one.",
    "Fügen Sie einen ganzen privaten Schlüssel ein, wie ssh-keygen ihn schreibt, und geben Sie gegebenenfalls seine Passphrase an.",
  ],
  noServerVariable: ["{tag} names no variable of this server.", "{tag} nennt keine Variable dieses Servers."],
  addVariable: ["Add the variable.", "Legen Sie die Variable an."],
  checkServer: ["Check the URI, the endpoint and the authorization.", "Prüfen Sie URI, Endpunkt und Autorisierung."],
  getWithBody: [
    "The step {name} has a body, which GET cannot send.",
    "Der Schritt {name} hat einen Inhalt, den GET nicht senden kann.",
  ],
  choosePost: ["Choose POST.", "Wählen Sie POST."],
  stepAddress: [
    "The address of the step {name} must start with https:// or http:// and a fixed host, without credentials.",
    "Die Adresse des Schritts {name} muss mit https:// oder http:// und einem festen Host beginnen, ohne Zugangsdaten.",
  ],
  tagsInPath: ["Use tags only in the path and the query.", "Verwenden Sie Tags nur in Pfad und Query."],
  stepsAlike: ["Two steps are named {name}.", "Zwei Schritte heißen {name}."],
  renameStep: ["Rename one of them.", "Benennen Sie einen davon um."],
  varsNoObject: ["$vars must be a JSON object.", "$vars muss ein JSON-Objekt sein."],
  manyChanges: [
    "Too many changes were made at once; this one was not stored.",
    "Es wurden zu viele Änderungen zugleich gemacht. Diese wurde nicht gespeichert.",
  ],
  requestFailed: ["Request {id} failed.", "Die Anfrage {id} ist fehlgeschlagen."],
  giveRequestId: [
    "Give this request id to whoever runs the deployment.",
    "Nennen Sie diese ID der Person, die den Dienst betreibt.",
  ],
  tryAgain: ["Try again.", "Versuchen Sie es erneut."],
  tryInAMoment: ["Try again in a moment.", "Versuchen Sie es gleich noch einmal."],
  startAgain: ["Start it again.", "Beginnen Sie noch einmal."],
  reloadList: ["Reload the list.", "Laden Sie die Liste neu."],
  reloadPage: ["Reload the page.", "Laden Sie die Seite neu."],
};
