import { type Said, say } from "./said.ts";

/** Programs get the name of a Word file's part as it stands in the ZIP, and people read what Word calls it. */
export function describePart(name: string): Said {
  const [, kind, index = ""] = /^word\/(document|header|footer|footnotes|endnotes)(\d*)\.xml$/.exec(name) ?? [];
  if (kind === "header" || kind === "footer") return say(kind, { index });
  if (index) return name;
  if (kind === "footnotes" || kind === "endnotes") return say(kind);
  return kind ? say("body") : name;
}
