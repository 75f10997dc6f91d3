import { expect, it } from "vitest";
import { gapMs, workingMs } from "../../../../shared/adapters/local/group-shares.ts";
import { createPrecedence, trickleMs } from "../../../../shared/adapters/local/precedence.ts";

it("holds background work back while another message works, but not while one only waits", () => {
  let now = 0;
  const precedence = createPrecedence(() => now);
  precedence.begin("background");
  expect(precedence.allows("background")).toBe(true);

  const end = precedence.begin("bulk");
  now += 2 * workingMs;
  expect([precedence.allows("background"), precedence.allows("interactive")]).toEqual([false, true]);
  end();
  expect(precedence.allows("background")).toBe(false);
  now += gapMs;
  expect(precedence.allows("background")).toBe(true);

  precedence.begin("worker");
  now += workingMs;
  expect(precedence.allows("background")).toBe(true);
});

it("lets background work trickle through a server that is never idle", () => {
  let now = 0;
  const precedence = createPrecedence(() => now);
  let begun = 0;
  for (; now < 5 * trickleMs; now += gapMs) {
    precedence.begin("bulk");
    if (!precedence.allows("background")) continue;
    precedence.begin("background");
    begun++;
  }
  expect(begun).toBe(5);
});
