import { ImprimaturError } from "../../contracts/errors.ts";

/** A broken tag is no fault of the call that asked for the rendering. */
export function asRenderFailure(error: unknown): never {
  const isBroken = error instanceof ImprimaturError && error.code === "INVALID_INPUT";
  throw isBroken ? new ImprimaturError("RENDER_FAILED", error.said, error.saidNext) : error;
}
