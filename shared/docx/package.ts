import { createHash } from "node:crypto";
import { getEncoding } from "encoding-sniffer/sniffer";
import { ImprimaturError } from "../contracts/errors.ts";
import { xmlLimits } from "../contracts/limits.ts";
import { say, sentences } from "../contracts/said.ts";
import { damaged } from "./damaged.ts";
import { readZip, unpack, type ZipEntry } from "./read-zip.ts";
import { partKey, type Relationship, readRelationships, relationshipsPartOf } from "./relationships.ts";
import { remember } from "./remember.ts";
import { applySplices, type Splice } from "./splice.ts";
import { pack, writeZip } from "./write-zip.ts";
import { child, parseXml, type XmlPart } from "./xml.ts";

export const CONTENT_TYPES = "[Content_Types].xml";

const storyKinds = ["header", "footer", "footnotes", "endnotes", "comments"] as const;

/** A part that holds the document's paragraphs. */
export interface Story extends XmlPart {
  readonly kind: "body" | (typeof storyKinds)[number];
}

/** New content by entry name. An unknown name adds an entry, and null removes one. */
export type PartChanges = ReadonlyMap<string, string | Uint8Array | null>;

const compoundFileSignature = Buffer.from("d0cf11e0a1b11ae1", "hex");

/** An opened Word file. It never changes: parts are unpacked and parsed on demand, and `save` makes a new file. */
export class DocxPackage {
  readonly mainPart: string;
  readonly #entries: Map<string, ZipEntry>;
  readonly #parsed: Map<string, XmlPart>;
  readonly #relationships = new Map<string, readonly Relationship[]>();
  readonly #digests = new Map<string, string>();
  readonly #contentTypes = new Map<string, string>();

