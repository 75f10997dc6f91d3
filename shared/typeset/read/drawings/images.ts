import { say } from "../../../contracts/said.ts";
import { readPictureFile, remember } from "../../../docx/index.ts";
import type { Image } from "../../content.ts";
import type { Reading, ReadingScope } from "../reading.ts";

export function readImage(id: string | undefined, { part }: ReadingScope, reading: Reading): Image | undefined {
  const { model, survey, images } = reading;
  const name = id && reading.relationship(part, id)?.part;
  if (!name) return survey.refuse(say("missingPictureObstacle"));
  const file = remember(images, name, () => {
    const picture = readPictureFile(model.docx.bytes(name));
    return "problem" in picture ? null : { ...picture, sha256: model.docx.sha256(name) };
  });
  return file ?? survey.refuse(say("pictureFormatObstacle"));
}
