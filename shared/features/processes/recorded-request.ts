import { isJsonObject, type JsonObject, parseJson } from "../../kernel/json.ts";
import type { Services } from "../../kernel/services.ts";
import { readPayload, readProcessPart } from "./content.ts";
import { findProcesses } from "./load-process.ts";
import type { Process } from "./records.ts";

export interface RecordedRequest {
  /** JSON text. */
  data: string;
  /** Only a request has its data as it was posted. */
  mapped: boolean;
  /** The results of its workflow steps, and of those of the documents that it made. */
  vars: JsonObject;
  /** The processes that it has made. */
  made: Process[];
}

/** All that is needed to take a process through the pipeline again without calling anyone. */
export async function readRecordedRequest(services: Services, process: Process): Promise<RecordedRequest> {
  const [data, made] = await Promise.all([
    readPayload(services, process),
    findProcesses(services.store, process.tenantId, process.childIds),
  ]);
  const vars: JsonObject = {};
  for (const one of [...made, process].filter(({ parts }) => parts.vars)) {
    const recorded = parseJson(await readProcessPart(services, one, "vars"), "The recorded $vars");
    if (isJsonObject(recorded)) Object.assign(vars, recorded);
  }
  return { data, mapped: process.type !== "rendering_request", vars, made };
}
