import { ImprimaturError } from "../contracts/errors.ts";
import { type Said, say } from "../contracts/said.ts";

export function damaged(cause: Said): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", say("damagedFile", { detail: cause }), say("saveFromProgram"));
}
