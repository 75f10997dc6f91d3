import { getEncoding } from "encoding-sniffer/sniffer";
import type { PageSize } from "../../contracts/documents.ts";
import { ImprimaturError } from "../../contracts/errors.ts";
import { describeJsonError } from "../../contracts/json-problems.ts";
import { callLimits, pictureLimits, xmlLimits } from "../../contracts/limits.ts";
import { type Said, say, sentences } from "../../contracts/said.ts";
import { KiB } from "../../contracts/units.ts";
import type { FileKind } from "../../ports/documents.ts";
import { type Format, formats, recognise } from "./recognise.ts";

interface Kind {
  name: Said;
  /** The formats that `check` judges. Any other that is recognised is refused by its name. */
  formats: Format[];
  check(bytes: Uint8Array): Promise<unknown>;
}

const kinds: Record<FileKind, Kind> = {
  docx: {
    name: say("wordDocument"),
    formats: ["zip", "compound"],
    check: async (bytes) => (await import("../../docx/index.ts")).inspectDocx(bytes),
  },
  zip: { name: formats.zip, formats: ["zip"], check: listEntries },
  xlsx: { name: say("workbook"), formats: ["zip"], check: checkWorkbook },
  pdf: { name: formats.pdf, formats: ["pdf"], check: checkPdfHeader },
  png: { name: formats.png, formats: ["png"], check: (bytes) => checkPicture(bytes, "png") },
  jpeg: { name: formats.jpeg, formats: ["jpeg"], check: (bytes) => checkPicture(bytes, "jpeg") },
  svg: { name: say("svgPicture"), formats: [], check: checkSvg },
  ttf: { name: say("trueType"), formats: [], check: checkFont },
  otf: { name: say("openType"), formats: [], check: checkFont },
  json: { name: "JSON", formats: [], check: checkJson },
  xml: { name: "XML", formats: [], check: checkXml },
  // Excel saves CSV in several encodings, and only whoever reads the list is told which.
  csv: { name: "CSV", formats: [], check: async () => {} },
  text: { name: "text", formats: [], check: async (bytes) => decodeText(bytes) },
};

export async function inspect(bytes: Uint8Array, kind: FileKind, maxPages?: number): Promise<{ pages?: PageSize[] }> {
  if (bytes.length === 0) throw invalid(say("emptyFile"), say("chooseAgain"));
  const found = recognise(bytes);
  if (found && !kinds[kind].formats.includes(found)) {
    throw notOfKind(kind, found === "zip" ? await describeArchive(bytes) : formats[found]);
  }
  await kinds[kind].check(bytes);
  return kind === "pdf" ? (await import("../../pdf/index.ts")).readPdf(bytes, maxPages) : {};
}

async function listEntries(bytes: Uint8Array): Promise<string[]> {
  return (await import("../../docx/index.ts")).inspectZip(bytes);
}

async function describeArchive(bytes: Uint8Array): Promise<Said> {
  const entries = await listEntries(bytes).catch((): string[] => []);
  if (entries.some((name) => /^word\/document\d*\.xml$/i.test(name))) return kinds.docx.name;
  if (entries.some((name) => /^xl\/workbook\d*\.xml$/i.test(name))) return kinds.xlsx.name;
  return formats.zip;
}

async function checkWorkbook(bytes: Uint8Array): Promise<void> {
  await listEntries(bytes);
  const found = await describeArchive(bytes);
  if (found !== kinds.xlsx.name) throw notOfKind("xlsx", found);
}

/** Readers accept the header anywhere in the first kilobyte. */
async function checkPdfHeader(bytes: Uint8Array): Promise<void> {
  if (!Buffer.from(bytes.subarray(0, KiB)).includes("%PDF-")) throw notOfKind("pdf");
}

async function checkPicture(bytes: Uint8Array, kind: "png" | "jpeg"): Promise<void> {
  // Checked first, so that no other of sharp's decoders ever sees the file.
  if (recognise(bytes) !== kind) throw notOfKind(kind);
  const file = (await import("../../docx/index.ts")).readPictureFile(bytes);
  if ("problem" in file && file.isTooLarge) {
    throw new ImprimaturError("LIMIT_EXCEEDED", say("largePicture", { detail: file.problem }), say("scaleDown"));
  }
  const refuse = (): never => {
    throw invalid(say("damagedPicture"), say("saveAgain"));
  };
  if ("problem" in file) refuse();
  const { default: sharp } = await import("sharp");
  // Cameras and scanners write files that decode whole, but with warnings.
  const picture = sharp(bytes, { limitInputPixels: pictureLimits.pixels, failOn: "error" });
  await picture.extractChannel(0).raw().toBuffer().catch(refuse);
}

async function checkSvg(bytes: Uint8Array): Promise<void> {
  const file = (await import("../../template/index.ts")).drawSvg(bytes);
  if ("problem" in file) throw invalid(say("unusablePicture", { why: file.problem }), say("savePlainSvg"));
}

async function checkFont(bytes: Uint8Array): Promise<void> {
  (await import("./font-files.ts")).readFontFamily(bytes);
}

async function checkJson(bytes: Uint8Array): Promise<void> {
  const text = decodeText(bytes);
  checkJsonDepth(text);
  try {
    JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw invalid(say("fileNoJson", { detail: describeJsonError(error.message, text) }), say("correctFileThere"));
  }
}

/** Runs before parsing, because the parser would build every level first. */
function checkJsonDepth(text: string): void {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === "\\") at++;
    else if (sign === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (sign === "]" || sign === "}") depth--;
    else if ((sign === "[" || sign === "{") && ++depth > callLimits.jsonDepth) throw tooDeep(callLimits.jsonDepth);
  }
}

async function checkXml(bytes: Uint8Array): Promise<void> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser({ xmlns: true });
  parser.on("error", ({ message }) => {
    throw invalid(say("malformedFile", { message: message.slice(0, 200) }), say("correctAtColumn"));
  });
  // The parser looks for an element's namespace in every element around it.
  let depth = 0;
  parser.on("opentag", () => {
    if (++depth > xmlLimits.depth) throw tooDeep(xmlLimits.depth);
  });
  parser.on("closetag", () => depth--);
  parser.write(decodeText(bytes, getEncoding(bytes, { defaultEncoding: "UTF-8" }))).close();
}

/** The decoder drops a byte order mark. */
function decodeText(bytes: Uint8Array, encoding = "UTF-8"): string {
  const nextStep = say("saveTextAsUtf8");
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw invalid(say("otherEncoding", { encoding }), nextStep);
  }
  if (text.includes("\0")) throw invalid(say("hasNul", { encoding }), nextStep);
  return text;
}

function notOfKind(kind: FileKind, found?: Said): ImprimaturError {
  return invalid(
    found ? say("otherKind", { found, wanted: kinds[kind].name }) : say("notOfKind", { what: kinds[kind].name }),
    sentences(say("renaming"), say("saveAsKind", { what: kinds[kind].name })),
  );
}

function tooDeep(levels: number): ImprimaturError {
  return new ImprimaturError("LIMIT_EXCEEDED", say("deepFile", { number: levels }), say("flatten"));
}

function invalid(message: Said, nextStep: Said): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", message, nextStep);
}
