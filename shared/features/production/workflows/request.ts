import { joined, type Said, say, sentences } from "../../../contracts/said.ts";
import { type Process, putProcessContent, readProcessPart, takeProcessId } from "../../processes/index.ts";
import {
  chooseBrand,
  describeInvalid,
  listApplied,
  listPlanned,
  mapData,
  mergeDependencies,
  planRequest,
  validateData,
} from "../../rendering/index.ts";
import type { ProductionStep } from "../engine/workflow.ts";
import { readInput, resolverOf } from "../planning/setting.ts";
import { makeProcesses } from "./make-processes.ts";
import { searchValuesOfRequest } from "./search-values.ts";
import { beforeSteps, workflowFor } from "./workflow-steps.ts";

function nameOf({ type, id }: Pick<Process, "type" | "id">): Said {
  return say(type === "xml" ? "madeEinvoice" : type === "email" ? "madeEmail" : "madeDocument", { id });
}

const map: ProductionStep = {
  name: "map",
  category: "mapping",
  reaches: "mapped",
  runsAhead: true,
  async run(call) {
    const { process } = call;
    const posted = { ...process, parts: { data: process.parts.posted } };
    const input = await readInput({ ...call, process: posted });
    const { data, mappings, versions } = await mapData(resolverOf(call), input);
    const hash = data === input.data ? process.parts.posted : await putProcessContent(call, process, data);
    const applied = listApplied(mappings);
    return {
      changes: { parts: { ...process.parts, data: hash }, versions, workflow: await workflowFor(call, process) },
      notes: [{ message: applied.length > 0 ? say("logMapped", { names: applied.join(", ") }) : say("logNoMapping") }],
    };
  },
};

const validate: ProductionStep = {
  name: "validate",
  category: "validation",
  sharesCommit: true,
  async run(call) {
    const input = await readInput(call);
    const brandIdentifier = call.process.brandIdentifier ?? (await chooseBrand(resolverOf(call), input));
    const process = { ...call.process, brandIdentifier };
    const resolver = resolverOf({ ...call, process });
    const plan = await planRequest(resolver, process);
    const validators = await validateData(resolver, plan, input);
    const searchValues = await searchValuesOfRequest(resolver, plan, input);
    const changes = {
      brandIdentifier,
      searchValues,
      versions: mergeDependencies(process.versions, resolver.dependencies()),
    };
    const message = describeInvalid(validators);
    if (message) return { changes, problem: { message } };
    // The ids are stored before anything is written under them, so an erasure finds all of it.
    const childIds = await Promise.all(
      listPlanned(plan).map((_, index) => process.childIds[index] ?? takeProcessId(call)),
    );
    const passed = validators.map(({ identifier }) => identifier).join(", ");
    return {
      changes: { ...changes, childIds },
      // The rows of several processes leave no room in their transaction for the request's search terms.
      mustCommit: childIds.length > Math.min(process.childIds.length, 1),
      notes: [
        {
          message: sentences(
            say("logBrand", { name: brandIdentifier }),
            passed ? say("logValid", { names: passed }) : say("logNoValidator"),
          ),
        },
      ],
    };
  },
};

const start: ProductionStep = {
  name: "start",
  category: "validation",
  sharesCommit: true,
  async run(call) {
    const { process } = call;
    const made = await makeProcesses(call, await planRequest(resolverOf(call), process));
    // Each gets a copy, since each keeps its payload for a retention period of its own.
    for (const part of ["data", "vars"] as const) {
      const content = process.parts[part] && (await readProcessPart(call, process, part));
      if (content) await Promise.all(made.map((child) => putProcessContent(call, child, content)));
    }
    return {
      made,
      notes: [
        {
          message: say("logMade", {
            processes: joined(made.map(nameOf), ", "),
          }),
        },
      ],
    };
  },
};

export const requestSteps = [map, beforeSteps, validate, start];
