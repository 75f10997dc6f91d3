import { defineTexts } from "../../language/index.ts";

export const scheduleTexts = defineTexts({
  en: {
    past: "This time lies in the past. Choose a later one, or leave it empty.",
    title: (count: number): string => (count === 1 ? "A version is scheduled" : `${count} versions are scheduled`),
    scheduled: (version: number, when: string): string => `Version ${version}, from ${when}`,
    carrying: "Your changes to other fields are carried into it.",
    choice: "What becomes of it",
    choices: {
      ask: "Keep it, and ask me if we both change the same field",
      keep: "Keep it, with its own value where we both change a field",
      cancel: "Cancel it",
    },
    conflict: "Not saved: this collides with another version. What you typed is still here.",
    replacing: "Saving replaces this scheduled version.",
    replacedBy: (version: number): string => `Replaced by version ${version}`,
    outcomes: {
      carried: "It stays scheduled.",
      kept: "It stays as it is.",
      replaced: "It is replaced, and never comes into force.",
      cancelled: "It is cancelled, and never comes into force.",
      revived: "It was cancelled, and is scheduled again.",
    },
    carried: (fields: string): string => `It takes over this change in: ${fields}.`,
    conflicts: (fields: string): string => `Both change: ${fields}. Each has its own value from its own date on.`,
    wordFile: "Word file",
    overtaken: (version: number): string => `Version ${version} has taken the place of the one that you are editing.`,
    overtakenNext:
      "What you typed is still here. Take in its changes, check the form, and save. Where you both changed one value, yours stays.",
    takeIn: "Take in its changes",
    differs: "changed",
  },
  de: {
    past: "Dieser Zeitpunkt liegt in der Vergangenheit. Wählen Sie einen späteren, oder lassen Sie das Feld leer.",
    title: (count) => (count === 1 ? "Eine Version ist geplant" : `${count} Versionen sind geplant`),
    scheduled: (version, when) => `Version ${version}, ab ${when}`,
    carrying: "Ihre Änderungen an anderen Feldern werden in sie übernommen.",
    choice: "Was aus ihr wird",
    choices: {
      ask: "Behalten; nachfragen, wenn beide dasselbe Feld ändern",
      keep: "Behalten; wo beide ein Feld ändern, mit ihrem eigenen Wert",
      cancel: "Stornieren",
    },
    conflict: "Nicht gespeichert: Das kollidiert mit einer anderen Version. Ihre Eingaben sind noch da.",
    replacing: "Speichern ersetzt diese geplante Version.",
    replacedBy: (version) => `Ersetzt durch Version ${version}`,
    outcomes: {
      carried: "Sie bleibt geplant.",
      kept: "Sie bleibt, wie sie ist.",
      replaced: "Sie wird ersetzt und nie gültig.",
      cancelled: "Sie wird storniert und nie gültig.",
      revived: "Sie war storniert und wird wieder geplant.",
    },
    carried: (fields) => `Sie übernimmt diese Änderung bei: ${fields}.`,
    conflicts: (fields) => `Beide ändern: ${fields}. Ab ihrem Termin gilt jeweils ihr eigener Wert.`,
    wordFile: "Word-Datei",
    overtaken: (version) => `Version ${version} ist an die Stelle der Version getreten, die Sie bearbeiten.`,
    overtakenNext:
      "Ihre Eingaben sind noch da. Übernehmen Sie die Änderungen, prüfen Sie das Formular, und speichern Sie. Wo Sie beide denselben Wert geändert haben, bleibt Ihrer.",
    takeIn: "Änderungen übernehmen",
    differs: "geändert",
  },
});
