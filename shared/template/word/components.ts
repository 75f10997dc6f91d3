import type { Syntax } from "../../contracts/documents.ts";
import type { Resource } from "../../contracts/resources.ts";
import { say } from "../../contracts/said.ts";
import {
  child,
  type DocxPackage,
  descendants,
  openDocx,
  type Relationship,
  sectionElements,
  type XmlElement,
  type XmlPart,
} from "../../docx/index.ts";
import { componentName } from "../interpreter/inserted-values.ts";
import { run } from "../interpreter/run.ts";
import type { Scope } from "../interpreter/scope.ts";
import type { InsertNode, Program } from "../language/program.ts";
import type { Tag } from "../language/tag.ts";
import { componentAsText } from "../text/text-component.ts";
import { asItIs, TextWriter } from "../text/text-writer.ts";
import { compileNotesOf } from "./compile-stories.ts";
import { detectWordSyntax } from "./detect-syntax.ts";
import { isRangeMark } from "./identities.ts";
import { importedBreak } from "./import/imported-sections.ts";
import { Importer } from "./import/importer.ts";
import { isHeaderOrFooter } from "./letterhead.ts";
import { compileParagraphContent } from "./paragraph-compiler.ts";
import { planParagraph } from "./paragraph-plan.ts";
import { PartCompiler } from "./part-compiler.ts";
import type { PartWriter } from "./part-writer.ts";
import { readPartText, readTags } from "./read-tags.ts";
import { type SlotSurroundings, surroundingsOf } from "./slots/read-slots.ts";
import { spanXml } from "./spans.ts";
import type { RunSite, WordProgram } from "./steps.ts";

const NOTE_KINDS = ["footnotes", "endnotes"] as const;

interface Spot {
  tag: Tag;
  site: RunSite;
}

interface Adoption {
  identifier: string;
  bytes: Uint8Array;
  /** It goes where Word allows notes and section breaks. */
  isInBody: boolean;
}

/** A Word component, made fit for one part of one file. */
interface Adopted {
  blocks: WordProgram;
  /** For a component of one paragraph: its content, to continue the paragraph at a site. */
  inline: ((site: RunSite) => WordProgram) | undefined;
  /** For a component with section breaks: the breaks before and after it. */
  edges?: string[];
  /** The links whose addresses have tags. */
  links: ReadonlySet<Relationship>;
}

/** Writes the components of one fill into Word parts. */
export class Components {
  /** A tag that has inserted section breaks, which `settleImportedSections` must then finish. */
  sectionsTag: Tag | undefined;
  private readonly importers = new Map<string, Importer>();
  private readonly adopted = new Map<string, Adopted>();

  write(component: Resource<"component">, spot: Spot, scope: Scope, writer: PartWriter): void {
    const { identifier, content } = component;
    const { tag, site } = spot;
    scope.fill.include(identifier, tag, () => {
      if (typeof content === "string") {
        const runs = new RunWriter(site, writer);
        run(componentAsText(component), scope, runs, tag);
        runs.flush(runs.text, scope);
        return;
      }
      const isInBody = writer.partName === writer.file.edits.docx.mainPart && !writer.isInTextBox(site);
      const key = `${writer.partName} ${isInBody} ${identifier}`;
      const adopted = this.adopted.get(key) ?? this.adopt({ identifier, bytes: content, isInBody }, tag, scope, writer);
      this.adopted.set(key, adopted);
      writer.within(site, () => {
        const { inline, blocks, edges: [before, after] = [] } = adopted;
        const sectionBreak = (xml: string | undefined): void => {
          if (!xml) return;
          this.sectionsTag = tag;
          writer.wholeParagraph(() => writer.output.xml(`<w:pPr>${xml}</w:pPr>`));
        };
        if (inline && !site.isAlone && !before) run(inline(site), scope, writer, tag);
        else
          writer.blocks(() => {
            sectionBreak(before);
            run(blocks, scope, writer, tag);
            sectionBreak(after);
          });
      });
    });
  }

