import type { ReactNode } from "react";
import type { ItemChange, Sides } from "../../../../../shared/contracts/app/item-reviews.ts";
import type { Forecast } from "../../../../../shared/contracts/forecast.ts";
import { causeOf } from "../../../../../shared/contracts/forecast.ts";
import { type Said, say, sentences } from "../../../../../shared/contracts/said.ts";
import { useTexts } from "../../../language/index.ts";
import { ItemSelect } from "../../configuration/choices.tsx";
import { texts as configurationTexts } from "../../configuration/texts.ts";
import type { ItemAddress } from "./item-address.ts";
import { texts } from "./texts.ts";

export interface TrialProps {
  item: ItemAddress;
  change: ItemChange;
  name: string;
}

/** A request that production would stop with the change, and lets through without it, is an error of the change. */
export function newObstacle(name: string, { before, after }: Sides<Forecast | null | undefined>): Said[] {
  if (!before || !after || after.outcome === "pass" || after.cause === before.cause) return [];
  const problem = sentences(say(after.outcome === "hold" ? "wouldHold" : "wouldBlock"), causeOf(after));
  return [say("about", { subject: name, problem })];
}

export const trialBody = (testDataId: string): { testDataId?: number } =>
  testDataId ? { testDataId: Number(testDataId) } : {};

interface TrialHeadProps {
  title: string;
  testDataId: string;
  onChoose: (testDataId: string) => void;
}

export function TrialHead({ title, testDataId, onChoose }: TrialHeadProps): ReactNode {
  const t = useTexts(texts);
  const { testData } = useTexts(configurationTexts);
  return (
    <div className="test-choices">
      <h2>{title}</h2>
      <ItemSelect
        type="test_data"
        by="id"
        label={testData}
        none={t.usualTestData}
        value={testDataId}
        onChange={onChoose}
      />
    </div>
  );
}
