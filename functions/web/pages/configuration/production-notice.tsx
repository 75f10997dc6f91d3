import type { ReactNode } from "react";
import type { Warning } from "../../../../shared/contracts/documents.ts";
import type { Forecast } from "../../../../shared/contracts/forecast.ts";
import { causeOf } from "../../../../shared/contracts/forecast.ts";
import { inEnglish, joined, type Said } from "../../../../shared/contracts/said.ts";
import { defineTexts, useTexts } from "../../language/index.ts";
import { Notice, ServerWords } from "../../ui/index.ts";

const texts = defineTexts({
  en: {
    outcomes: {
      pass: "Production would let this through",
      hold: "Production would hold this",
      block: "Production would block this",
    },
    listedFaults: "The document has faults, which are listed on this page.",
    mapped: "The data is marked as already mapped, so no mapping ran.",
    mappings: (names: string): string => `Mapped by ${names}.`,
    noMapping: "No mapping applies.",
    brand: (name: string): string => `Brand: ${name}.`,
    otherBrand: (name: string): string => `A request with this data gets the brand ${name}.`,
    stepsNotRun: (names: string): string => `Workflow steps that were not run: ${names}.`,
  },
  de: {
    outcomes: {
      pass: "Die Produktion würde dies durchlassen",
      hold: "Die Produktion würde dies anhalten",
      block: "Die Produktion würde dies blockieren",
    },
    listedFaults: "Das Dokument hat Mängel, die auf dieser Seite aufgeführt sind.",
    mapped: "Die Daten sind als bereits gemappt markiert, daher lief kein Mapping.",
    mappings: (names) => `Gemappt durch ${names}.`,
    noMapping: "Kein Mapping trifft zu.",
    brand: (name) => `Marke: ${name}.`,
    otherBrand: (name) => `Ein Auftrag mit diesen Daten erhält die Marke ${name}.`,
    stepsNotRun: (names) => `Nicht ausgeführte Workflow-Schritte: ${names}.`,
  },
});

const tones = { pass: "neutral", hold: "warning", block: "danger" } as const;

interface ProductionNoticeProps {
  forecast: Forecast;
  /** Names the test cases. */
  subject?: string;
  /** The warnings that the same screen lists. The notice points to them and does not repeat them. */
  listed?: readonly Warning[];
}

function linesOf(said: Said): Said[] {
  if (typeof said === "string") return said.split("\n").filter(Boolean);
  return "parts" in said && said.separator === "\n" ? said.parts : [said];
}

/** What production would do with a preview's data, and which way that data took. */
export function ProductionNotice({ forecast, subject, listed = [] }: ProductionNoticeProps): ReactNode {
  const t = useTexts(texts);
  const { outcome, mapped, mappings, brandIdentifier, requestBrand, stepsNotRun } = forecast;
  const reasons = linesOf(causeOf(forecast));
  const untold = reasons.filter(
    (reason) => outcome !== "hold" || !listed.some(({ message }) => inEnglish(reason).includes(message)),
  );
  const ran = mappings.length > 0 ? t.mappings(mappings.join(", ")) : t.noMapping;
  const facts = [
    mapped ? t.mapped : ran,
    t.brand(brandIdentifier),
    requestBrand && requestBrand !== brandIdentifier && t.otherBrand(requestBrand),
    stepsNotRun.length > 0 && t.stepsNotRun(stepsNotRun.join(", ")),
  ];
  return (
    <Notice tone={tones[outcome]} title={subject ? `${t.outcomes[outcome]}: ${subject}` : t.outcomes[outcome]}>
      {untold.length < reasons.length && <p>{t.listedFaults}</p>}
      {untold.length > 0 && <ServerWords message={joined(untold, "\n")} />}
      <p className="detail">{facts.filter(Boolean).join(" ")}</p>
    </Notice>
  );
}
