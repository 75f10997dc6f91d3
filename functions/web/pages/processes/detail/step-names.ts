import { defineTexts, useTexts } from "../../../language/index.ts";

const names = defineTexts({
  en: {
    accept: "Receipt",
    open: "Opening",
    close: "Closing",
    forget: "Deleting the records",
    collect: "Parts",
    run: "Rows",
    pack: "Making the file",
    map: "Mapping",
    validate: "Validation",
    start: "Start",
    before_steps: "Steps before rendering",
    render: "Rendering",
    generate: "E-invoice",
    after_steps: "Steps after rendering",
    review: "Review",
    compose: "Composing",
    deliver: "Delivery",
    upload: "SFTP upload",
    send: "Sending",
    archive: "Archiving",
  },
  de: {
    accept: "Eingang",
    open: "Öffnen",
    close: "Schließen",
    forget: "Löschen der Datensätze",
    collect: "Teile",
    run: "Zeilen",
    pack: "Datei erstellen",
    map: "Mapping",
    validate: "Validierung",
    start: "Start",
    before_steps: "Schritte vor dem Erzeugen",
    render: "Erzeugen",
    generate: "E-Rechnung",
    after_steps: "Schritte nach dem Erzeugen",
    review: "Prüfung",
    compose: "Verfassen",
    deliver: "Zustellung",
    upload: "SFTP-Upload",
    send: "Versand",
    archive: "Archivierung",
  },
});

/** Names a built-in step in the user's language. Any other keeps the name that it has in the log. */
export function useStepName(): (step: string) => string {
  const known = new Map(Object.entries(useTexts(names)));
  return (step) => known.get(step) ?? step;
}
