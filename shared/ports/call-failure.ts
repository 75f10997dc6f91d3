import { type Said, type Worded, WordedError, worded } from "../contracts/said.ts";

/**
 * After `forbidden` (the address is private) and `unreachable`, the other system has not acted. After `timeout` and
 * `transport`, it may have. `protocol` is an answer that is an error or makes no sense.
 */
export type CallFailureKind = "forbidden" | "unreachable" | "timeout" | "transport" | "protocol";

/** How a call to another system fails. */
export class CallFailure extends WordedError {
  override readonly name = "CallFailure";

  constructor(
    readonly kind: CallFailureKind,
    said: Said,
  ) {
    super(said);
  }
}

/** What one attempt to deliver came to. `message` is for a log; `status` is the HTTP or SMTP code, if one came. */
export type DeliveryOutcome = Worded & { status?: number | undefined } & (
    | { state: "delivered" }
    /**
     * Certainly not delivered, and a later attempt may work. With `isPartial` the destination itself works, and has put
     * off only certain recipients. With `isSilent` it took a probe and did not answer.
     */
    | { state: "retry"; retryAfterMs?: number | undefined; isPartial?: boolean; isSilent?: boolean }
    /**
     * Certainly not delivered, and the same attempt would fail again: for what was sent, for how it is set up, or because
     * the destination takes no more deliveries at all, and should not be asked again.
     */
    | { state: "refused"; cause: "content" | "setup" | "gone" }
    /** It may have arrived, so it must not be sent again without a person's say. */
    | { state: "unknown" }
  );

export function outcomeOfFailure({ kind, said }: CallFailure): DeliveryOutcome {
  if (kind === "forbidden") return { state: "refused", cause: "setup", ...worded(said) };
  return { state: kind === "unreachable" ? "retry" : "unknown", ...worded(said) };
}
