import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import koffi from "koffi";
import { say } from "../../contracts/said.ts";
import { MiB } from "../../contracts/units.ts";
import type { Route } from "./export-filters.ts";
import { conversionFailed } from "./failure.ts";

/** Positions in the function tables of LibreOfficeKit.h, which only ever grow. Slot 0 holds the table's size. */
const methods = {
  getError: { slot: 3, type: koffi.proto("void *", ["void *"]) },
  documentLoadWithOptions: { slot: 4, type: koffi.proto("void *", ["void *", "str", "str"]) },
  freeError: { slot: 5, type: koffi.proto("void", ["void *"]) },
  destroyDocument: { slot: 1, type: koffi.proto("void", ["void *"]) },
  saveDocumentAs: { slot: 2, type: koffi.proto("int", ["void *", "str", "str", "str"]) },
};

/** Starts LibreOffice inside this process, where it stays. */
export function openKitRoute(library: string, profileUrl: string): Route {
  // Layout recurses deeply, and expects a main thread's usual stack.
  koffi.config({ sync_stack_size: 8 * MiB });
  const start = koffi.load(library, { lazy: true }).func("libreofficekit_hook_2", "void *", ["str", "str"]);
  const kit: unknown = start(dirname(library), profileUrl);
  if (!kit) throw new Error("LibreOfficeKit did not start.");
  // LibreOffice has put in handlers that leave the process hanging. Taking a last listener away restores the default.
  const listener = (): void => {};
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) process.on(signal, listener).off(signal, listener);

  function lastError(): string {
    const pointer = invoke(kit, "getError", kit);
    const message = pointer ? koffi.decode.string(pointer) : "";
    invoke(kit, "freeError", pointer);
    return message;
  }

  return async (source, target, { extension, options }) => {
    const document = invoke(kit, "documentLoadWithOptions", kit, pathToFileURL(source).href, "Batch=true");
    if (!document) throw conversionFailed(say("converterCannotOpen"), lastError());
    try {
      const saved = invoke(document, "saveDocumentAs", document, pathToFileURL(target).href, extension, options);
      if (!saved) throw conversionFailed(say("converterCannotWrite", { extension }), lastError());
    } finally {
      invoke(document, "destroyDocument", document);
    }
  };
}

/** An object's first word points to its function table. */
function invoke(object: unknown, method: keyof typeof methods, ...parameters: unknown[]): unknown {
  const { slot, type } = methods[method];
  const table = koffi.decode(object, "void *");
  return koffi.call(koffi.decode(table, slot * koffi.sizeof("void *"), "void *"), type, ...parameters);
}
