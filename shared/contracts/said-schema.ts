import * as z from "zod";
import type { Said } from "./said.ts";

export const saidSchema: z.ZodType<Said, Said> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({ code: z.string(), values: z.record(z.string(), z.union([saidSchema, z.number()])).optional() }),
    z.object({ parts: z.array(saidSchema), separator: z.string() }),
  ]),
);