  constructor(
    entries: readonly ZipEntry[],
    parsed = new Map<string, XmlPart>(),
    private readonly parse = (entry: ZipEntry): XmlPart => parseXml(entry.name, decodePart(entry)),
  ) {
    this.#parsed = parsed;
    this.#entries = new Map(entries.map((entry) => [partKey(entry.name), entry]));
    if (this.#entries.size < entries.length) throw damaged(say("duplicateEntry"));
    if (!this.has(CONTENT_TYPES)) throw notWord();
    for (const { attributes } of this.xml(CONTENT_TYPES).root.children) {
      const { PartName, Extension = "", ContentType = "" } = attributes;
      this.#contentTypes.set(PartName ? partKey(PartName) : `*.${Extension.toLowerCase()}`, ContentType);
    }

    const main = this.relationships("").find(({ kind }) => kind === "officeDocument");
    if (!main) throw notWord();
    if (!main.part) throw damaged(say("mainPartMissing", { target: main.target }));
    this.mainPart = main.part;

    const mainType = this.contentType(this.mainPart) ?? "";
    if (/ms-word.*macroEnabled/i.test(mainType) || this.related(this.mainPart, "vbaProject").length > 0) {
      throw new ImprimaturError("INVALID_INPUT", say("macros"), say("saveWithoutMacros"));
    }
    if (!mainType.includes("wordprocessingml")) throw notWord();
  }

  /** The names of all entries but folders, in the archive's order. */
  get partNames(): string[] {
    return [...this.#entries.values()].map(({ name }) => name).filter((name) => !name.endsWith("/"));
  }

  get unpackedBytes(): number {
    return [...this.#entries.values()].reduce((sum, { size }) => sum + size, 0);
  }

  get isStrict(): boolean {
    return this.relationships("").some(
      ({ kind, element }) => kind === "officeDocument" && element.attributes.Type?.startsWith("http://purl.oclc.org/"),
    );
  }

  has(name: string): boolean {
    return this.#entries.has(partKey(name));
  }

  bytes(name: string): Uint8Array {
    return unpack(this.#entry(name));
  }

  sha256(name: string): string {
    const digest = this.#digests.get(name) ?? createHash("sha256").update(this.bytes(name)).digest("hex");
    this.#digests.set(name, digest);
    return digest;
  }

  xml(name: string): XmlPart {
    const entry = this.#entry(name);
    const part = this.#parsed.get(entry.name) ?? this.parse(entry);
    this.#parsed.set(entry.name, part);
    return part;
  }

  contentType(name: string): string | undefined {
    const key = partKey(name);
    return this.#contentTypes.get(key) ?? this.#contentTypes.get(`*.${key.split(".").at(-1)}`);
  }

  /** Gives the relationships of a part, or with "" those of the package. */
  relationships(owner: string): readonly Relationship[] {
    return remember(this.#relationships, owner, () => {
      const name = relationshipsPartOf(owner);
      if (!this.has(name)) return [];
      return readRelationships(owner, this.xml(name), (path) => this.#entries.get(partKey(path))?.name);
    });
  }

  /** The existing parts that `owner` points to with this kind of relationship, such as `styles`. */
  related(owner: string, kind: string): string[] {
    return [...new Set(this.relationships(owner).flatMap((each) => (each.kind === kind && each.part) || []))];
  }

  /** The body, then every header and footer, the footnotes, the endnotes and the comments. */
  stories(): Story[] {
    const body: Story = { ...this.xml(this.mainPart), kind: "body" };
    if (!child(body.root, "w:body")) throw damaged(say("noBody", { name: body.name }));
    const stories = new Map([[body.name, body]]);
    for (const kind of storyKinds) {
      for (const name of this.related(this.mainPart, kind).sort()) {
        if (!stories.has(name)) stories.set(name, { ...this.xml(name), kind });
      }
    }
    return [...stories.values()];
  }

  /** Unchanged entries are copied as they are packed. The same changes always give the same bytes. */
  save(changes: PartChanges): Uint8Array {
    return writeZip(this.#entriesWith(changes));
  }

  /** The file with these changes, opened. Parts that they leave alone are not parsed again. */
  with(changes: PartChanges): DocxPackage {
    const changed = new Set([...changes.keys()].map(partKey));
    const parsed = [...this.#parsed].filter(([name]) => !changed.has(partKey(name)));
    return new DocxPackage(this.#entriesWith(changes), new Map(parsed), this.parse);
  }

  /** Saves with these splices applied, by entry name. */
  saveSpliced(splices: ReadonlyMap<string, readonly Splice[]>, changes: PartChanges = new Map()): Uint8Array {
    return this.save(new Map([...this.#spliced(splices), ...changes]));
  }

  /** The file with these splices applied, opened. */
  withSpliced(splices: ReadonlyMap<string, readonly Splice[]>): DocxPackage {
    const changes = this.#spliced(splices);
    return changes.size > 0 ? this.with(changes) : this;
  }

  #spliced(splices: ReadonlyMap<string, readonly Splice[]>): PartChanges {
    const spliced = [...splices]
      .filter(([, list]) => list.length > 0)
      .map(([name, list]) => [name, applySplices(this.xml(name).source, list)] as const);
    return new Map(spliced);
  }

  #entriesWith(changes: PartChanges): ZipEntry[] {
    const entries = new Map(this.#entries);
    for (const [name, content] of changes) {
      const key = partKey(name);
      if (content === null) entries.delete(key);
      else entries.set(key, pack(entries.get(key)?.name ?? name, content));
    }
    return [...entries.values()];
  }

  #entry(name: string): ZipEntry {
    const entry = this.#entries.get(partKey(name));
    if (!entry) throw damaged(say("partMissing", { name }));
    return entry;
  }
}

export function openDocx(bytes: Uint8Array, parse?: (entry: ZipEntry) => XmlPart): DocxPackage {
  // Office keeps both the old format and encrypted files of the new one in a compound file.
  if (compoundFileSignature.equals(bytes.subarray(0, compoundFileSignature.length))) {
    const isEncrypted = Buffer.from(bytes).includes("EncryptedPackage", 0, "utf16le");
    throw new ImprimaturError(
      "INVALID_INPUT",
      isEncrypted
        ? sentences(say("lockedFile"), say("removePassword"))
        : sentences(say("binaryDoc"), say("saveAsDocx")),
      say("saveAsInWord"),
    );
  }
  return new DocxPackage(readZip(bytes), new Map(), parse);
}

/** Refuses a file that is not a sound Word document within the limits. Unlike `openDocx`, it reads every entry. */
export function inspectDocx(bytes: Uint8Array): void {
  const docx = openDocx(bytes);
  checkElementCount(docx);
  for (const name of docx.partNames) {
    if (isOfficeXml(docx, name)) docx.xml(name);
    else docx.bytes(name);
  }
  docx.stories();
}

const [lessThan, slash] = Buffer.from("</");

/** A few kilobytes can unpack to millions of elements, and counting them is far quicker than parsing them. */
function checkElementCount(docx: DocxPackage): void {
  if (docx.unpackedBytes <= xmlLimits.elements * "<a/>".length) return;
  let elements = 0;
  for (const name of docx.partNames.filter((each) => isOfficeXml(docx, each))) {
    const xml = docx.bytes(name);
    for (let at = 0; at < xml.length; at++) {
      if (xml[at] !== lessThan || xml[at + 1] === slash || ++elements <= xmlLimits.elements) continue;
      throw new ImprimaturError(
        "LIMIT_EXCEEDED",
        say("manyElements", { number: xmlLimits.elements }),
        say("shortenDocument"),
      );
    }
  }
}

/** Office's own XML, as opposed to pictures and to custom XML, which other programs write as they please. */
export function isOfficeXml(docx: DocxPackage, name: string): boolean {
  const type = docx.contentType(name) ?? "";
  // A whole inserted document has the main part's type too, and some libraries make it the default for ".xml".
  if (type.endsWith(".main+xml")) return name === docx.mainPart;
  return /^application\/vnd\.(openxmlformats|ms-word).*(?<!customXmlProperties)\+xml$/.test(type);
}

/** Every part that Word or a converter reads as markup, whatever content type a story claims to have. */
export function markupParts(docx: DocxPackage): XmlPart[] {
  const stories = docx.stories().map(({ name }) => name);
  const others = docx.partNames.filter((name) => isOfficeXml(docx, name) && !name.endsWith(".rels"));
  return [...new Set([...stories, ...others])].map((name) => docx.xml(name));
}

/** A changed part is written as UTF-8, so its text must say so whatever the file declared. */
export function decodePart(entry: ZipEntry): string {
  const bytes = unpack(entry);
  const encoding = getEncoding(bytes, { defaultEncoding: "UTF-8" });
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.replace(/^(\ufeff?<\?xml[^>]*?\sencoding\s*=\s*["'])(?!utf-8)[\w.:-]+/i, "$1UTF-8");
  } catch {
    throw damaged(say("partEncoding", { name: entry.name, encoding }));
  }
}

function notWord(): ImprimaturError {
  return new ImprimaturError("INVALID_INPUT", say("zipNoDocx"), say("chooseDocx"));
}
