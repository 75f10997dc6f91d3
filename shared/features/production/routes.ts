import * as z from "zod";
import { processLimits } from "../../contracts/limits.ts";
import { checkAccess } from "../../kernel/access.ts";
import type { Routes } from "../../kernel/http/app-routes.ts";
import { limitBody } from "../../kernel/http/site.ts";
import { identifierInput } from "../configuration/index.ts";
import { readingProcesses } from "../processes/index.ts";
import { listForms, readForm } from "./forms.ts";
import { renderingInput } from "./order.ts";
import { submitRequest } from "./submit-request.ts";

const formQuery = z.object({ identifier: identifierInput });
const limitRequest = limitBody(processLimits.requestBytes);

export const productionRoutes = {
  "POST /renderings": async ({ call, body, http }) => {
    await limitRequest(http, async () => checkAccess(call, readingProcesses));
    const submitter = { ...call.actor, name: call.actor.email };
    http.status(201);
    const { id } = await submitRequest(call, submitter, await body(renderingInput));
    return { id };
  },
  "GET /rendering-forms": ({ call }) => listForms(call),
  "GET /rendering-form": ({ call, query }) => readForm(call, query(formQuery).identifier),
} satisfies Routes;
