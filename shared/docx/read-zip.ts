import { crc32, inflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { ImprimaturError } from "../contracts/errors.ts";
import { zipLimits } from "../contracts/limits.ts";
import { say, sentences } from "../contracts/said.ts";
import { formatBytes } from "../contracts/units.ts";
import { damaged } from "./damaged.ts";

export const STORED = 0;
export const DEFLATED = 8;
const END_RECORD_BYTES = 22;

/** An entry as it lies in the archive, so that it can be copied without recompressing. */
export interface ZipEntry {
  readonly name: string;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packed: Uint8Array;
}

/** Reads the directory and checks what it declares. `unpack` checks that it told the truth. */
export function readZip(bytes: Uint8Array): ZipEntry[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (buffer.length === 0) throw new ImprimaturError("INVALID_INPUT", say("emptyFile"), say("chooseAgain"));
  if (buffer.toString("latin1", 0, 2) !== "PK") {
    throw new ImprimaturError("INVALID_INPUT", say("noZip"), sentences(say("renaming"), say("saveInRightFormat")));
  }
  const entries = readDirectory(buffer);
  if (entries.reduce((sum, entry) => sum + entry.size, 0) > zipLimits.unpackedBytes) throw tooLarge();
  // Entries that share their bytes would multiply when copied.
  if (entries.reduce((sum, entry) => sum + entry.packed.length, 0) > buffer.length)
    throw damaged(say("entriesOverlap"));

  const seen = new Set<string>();
  for (const { name } of entries) {
    // Part names are compared without case (ECMA-376-2, 6.2.2.3).
    if (seen.has(name.toLowerCase())) throw damaged(say("namedDuplicate", { name }));
    seen.add(name.toLowerCase());
  }
  return entries;
}

/** yauzl answers as soon as its source does. This one answers at once, so that a file is opened in one call. */
class MemorySource extends yauzl.RandomAccessReader {
  constructor(private readonly bytes: Buffer) {
    super();
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: null, count: number) => void,
  ): void {
    done(null, this.bytes.subarray(position, position + length).copy(target, offset));
  }
}

function readDirectory(buffer: Buffer): ZipEntry[] {
  const refuse = (): never => {
    throw damaged(say("zipCutOff"));
  };
  const entries: ZipEntry[] = [];
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false, validateEntrySizes: false };
  yauzl.fromRandomAccessReader(new MemorySource(buffer), archiveLength(buffer), options, (error, zip) => {
    if (error) refuse();
    if (zip.entryCount > zipLimits.entries) {
      throw new ImprimaturError(
        "LIMIT_EXCEEDED",
        say("manyEntries", { number: zipLimits.entries }),
        say("removeEmbedded"),
      );
    }
    zip.on("error", refuse).on("entry", (entry: yauzl.Entry) => {
      zip.readLocalFileHeader(entry, { minimal: true }, (failure, header) => {
        if (failure) refuse();
        entries.push(readEntry(entry, buffer.subarray(header.fileDataStart).subarray(0, entry.compressedSize)));
      });
    });
    for (let index = 0; index < zip.entryCount; index++) zip.readEntry();
  });
  return entries;
}

/** Some downloads and databases pad a file. The archive ends with its last record's comment (APPNOTE 4.3.16). */
function archiveLength(buffer: Buffer): number {
  const record = buffer.lastIndexOf("PK\x05\x06", -END_RECORD_BYTES, "latin1");
  if (record < 0 || record + END_RECORD_BYTES > buffer.length) return buffer.length;
  return Math.min(record + END_RECORD_BYTES + buffer.readUInt16LE(record + END_RECORD_BYTES - 2), buffer.length);
}

function readEntry(entry: yauzl.Entry, packed: Uint8Array): ZipEntry {
  const { compressionMethod: method, crc32: crc, uncompressedSize: size, generalPurposeBitFlag: flags } = entry;
  // Some Windows libraries write backslashes, and Word opens such files.
  const name = entry.fileNameRaw.toString().replaceAll("\\", "/");
  if (flags & 1) {
    throw new ImprimaturError("INVALID_INPUT", say("lockedFile"), say("saveWithoutPassword"));
  }
  if (method !== STORED && method !== DEFLATED) throw damaged(say("otherCompression", { name }));
  if (name.split("/").includes("..")) throw damaged(say("entryOutside", { name }));
  return { name, method, crc, size, packed };
}

export function unpack(entry: ZipEntry): Uint8Array {
  const bytes = entry.method === STORED || entry.packed.length === 0 ? entry.packed : inflate(entry);
  if (bytes.length !== entry.size) throw damaged(say("wrongEntrySize", { name: entry.name }));
  if (crc32(bytes) !== entry.crc) throw damaged(say("wrongChecksum", { name: entry.name }));
  return bytes;
}

function inflate(entry: ZipEntry): Uint8Array {
  try {
    return inflateRawSync(entry.packed, { maxOutputLength: zipLimits.unpackedBytes });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : damaged(say("cannotUnpack", { name: entry.name }));
  }
}

function tooLarge(): ImprimaturError {
  return new ImprimaturError(
    "LIMIT_EXCEEDED",
    say("unpacksLarge", { size: formatBytes(zipLimits.unpackedBytes) }),
    say("compressPictures"),
  );
}

/** Refuses a ZIP archive that is damaged or past a limit, and otherwise names its entries. */
export function inspectZip(bytes: Uint8Array): string[] {
  const entries = readZip(bytes);
  for (const entry of entries) unpack(entry);
  return entries.map((entry) => entry.name);
}
