/** A message that has been in hand for this long is taken to wait for another system, and to cost no processor time. */
export const workingMs = 100;
/** A group counts as present for this long after it began a message, which bridges the gaps between its steps. */
const presentMs = 250;

/** While others are present, a group that has begun this many messages in one run leaves a gap after each. */
const longRun = 10;
export const gapMs = 20;

/** A message spends much of its time waiting for the disk, so a group that is alone needs this many to keep a core busy. */
export const messagesPerCore = 2;

export interface InHand {
  group: string;
  begunAt: number;
}

export interface GroupShares {
  /** Notes that a group begins a message, and gives the time. */
  begin(group: string): number;
  /** Whether a consumer that has these messages in hand, and this many cores, may begin another of the group. */
  hasTime(group: string, inHand: readonly InHand[], cores: number): boolean;
}

/**
 * All steps share one event loop, so a message that runs beside ten others takes ten times as long. Taking turns is
 * therefore not enough: the groups that are present also divide the cores between them. Even one message after another
 * can keep the loop busy, hence the gaps.
 */
export function createGroupShares(now: () => number = () => performance.now()): GroupShares {
  const runs = new Map<string, { length: number; lastAt: number }>();
  const isPresent = ({ lastAt }: { lastAt: number }): boolean => now() - lastAt <= presentMs;
  return {
    begin(group) {
      for (const [other, run] of runs) if (!isPresent(run)) runs.delete(other);
      runs.set(group, { length: (runs.get(group)?.length ?? 0) + 1, lastAt: now() });
      return now();
    },
    hasTime(group, inHand, cores) {
      const others = [...runs].filter(([other, run]) => other !== group && isPresent(run)).length;
      const own = runs.get(group);
      if (others > 0 && own && own.length >= longRun && now() - own.lastAt < gapMs) return false;
      const working = inHand.filter((one) => one.group === group && now() - one.begunAt < workingMs).length;
      return working < (others === 0 ? messagesPerCore * cores : Math.ceil(cores / (others + 1)));
    },
  };
}
