import { expect, it } from "vitest";
import { createGroupShares, gapMs, workingMs } from "../../../../shared/adapters/local/group-shares.ts";

it("divides the cores among the groups that are present, and counts no message that has come to wait", () => {
  let now = 0;
  const shares = createGroupShares(() => now);
  const begin = (group) => ({ group, begunAt: shares.begin(group) });
  const inHand = [begin("flood"), begin("flood")];
  expect([4, 2, 1].map((cores) => shares.hasTime("flood", inHand, cores))).toEqual([true, true, false]);

  inHand.push(begin("letter"));
  expect([shares.hasTime("flood", inHand, 4), shares.hasTime("letter", inHand, 4)]).toEqual([false, true]);

  now += workingMs;
  expect(shares.hasTime("flood", inHand, 4)).toBe(true);

  now += 10 * workingMs;
  expect(shares.hasTime("flood", [begin("flood"), begin("flood"), begin("flood")], 4)).toBe(true);
});

it("has a long run of messages leave gaps, but only while another group is present", () => {
  let now = 0;
  const shares = createGroupShares(() => now);
  for (let begun = 0; begun < 50; begun++) shares.begin("flood");
  expect(shares.hasTime("flood", [], 4)).toBe(true);

  shares.begin("letter");
  expect([shares.hasTime("flood", [], 4), shares.hasTime("letter", [], 4)]).toEqual([false, true]);

  now += gapMs;
  expect(shares.hasTime("flood", [], 4)).toBe(true);
});
