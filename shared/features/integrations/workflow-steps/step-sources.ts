import type { Step } from "../../../contracts/app/integrations.ts";
import { type Said, say } from "../../../contracts/said.ts";
import type { NamedText } from "../../../ports/documents.ts";
import type { WorkflowStep } from "./records.ts";

/** The parts with which a step reads the data: JSONata, and texts with tags. */
export function sourcesOfStep(step: Step | WorkflowStep): {
  expressions: NamedText[];
  texts: (NamedText & { kind: "text"; syntax: "angle" })[];
} {
  const named = (part: Said, content: string): NamedText => ({
    name: say("partOfStep", { part, name: step.name }),
    content,
  });
  const sources = (expressions: NamedText[], texts: NamedText[] = []): ReturnType<typeof sourcesOfStep> => ({
    expressions: expressions.filter(({ content }) => content.trim()),
    texts: texts.map((text) => ({ ...text, kind: "text", syntax: "angle" })),
  });
  switch (step.kind) {
    case "function":
      return sources([named(say("theExpression"), step.expression)]);
    case "mcp":
      return sources([named(say("theArguments"), step.arguments)]);
    case "prompt":
      return sources([], [named(say("thePrompt"), step.prompt)]);
    case "http": {
      const headers = step.headers.map(({ name, value }) => named(say("theHeader", { name }), value));
      return sources([named(say("theBody"), step.body)], [named(say("theAddress"), step.url), ...headers]);
    }
  }
}
