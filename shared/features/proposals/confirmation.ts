import * as z from "zod";
import type { Confirmation } from "../../contracts/app/proposals.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { inField, say } from "../../contracts/said.ts";
import { fingerprint } from "../../kernel/json.ts";
import { shorten } from "../../kernel/paging.ts";
import { parseInput } from "../../kernel/parse-input.ts";

const confirmationInput = z.object({ comparisonFingerprint: z.string(), confirmedCaseIds: z.array(z.string()) });

/** Refuses an approval whose reviewer saw other pages than this proposal's, or has not confirmed each case. */
export function checkConfirmed(given: unknown, expected: Confirmation): void {
  const { comparisonFingerprint, confirmedCaseIds } = parseInput(confirmationInput, given);
  if (comparisonFingerprint !== expected.comparisonFingerprint) {
    throw new ImprimaturError(
      "CONFLICT",
      inField("comparisonFingerprint", say("otherPagesReviewed")),
      say("reviewAgain"),
    );
  }
  if (fingerprint(confirmedCaseIds.toSorted()) !== fingerprint(expected.confirmedCaseIds.toSorted())) {
    throw new ImprimaturError(
      "INVALID_INPUT",
      inField(
        "confirmedCaseIds",
        say("casesUnconfirmed", { confirmedCaseIds: shorten(expected.confirmedCaseIds.join(", "), 1000) }),
      ),
      say("confirmCases"),
    );
  }
}
