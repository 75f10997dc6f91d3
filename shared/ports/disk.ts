import { say, WordedError } from "../contracts/said.ts";

/** What only a deployment on one machine has. */
export interface Disk {
  freeBytes(): Promise<number>;
  /**
   * Leaves nothing in the database's files of rows that were deleted or replaced. Its last part, a rebuild, holds up all
   * other work for as long as copying the database takes, so `daily` leaves that out if it was done today.
   */
  scrub(rebuild: "now" | "daily"): Promise<void>;
}

/** Not an `ImprimaturError`, since it is no fault of the input: the same work may succeed later. */
export class DiskFull extends WordedError {
  override readonly name = "DiskFull";

  constructor(cause: unknown) {
    super(say("diskFull"), { cause });
  }
}
