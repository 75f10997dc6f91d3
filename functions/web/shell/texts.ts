import { defineTexts } from "../language/index.ts";
import type { Area } from "./section.ts";

export const texts = defineTexts({
  en: {
    areas: {
      home: "Home",
      configuration: "Configuration",
      production: "Production",
      integration: "Integration",
      admin: "Admin",
    } satisfies Record<Area, string>,
    mainNavigation: "Main",
    skip: "Skip to content",
    account: "Account",
    signOut: "Sign out",
    signOutText: "Signing out also ends the connections that you allowed in this session.",
    actingAs: (user: string): string => `You are acting as ${user}.`,
    delegationLimits: "This session cannot consent, decide on proposals or create tokens.",
    endDelegation: (admin: string): string => `Return to ${admin}`,
    notFound: "Page not found",
    notFoundLead: "There is nothing at this address. Check that the link is complete.",
    home: "Go to the home screen",
    notLoaded: "This screen could not be loaded. The connection may be down, or Imprimatur has been updated.",
    crashed: "This screen could not be shown.",
  },
  de: {
    areas: {
      home: "Start",
      configuration: "Konfiguration",
      production: "Produktion",
      integration: "Integration",
      admin: "Verwaltung",
    },
    mainNavigation: "Hauptmenü",
    skip: "Zum Inhalt springen",
    account: "Konto",
    signOut: "Abmelden",
    signOutText: "Mit der Abmeldung enden auch die Verbindungen, die Sie in dieser Sitzung erlaubt haben.",
    actingAs: (user) => `Sie handeln als ${user}.`,
    delegationLimits: "Diese Sitzung kann keinen Zugriff erlauben, nichts freigeben und keine Token erstellen.",
    endDelegation: (admin) => `Zurück zu ${admin}`,
    notFound: "Seite nicht gefunden",
    notFoundLead: "Unter dieser Adresse gibt es nichts. Prüfen Sie, ob der Link vollständig ist.",
    home: "Zur Startseite",
    notLoaded:
      "Diese Ansicht konnte nicht geladen werden. Die Verbindung ist gestört, oder Imprimatur wurde aktualisiert.",
    crashed: "Diese Ansicht konnte nicht angezeigt werden.",
  },
});
