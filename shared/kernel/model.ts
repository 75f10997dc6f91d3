import { ImprimaturError } from "../contracts/errors.ts";
import { say } from "../contracts/said.ts";
import type { Model } from "../ports/model.ts";
import type { Services } from "./services.ts";

export function requireModel({ model }: Pick<Services, "model">): Model {
  if (model) return model;
  throw new ImprimaturError("MODULE_DISABLED", say("noModel"), say("askForModel"));
}
