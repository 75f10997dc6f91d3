import type { ReactNode } from "react";
import type { ErrorBody } from "../../../shared/contracts/errors.ts";
import { inEnglish } from "../../../shared/contracts/said.ts";
import { byField, readable, useLanguage, useMessageText } from "../language/index.ts";
import { useProblemLines } from "./field-problems.tsx";
import { isPlain } from "./plain-words.ts";
import { TechnicalDetails } from "./server-words.tsx";

type Refusal = Pick<ErrorBody, "message" | "said" | "saidNext"> & Partial<Pick<ErrorBody, "nextStep">>;

/** The particulars of a refusal, each beside its field. The words that a program would get are folded away. */
export function ErrorWords({ message, said, nextStep = "", saidNext }: Refusal): ReactNode {
  const [language, inWords] = [useLanguage(), useMessageText()];
  // A sentence without a code was written for programs, and is shown only if it names nothing of the API.
  const problems = byField(readable({ message, said })).filter(
    (one) => typeof one.said !== "string" || isPlain(one.said),
  );
  const isUncoded = problems.every((one) => typeof one.said === "string");
  const step = readable({ message: nextStep, said: saidNext });
  const showsStep = typeof step !== "string" || ((isUncoded || language === "en") && isPlain(step));
  const worded = problems.map(({ field, said }, index) => ({
    field,
    text: `${inWords(said)} ${showsStep && index === problems.length - 1 ? inWords(step) : ""}`.trim(),
  }));
  const lines = useProblemLines(worded);
  const isAsSent = problems.some((one) => message.includes(inEnglish(one.said))) && (language === "en" || isUncoded);
  return (
    <>
      {lines.map((line) => (
        <p key={line} className="server-words" lang={isUncoded ? "en" : undefined}>
          {line}
        </p>
      ))}
      {!isAsSent && (
        <TechnicalDetails>
          {message} {nextStep}
        </TechnicalDetails>
      )}
    </>
  );
}
