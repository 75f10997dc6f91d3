import { type Said, say } from "../../../../contracts/said.ts";
import { isRetrying, type Process } from "../../../processes/index.ts";

/** A step that is running cannot be called back, so only a blocked, failing or finished process may be set going anew. */
export function whileMoving(process: Process): Said | false {
  return process.step !== null && !process.blocked && !isRetrying(process) && say("stillUnderWay");
}
