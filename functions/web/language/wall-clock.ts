import { instantOf, wallClockOf } from "../../../shared/contracts/calendar.ts";
import { useSession } from "../api/index.ts";

interface WallClock {
  /** The ISO instant that a `datetime-local` field's value means. */
  toInstant(shown: string): string;
  at(instant: string): string;
}

/** The clock of the tenant's time zone. It takes a large library, so `index.ts`, which every screen loads, leaves it out. */
export function useWallClock(): WallClock {
  const { timeZone } = useSession().tenant;
  return {
    toInstant: (shown) => new Date(instantOf(shown, timeZone)).toISOString(),
    at: (instant) => wallClockOf(instant, timeZone),
  };
}
