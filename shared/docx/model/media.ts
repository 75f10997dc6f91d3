import { posix } from "node:path";
import { ImprimaturError } from "../../contracts/errors.ts";
import { say } from "../../contracts/said.ts";
import type { PackageEdits } from "../package-edits.ts";
import { fitForWord, type PictureFile, storedTypeOf } from "./picture-file.ts";

/** The picture files that one set of changes adds. Each is stored once. */
export class Media {
  private readonly parts = new Map<PictureFile, { name: string; description: string }>();

  constructor(private readonly edits: PackageEdits) {}

  /** Gives the id by which `owner` refers to the picture. */
  relate(picture: PictureFile & { description?: string }, owner: string): string {
    const { edits } = this;
    let name = this.parts.get(picture)?.name;
    if (!name) {
      const type = storedTypeOf(picture);
      const wanted = posix.join(posix.dirname(edits.docx.mainPart), "media", `picture${this.parts.size + 1}.${type}`);
      name = edits.addPart(wanted, picture.bytes, `image/${type}`);
      this.parts.set(picture, { name, description: picture.description ?? "" });
    }
    return edits.addRelationship(owner, "image", name);
  }

  /** Converts the pictures that were not yet fit for Word when they were added. */
  async finish(): Promise<void> {
    for (const [picture, { name, description }] of this.parts) {
      const fit = await fitForWord(picture);
      if (!fit)
        throw new ImprimaturError("INVALID_INPUT", say("namedPictureDamaged", { description }), say("saveItAgain"));
      this.edits.replacePart(name, fit.bytes);
    }
  }
}
