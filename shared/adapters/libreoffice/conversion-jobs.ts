import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import type { Warning } from "../../contracts/documents.ts";
import { say, sentences } from "../../contracts/said.ts";
import { newWarning } from "../../contracts/warnings.ts";
import { type DocxPackage, descendants, openDocx, PageFields, withoutCarryRows } from "../../docx/index.ts";
import type { Conversion, ConversionOptions, Engine, Fallback, FontFile } from "../../ports/converter.ts";
import { exportFilterFor, type Route } from "./export-filters.ts";
import { configurationIn, lendFonts } from "./font-configuration.ts";
import { readFontUse } from "./font-use.ts";
import { warnAboutFonts } from "./font-warnings.ts";
import type { Installation } from "./installation.ts";
import { hashFonts, readInstalledFonts } from "./installed-fonts.ts";
import { convertWithPageFields } from "./page-fields.ts";
import { openPerFileRoute, runSoffice } from "./per-file-route.ts";
import { createProfile } from "./profile.ts";

export interface ConversionSettings {
  installation: Installation;
  route: "kit" | "per-file" | undefined;
  /** The worker's own folder. */
  folder: string;
  fontsDir: string | undefined;
}

/** Set when `soffice` did the work that the kit should have done. */
interface Detour {
  fallback: Fallback | undefined;
}

export interface ConversionJobs {
  convert(request: { docx: Uint8Array } & ConversionOptions): Promise<Omit<Conversion, "engine"> & Detour>;
  /** Converts a line of text, which makes LibreOffice load what it has put off loading. */
  rehearse(request: undefined): Promise<Detour>;
  identify(request: undefined): Promise<Engine>;
}

const byteOrderMark = Buffer.from("\uFEFF");

export async function startConversions(settings: ConversionSettings): Promise<ConversionJobs> {
  const { installation, folder, fontsDir } = settings;
  const profileUrl = await createProfile(join(folder, "profile"));
  const fonts = await readInstalledFonts();
  const perFile = openPerFileRoute(installation.soffice, profileUrl);
  const { kit, fallback: withoutKit } = await openKit(settings, profileUrl);

  /** A LibreOffice and a profile, and perhaps fonts, for this document alone. */
  const isolatedWith =
    (ownFonts: readonly FontFile[] = []): Route =>
    async (source, target, filter) => {
      const ownProfile = await createProfile(join(dirname(source), "profile"));
      const environment =
        ownFonts.length > 0 ? await lendFonts(ownFonts, join(dirname(source), "fonts"), configurationIn(folder)) : {};
      await openPerFileRoute(installation.soffice, ownProfile, environment)(source, target, filter);
    };

  async function convertFile(
    route: Route,
    name: string,
    content: Uint8Array,
    options: ConversionOptions,
  ): Promise<Buffer> {
    const job = await mkdtemp(join(folder, "job-"));
    try {
      const [source, target] = [join(job, name), join(job, `${parse(name).name}.${options.format}`)];
      await writeFile(source, content);
      await route(source, target, exportFilterFor(options));
      return await readFile(target);
    } finally {
      await rm(job, { recursive: true, force: true });
    }
  }

  async function convertAsUsual(
    ...job: [name: string, content: Uint8Array, options: ConversionOptions]
  ): Promise<{ bytes: Buffer } & Detour> {
    if (!kit) return { bytes: await convertFile(perFile, ...job), fallback: withoutKit };
    try {
      return { bytes: await convertFile(kit, ...job), fallback: undefined };
    } catch (error) {
      if (settings.route === "kit") throw error;
      // The kit needs files that `soffice` does without, and a slim installation may lack them.
      return {
        bytes: await convertFile(isolatedWith(), ...job),
        fallback: { reason: "failed", cause: causeOf(error) },
      };
    }
  }

  return {
    async convert({ docx: filled, ...options }) {
      const notes: Warning[] = [];
      const docx = withoutCarryRows(filled, (note) => notes.push(note));
      // This also refuses what is not a Word file, which LibreOffice would take for plain text and convert.
      const opened = openDocx(docx);
      const use = readFontUse(opened, options.fonts);
      let fallback: Fallback | undefined;
      const convertOnce = async (content: Uint8Array, asked: ConversionOptions): Promise<Uint8Array> => {
        // LibreOffice keeps a document's fonts until it exits, and would set later documents in them.
        if (use.embedded.size > 0) return convertFile(isolatedWith(options.fonts), "document.docx", content, asked);
        const conversion = await convertAsUsual("document.docx", content, asked);
        fallback ??= conversion.fallback;
        return conversion.bytes;
      };
      const pageFields = PageFields.of(opened);
      const { bytes, warnings } = pageFields
        ? await convertWithPageFields(pageFields, options, convertOnce)
        : { bytes: await convertOnce(docx, options), warnings: [] as Warning[] };
      // The other formats only name their fonts.
      if (fonts && options.format === "pdf") warnings.push(...(await warnAboutFonts(use, fonts, fontsDir)));
      if (!installation.drawsEquations) warnings.push(...warnAboutEquations(opened));
      if (notes.length > 0) warnings.push(...(options.format === "pdf" ? await warnAboutCarryRows(bytes) : notes));
      return { bytes: withoutByteOrderMark(bytes), warnings, fallback };
    },

    async rehearse() {
      // RTF goes through the same import code as DOCX.
      const { fallback } = await convertAsUsual("rehearsal.rtf", Buffer.from("{\\rtf1 Imprimatur}"), { format: "pdf" });
      return { fallback };
    },

    async identify() {
      const [version, fontsSha256] = await Promise.all([
        runSoffice(installation.soffice, profileUrl, ["--version"]),
        hashFonts(fonts?.files ?? []),
      ]);
      return { name: version.trim(), fontsSha256 };
    },
  };
}

function warnAboutEquations(docx: DocxPackage): Warning[] {
  if (docx.stories().every(({ root }) => descendants(root, "m:oMath").length === 0)) return [];
  const message = sentences(say("noMath"), say("installMath"));
  return [newWarning("NOT_INSERTED", message)];
}

function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  return byteOrderMark.equals(bytes.subarray(0, byteOrderMark.length)) ? bytes.subarray(byteOrderMark.length) : bytes;
}

function causeOf(error: unknown): string {
  return error instanceof Error ? [error.message, error.cause].filter(Boolean).join(" ") : String(error);
}

async function openKit(
  { installation, route }: ConversionSettings,
  profileUrl: string,
): Promise<{ kit?: Route; fallback?: Fallback }> {
  // Only Linux has the kit, so elsewhere `soffice` is the usual way.
  if (route === "per-file" || (!route && process.platform !== "linux")) return {};
  try {
    if (!installation.kitLibrary) throw new Error(`There is no LibreOfficeKit beside ${installation.soffice}.`);
    return { kit: (await import("./kit-route.ts")).openKitRoute(installation.kitLibrary, profileUrl) };
  } catch (error) {
    if (route === "kit") throw error;
    return { fallback: { reason: "cannot_start", cause: causeOf(error) } };
  }
}

/** A single page has no break at which the rows could be missed. */
async function warnAboutCarryRows(pdf: Uint8Array): Promise<Warning[]> {
  const { countPages } = await import("../../pdf/index.ts");
  if ((await countPages(pdf)) === 1) return [];
  const message = say("noCarriedRows");
  return [newWarning("NOT_INSERTED", message)];
}