  private adopt({ identifier, bytes, isInBody }: Adoption, tag: Tag, { fill }: Scope, writer: PartWriter): Adopted {
    const { edits, identities, notes } = writer.file;
    const importer = this.importers.get(identifier) ?? new Importer(openDocx(bytes), edits, identities, "blend");
    this.importers.set(identifier, importer);
    const { source } = importer;
    const original = source.xml(source.mainPart);
    const syntax = syntaxOf(source);
    const hasBreaks = sectionElements(original).some(({ parent }) => parent?.name === "w:pPr");
    const noteKinds = NOTE_KINDS.filter(
      (kind) => descendants(original.root, `w:${kind.slice(0, -1)}Reference`).length > 0,
    );
    if (!isInBody && (hasBreaks || noteKinds.length > 0))
      fill.warn("NOT_INSERTED", tag, say("droppedNotes", { what: componentName(identifier) }));
    fill.spend(original.source.length, tag);

    const prefix = `${this.adopted.size}.`;
    const take = (from: XmlPart, owner: string, notePrefix?: string): [XmlPart, SlotSurroundings] => {
      edits.borrowNamespaces(owner, from.root);
      const { part, relationships } = importer.adopt(from, owner, notePrefix);
      return [
        { ...part, title: componentName(identifier) },
        {
          docx: source,
          part: from.name,
          relationships,
          importedBy: importer.parts,
          listOf: (id) => importer.lists.sourceOf(id),
        },
      ];
    };
    // A link with a tag in its address gets a relationship of its own each time that it is written.
    const dropLinks = (owner: string, links: ReadonlySet<Relationship>, { relationships }: SlotSurroundings): void => {
      for (const [id, relationship] of relationships)
        if (links.has(relationship)) edits.takeBackRelationship(owner, id);
    };
    for (const kind of isInBody ? noteKinds : []) {
      for (const name of source.related(source.mainPart, kind)) {
        const [part, surroundings] = take(source.xml(name), notes.partFor(kind));
        const compiled = compileNotesOf(part, kind, syntax, surroundings);
        dropLinks(notes.partFor(kind), compiled.links, surroundings);
        for (const [id, program] of compiled.notes.byId) notes.bring(kind, prefix + id, program);
      }
    }
    const [body, surroundings] = take(original, writer.partName, isInBody ? prefix : undefined);
    const adopted = compileBody(body, surroundings, syntax);
    dropLinks(writer.partName, adopted.links, surroundings);
    if (!isInBody || !hasBreaks) return adopted;
    const last = child(original.root, "w:body", "w:sectPr");
    return { ...adopted, edges: [importedBreak(original, undefined, "start"), importedBreak(original, last, "end")] };
  }
}

/** A component's tags, for those who ask what it reads. */
export function componentProgram(component: Resource<"component">): Program {
  const { identifier, content } = component;
  if (typeof content === "string") return componentAsText(component);
  const docx = openDocx(content);
  return compileBody(
    { ...docx.xml(docx.mainPart), title: componentName(identifier) },
    surroundingsOf(docx, docx.mainPart),
    syntaxOf(docx),
  ).blocks;
}

function syntaxOf(docx: DocxPackage): Syntax {
  const stories = docx.stories().filter((story) => !isHeaderOrFooter(story));
  return detectWordSyntax(docx, stories.map(readPartText));
}

function compileBody(part: XmlPart, surroundings: SlotSurroundings, syntax: Syntax): Adopted {
  const found = readTags(readPartText(part), syntax, surroundings);
  const { links } = found.slots;
  const compiler = new PartCompiler(part, found);
  const body = child(part.root, "w:body") ?? part.root;
  const blocks = compiler.program(true, () => compiler.blocks(body));

  const [only, second] = body.children.filter((each) => !isRangeMark(each));
  if (only?.name !== "w:p" || second) return { blocks, links, inline: undefined };
  const programs = new Map<RunSite["paragraph"], WordProgram>();
  const compileInline = (paragraph: XmlElement, { paragraph: form }: RunSite): WordProgram => {
    const plan = planParagraph(paragraph, found, compiler.layout);
    const compile = (): void => {
      compiler.beginInsertion();
      compileParagraphContent(plan, compiler, form);
    };
    const program = programs.get(form) ?? compiler.program(true, compile);
    programs.set(form, program);
    return program;
  };
  return { blocks, links, inline: compiler.layout.moved.size > 0 ? undefined : (site) => compileInline(only, site) };
}

/** Writes a text component in the format of its tag. What it inserts in turn goes to the Word part. */
class RunWriter extends TextWriter {
  constructor(
    private readonly site: RunSite,
    private readonly writer: PartWriter,
  ) {
    super(asItIs);
  }

  override insert(node: InsertNode<undefined>, scope: Scope): void {
    this.flush(this.take(), scope);
    this.writer.insert({ ...node, site: { ...this.site, isAlone: false } }, scope);
  }

  flush(text: string, scope: Scope): void {
    const { afterSpace } = scope.fill;
    if (text) this.writer.runs(this.site, spanXml({ text, format: {} }, this.site, this.writer), scope);
    scope.fill.afterSpace = afterSpace;
  }
}
