import type { ProcessAction, ResolutionMode } from "../../../../../shared/contracts/processes.ts";
import { defineTexts } from "../../../language/index.ts";

export const texts = defineTexts({
  en: {
    actions: {
      retry: { name: "Retry", effect: "Continues at the step that failed." },
      release: { name: "Release", effect: "Ends the review hold, so that the process goes on." },
      resend: {
        name: "Send again",
        effect: "Sends the email once more. If an attachment has been corrected since, it is composed anew.",
      },
      reprocess: {
        name: "Reprocess",
        effect:
          "Makes the email anew with the current configuration, for those who do not have it yet. Its documents are not delivered or archived again.",
      },
      regenerate: { name: "Regenerate", effect: "Renders the document again and continues from there." },
      reassign: {
        name: "Reassign",
        effect: "Renders the document again with another template or destination and continues from there.",
      },
      correct_request: {
        name: "Correct",
        effect:
          "Starts a new request in place of this one, with the current configuration. What has not gone out of this one never will.",
      },
      simulate_request: {
        name: "Simulate",
        effect: "Shows what a corrected request would get, without starting one.",
      },
      correct_xml: {
        name: "Correct",
        effect: "Replaces the invoice's data, and makes its XML and its document again.",
      },
      discard: {
        name: "Discard",
        effect: "Ends the process for good, with all that waits for it or would attach it. This cannot be undone.",
      },
    } satisfies Record<ProcessAction, { name: string; effect: string }>,
    modes: {
      original: "The versions used originally",
      retry: "The versions in force now",
    } satisfies Record<ResolutionMode, string>,
    includeUnknown: "Include deliveries of unknown outcome. They can arrive twice.",
    otherAddress: "Send to another address instead",
    redirects: (to: string): string => `It goes to ${to} alone`,
    redirectsOnly: (ids: string): string => `This applies only to these emails: ${ids}.`,
    redirectsText:
      "The email and its attachments were made for their own recipients. Check that this address may have them.",
    inheritedHint: "What you leave unchanged is kept.",
    invalidJson: (field: string): string => `${field}: this is not valid JSON.`,
    next: "Continue",
    back: "Back",
    confirm: (action: string, count: number): string => `${action} now${count === 1 ? "" : ` (${count})`}`,
    notAllowed: "The action does not fit the present state of a process.",
    notFound: "No process allows this action, or something that it names does not exist.",
    unanswered: "It is not known whether the action has started",
    unansweredText: "Look at the log of the processes before you start it again.",
    action: "Action",
    count: "Applies to",
    reason: "Reason",
    webhookFailure: "Each has a recorded webhook failure.",
    filters: "Found by",
    noFilters: "No filter",
    skipValidation: "Validation skipped",
    parameters: "Parameters",
    asPrepared: "Each state is the one from when the action was prepared.",
    recomputes: "Content may be worked out or rendered again.",
    recomputesNot: "Nothing is rendered again.",
    delivers: "Documents or emails may be delivered, and workflow steps may call other systems.",
    deliversNot: "Nothing is delivered.",
    unknownOutcomes: (count: number): string =>
      count === 1 ? "One delivery may already have arrived" : `${count} deliveries may already have arrived`,
    unknownOutcomesText: "Going on can deliver twice. Ask the recipient first.",
    withFaults: (count: number): string =>
      count === 1 ? "One would go out with a fault" : `${count} would go out with faults`,
    withFaultsText: "A value may be missing or wrong. Open each and read its warnings first.",
    inNoFile: (count: number): string =>
      count === 1 ? "One document would go nowhere" : `${count} documents would go nowhere`,
    inNoFileText: "The batch makes no more files. Give each row a destination of its own, or download its document.",
    alsoEnds: (count: number): string =>
      count === 1
        ? "One more process ends too, and never goes out"
        : `${count} more processes end too, and never go out`,
    andMore: (count: number): string => `And ${count} more.`,
    moreRemain: "More processes match than one action takes",
    moreRemainText: "Only those listed here are affected. Repeat the action for the rest.",
  },
  de: {
    actions: {
      retry: { name: "Wiederholen", effect: "Setzt beim fehlgeschlagenen Schritt wieder ein." },
      release: { name: "Freigeben", effect: "Beendet das Warten auf die Prüfung, sodass der Prozess weiterläuft." },
      resend: {
        name: "Erneut senden",
        effect: "Sendet die E-Mail noch einmal. Wurde ein Anhang inzwischen korrigiert, wird sie neu verfasst.",
      },
      reprocess: {
        name: "Neu verarbeiten",
        effect:
          "Erzeugt die E-Mail mit der aktuellen Konfiguration neu, für alle, die sie noch nicht haben. Ihre Dokumente werden nicht noch einmal zugestellt oder archiviert.",
      },
      regenerate: { name: "Neu erzeugen", effect: "Erzeugt das Dokument neu und fährt von dort fort." },
      reassign: {
        name: "Neu zuordnen",
        effect: "Erzeugt das Dokument mit einer anderen Vorlage oder für ein anderes Ziel neu und fährt von dort fort.",
      },
      correct_request: {
        name: "Korrigieren",
        effect:
          "Startet anstelle dieses Auftrags einen neuen, mit der aktuellen Konfiguration. Was vom alten noch nicht zugestellt ist, wird es auch nicht mehr.",
      },
      simulate_request: {
        name: "Simulieren",
        effect: "Zeigt, was ein korrigierter Auftrag ergäbe, ohne einen zu starten.",
      },
      correct_xml: {
        name: "Korrigieren",
        effect: "Ersetzt die Daten der Rechnung und erzeugt ihr XML und ihr Dokument neu.",
      },
      discard: {
        name: "Verwerfen",
        effect:
          "Beendet den Prozess endgültig, samt allem, was auf ihn wartet oder ihn anhängen würde. Das lässt sich nicht rückgängig machen.",
      },
    },
    modes: { original: "Ursprüngliche Versionen", retry: "Jetzt gültige Versionen" },
    includeUnknown: "Zustellungen mit unklarem Ergebnis einbeziehen. Sie können doppelt ankommen.",
    otherAddress: "Stattdessen an eine andere Adresse senden",
    redirects: (to) => `Sie geht nur an ${to}`,
    redirectsOnly: (ids) => `Das gilt nur für diese E-Mails: ${ids}.`,
    redirectsText:
      "E-Mail und Anhänge wurden für ihre eigenen Empfänger erstellt. Prüfen Sie, ob diese Adresse sie erhalten darf.",
    inheritedHint: "Was Sie nicht ändern, wird übernommen.",
    invalidJson: (field) => `${field}: Das ist kein gültiges JSON.`,
    next: "Weiter",
    back: "Zurück",
    confirm: (action, count) => `${count === 1 ? "Jetzt" : `Alle ${count}`} ${action.toLowerCase()}`,
    notAllowed: "Die Aktion passt nicht zum jetzigen Status eines Prozesses.",
    notFound: "Kein Prozess erlaubt diese Aktion, oder etwas, das sie nennt, gibt es nicht.",
    unanswered: "Es ist unklar, ob die Aktion gestartet wurde",
    unansweredText: "Sehen Sie in das Protokoll der Prozesse, bevor Sie sie erneut starten.",
    action: "Aktion",
    count: "Betrifft",
    reason: "Grund",
    webhookFailure: "Jeder hat einen protokollierten Webhook-Fehler.",
    filters: "Gefunden über",
    noFilters: "Kein Filter",
    skipValidation: "Validierung übersprungen",
    parameters: "Parameter",
    asPrepared: "Angezeigt ist der Status beim Vorbereiten der Aktion.",
    recomputes: "Inhalte können neu berechnet oder erzeugt werden.",
    recomputesNot: "Nichts wird neu erzeugt.",
    delivers: "Dokumente oder E-Mails können zugestellt werden, und Workflow-Schritte können andere Systeme aufrufen.",
    deliversNot: "Nichts wird zugestellt.",
    unknownOutcomes: (count) =>
      count === 1
        ? "Eine Zustellung ist vielleicht schon angekommen"
        : `${count} Zustellungen sind vielleicht schon angekommen`,
    unknownOutcomesText: "Wenn Sie fortfahren, kann doppelt zugestellt werden. Fragen Sie zuerst beim Empfänger nach.",
    withFaults: (count) =>
      count === 1 ? "Einer würde mit einem Mangel zugestellt" : `${count} würden mit Mängeln zugestellt`,
    withFaultsText:
      "Ein Wert kann fehlen oder falsch sein. Öffnen Sie jeden Prozess und lesen Sie zuerst seine Warnungen.",
    inNoFile: (count) =>
      count === 1 ? "Ein Dokument würde nirgends zugestellt" : `${count} Dokumente würden nirgends zugestellt`,
    inNoFileText:
      "Der Serienlauf erstellt keine Datei mehr. Geben Sie jeder Zeile ein eigenes Ziel, oder laden Sie ihr Dokument herunter.",
    alsoEnds: (count) =>
      count === 1
        ? "Ein weiterer Prozess endet ebenfalls und wird nie zugestellt"
        : `${count} weitere Prozesse enden ebenfalls und werden nie zugestellt`,
    andMore: (count) => `Und ${count} weitere.`,
    moreRemain: "Es passen mehr Prozesse, als eine Aktion aufnimmt",
    moreRemainText: "Betroffen sind nur die hier aufgeführten. Wiederholen Sie die Aktion für die übrigen.",
  },
});
