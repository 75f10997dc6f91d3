import { artifactLimits } from "../../../shared/contracts/limits.ts";
import { formatBytes } from "../../../shared/contracts/units.ts";
import { defineTexts } from "../language/index.ts";

const limit = formatBytes(artifactLimits.fileBytes);

export const texts = defineTexts({
  en: {
    choose: "Choose a file, or drop it here",
    hint: (extensions: string, size: string): string => `${extensions} · up to ${size}`,
    phases: { sending: "Uploading", pausing: "Pausing…", paused: "Paused" },
    checking: "Checking the file…",
    progress: (received: string, size: string): string => `${received} of ${size}`,
    pause: "Pause",
    continue: "Continue",
    cancel: "Cancel upload",
    goOnWithout: "Go on without this file",
    chooseAgain: (name: string): string => `The file ${name} was not kept. Choose it again.`,
    download: "Download",
    downloadNamed: (name: string): string => `Download ${name}`,
    pages: "Pages",
    page: (number: number, count: number): string => `Page ${number} of ${count}`,
    pageFailed: (page: string): string => `${page} could not be shown.`,
    problems: {
      empty: "This file is empty.",
      tooLarge: `This file is larger than ${limit}. Make it smaller, for example by compressing its pictures.`,
      wrongType: "Files of this type are not taken here. Choose one with an ending from the list.",
      unreadable: "This file could not be read, or has changed since you chose it. Choose it again.",
      damaged: "The file was damaged on its way: its size or checksum is wrong. Try again.",
    },
    errors: {
      INVALID_INPUT: "This file was refused.",
      RESOURCE_EXPIRED: "This file has expired or was removed.",
    },
  },
  de: {
    choose: "Datei wählen oder hier ablegen",
    hint: (extensions, size) => `${extensions} · bis ${size}`,
    phases: { sending: "Wird hochgeladen", pausing: "Wird angehalten…", paused: "Angehalten" },
    checking: "Die Datei wird geprüft…",
    progress: (received, size) => `${received} von ${size}`,
    pause: "Anhalten",
    continue: "Fortsetzen",
    cancel: "Hochladen abbrechen",
    goOnWithout: "Ohne diese Datei fortfahren",
    chooseAgain: (name) => `Die Datei ${name} wurde nicht aufbewahrt. Wählen Sie sie erneut.`,
    download: "Herunterladen",
    downloadNamed: (name) => `${name} herunterladen`,
    pages: "Seiten",
    page: (number, count) => `Seite ${number} von ${count}`,
    pageFailed: (page) => `${page} konnte nicht angezeigt werden.`,
    problems: {
      empty: "Diese Datei ist leer.",
      tooLarge: `Diese Datei ist größer als ${limit}. Verkleinern Sie sie, etwa indem Sie ihre Bilder komprimieren.`,
      wrongType: "Dateien dieses Typs werden hier nicht angenommen. Wählen Sie eine mit einer Endung aus der Liste.",
      unreadable: "Diese Datei ließ sich nicht lesen oder wurde seit der Auswahl geändert. Wählen Sie sie erneut.",
      damaged: "Die Datei wurde unterwegs beschädigt: Größe oder Prüfsumme stimmen nicht. Versuchen Sie es erneut.",
    },
    errors: {
      INVALID_INPUT: "Diese Datei wurde abgelehnt.",
      RESOURCE_EXPIRED: "Diese Datei ist abgelaufen oder wurde entfernt.",
    },
  },
});
