import type { ReactNode } from "react";
import type { Said, Worded } from "../../../shared/contracts/said.ts";
import { readable, useMessageText, useTexts } from "../language/index.ts";
import { texts } from "./texts.ts";

/** The server's English message, folded away, for whoever needs its exact words. */
export function TechnicalDetails({ children }: { children: ReactNode }): ReactNode {
  return (
    <details className="technical-details detail">
      <summary>{useTexts(texts).technicalDetails}</summary>
      <p lang="en">{children}</p>
    </details>
  );
}

/** The message of a finding, a fault or a failure, in the user's language. */
export function ServerWords({ message, className = "" }: { message: Said | Worded; className?: string }): ReactNode {
  const text = useMessageText()(message);
  return (
    <p className={`server-words ${className}`.trim()} lang={typeof readable(message) === "string" ? "en" : undefined}>
      {text}
    </p>
  );
}
