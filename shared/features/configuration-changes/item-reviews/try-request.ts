import type { TrialData } from "../../../contracts/app/workbench.ts";
import type { Call } from "../../../kernel/services.ts";
import { isoTime } from "../../../kernel/time.ts";
import { defaultBrand, type VersionDraft } from "../../configuration/index.ts";
import { type MakeDocument, previewSetting, type Rehearsal, type Rehearsed, rehearse } from "../../rendering/index.ts";

type TryRequest = (request: Pick<Rehearsal, "order" | "overrides" | "showing">) => Promise<Rehearsed>;

const noData: TrialData = { data: "{}", mapped: true };

/** Gives a way to rehearse requests with one set of test data at one time. Their documents are left unfilled by default. */
export function requestsWith(
  call: Call,
  item: VersionDraft,
  sample = noData,
  make: MakeDocument = async () => ({ warnings: [] }),
): TryRequest {
  const given = { ...sample, setting: previewSetting(call, item, defaultBrand), now: isoTime(call.clock.now()) };
  return (request) => rehearse(call, { ...given, ...request }, make);
}
