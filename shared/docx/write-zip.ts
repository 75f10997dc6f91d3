import { crc32, deflateRawSync } from "node:zlib";
import { DEFLATED, STORED, type ZipEntry } from "./read-zip.ts";

const ZIP_VERSION = 20;
const UTF8_NAMES = 0x0800;
/** APPNOTE 4.4.2 and 4.4.15. */
const MADE_ON_UNIX = 3;
const PLAIN_FILE_MODE = 0o100644;
/** 1 January 1980, the first day that ZIP can name. A fixed date makes the output repeatable. */
const FIXED_DATE = 0x0021;

export function pack(name: string, content: string | Uint8Array): ZipEntry {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const deflated = deflateRawSync(bytes, { level: 3 });
  const [method, packed] = deflated.length < bytes.length ? [DEFLATED, deflated] : [STORED, bytes];
  return { name, method, crc: crc32(bytes), size: bytes.length, packed };
}

/** Frames entries that are already packed, for the place `start` in an archive (APPNOTE 4.3.7 and 4.3.12). */
export function frameEntries(
  entries: readonly ZipEntry[],
  start: number,
): { body: Uint8Array[]; directory: Uint8Array[]; end: number } {
  const body: Uint8Array[] = [];
  const directory: Uint8Array[] = [];
  let offset = start;
  for (const entry of entries) {
    const name = Buffer.from(entry.name);
    const local = Buffer.alloc(30);
    local.writeUInt32LE(0x04034b50, 0);
    local.writeUInt16LE(ZIP_VERSION, 4);
    local.writeUInt16LE(UTF8_NAMES, 6);
    local.writeUInt16LE(entry.method, 8);
    local.writeUInt16LE(FIXED_DATE, 12);
    local.writeUInt32LE(entry.crc, 14);
    local.writeUInt32LE(entry.packed.length, 18);
    local.writeUInt32LE(entry.size, 22);
    local.writeUInt16LE(name.length, 26);

    const central = Buffer.alloc(46);
    central.writeUInt32LE(0x02014b50, 0);
    central.writeUInt16LE(ZIP_VERSION, 4);
    local.copy(central, 6, 4);
    central.writeUInt32LE(offset, 42);
    // Info-ZIP's unzip takes a name from MS-DOS for code page 437, although the flag says UTF-8.
    if (name.length !== entry.name.length) {
      central.writeUInt8(MADE_ON_UNIX, 5);
      central.writeUInt16LE(PLAIN_FILE_MODE, 40);
    }

    body.push(local, name, entry.packed);
    directory.push(central, name);
    offset += local.length + name.length + entry.packed.length;
  }
  return { body, directory, end: offset };
}

/** The record behind the directory, which starts at `offset` (APPNOTE 4.3.16). */
export function endOfZip(entries: number, directory: readonly Uint8Array[], offset: number): Uint8Array {
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50, 0);
  end.writeUInt16LE(entries, 8);
  end.writeUInt16LE(entries, 10);
  end.writeUInt32LE(
    directory.reduce((size, { length }) => size + length, 0),
    12,
  );
  end.writeUInt32LE(offset, 16);
  return end;
}

export function writeZip(entries: readonly ZipEntry[]): Uint8Array {
  const { body, directory, end } = frameEntries(entries, 0);
  return Buffer.concat([...body, ...directory, endOfZip(entries.length, directory, end)]);
}
