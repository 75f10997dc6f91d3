import { integrationLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { requireModel } from "../../../kernel/model.ts";
import type { StepOf } from "./records.ts";
import { fillTags, StepFailed, type StepRun, tryParseJson } from "./step-run.ts";

const instructions = {
  text: "Your answer is put into a business document as it is. Give only what is asked for, as plain text.",
  json: "A program reads your answer. Give one JSON value and nothing else.",
};

/** Models put JSON between fences however they are asked. */
const fences = /^```\w*|```$/g;

export async function runPromptStep(run: StepRun, step: StepOf<"prompt">): Promise<unknown> {
  const { services, timeoutMs, trace } = run;
  const model = requireModel(services);
  const [prompt = ""] = await fillTags(run, [{ kind: "text", name: say("thePrompt"), content: step.prompt }]);
  trace.request = prompt;
  const maxTokens = integrationLimits.answerTokens;
  const answer = await model.ask({ instructions: instructions[step.answer], prompt, maxTokens, timeoutMs });
  const text = answer.text.trim();
  trace.response = text;
  if (!answer.complete) throw new StepFailed("protocol", say("answerCutOff", { maxTokens }));
  if (!text) throw new StepFailed("protocol", say("answerEmpty"));
  if (step.answer === "text") return text;
  const json = tryParseJson(text.replace(fences, ""));
  if (!json) throw new StepFailed("protocol", say("answerNoJson"));
  return json.value;
}
