import * as z from "zod";
import type { Said } from "./said.ts";

function isSaid(value: unknown): boolean {
  if (typeof value === "string") return true;
  const { code, values = {}, parts, separator } = Object(value);
  if (Array.isArray(parts)) return typeof separator === "string" && parts.every(isSaid);
  return typeof code === "string" && Object.values(Object(values)).every((one) => Number.isFinite(one) || isSaid(one));
}

/** Zod cannot compile a schema that contains itself, nor any record that has one in it. */
export const saidSchema = z.custom<Said>(isSaid);
