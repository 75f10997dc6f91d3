import { extname } from "node:path";
import type { Warning } from "../../../contracts/documents.ts";
import { ImprimaturError } from "../../../contracts/errors.ts";
import { safeFileName } from "../../../contracts/file-names.ts";
import { processLimits } from "../../../contracts/limits.ts";
import { say } from "../../../contracts/said.ts";
import { formatBytes } from "../../../contracts/units.ts";
import type { NamedText } from "../../../ports/documents.ts";
import type { MailAttachment } from "../../../ports/mail.ts";
import {
  emailAttachments,
  emailTemplates,
  fileOf,
  listAssigned,
  readFields,
  readFile,
  type Version,
} from "../../configuration/index.ts";
import type { FillInput } from "../fill-context.ts";
import { renderTexts } from "../fill-texts.ts";
import { type Resolver, requireVersion } from "../resolver.ts";

export interface NamedAttachment {
  version: Version;
  /** Empty if the attachment has no `fileName`. */
  name: string;
  warnings: Warning[];
}

/** A mail's stored attachments: those that its e-mail template names, and those that name it. */
export async function attachmentsOf({ services, setting }: Resolver, template: Version): Promise<string[]> {
  const [{ attachments: named = [] }, assigned] = await Promise.all([
    readFields(services, emailTemplates, template),
    listAssigned(services, setting, emailAttachments, template),
  ]);
  return [...new Set([...named, ...assigned.map(({ version }) => version.identifier)])];
}

export async function attachmentNameOf(
  { services }: Resolver,
  version: Version,
): Promise<NamedText & { kind: "text" }> {
  const { fileName: content = "" } = await readFields(services, emailAttachments, version);
  return { kind: "text", name: say("attachmentName", { name: version.identifier }), content };
}

export async function nameAttachments(
  resolver: Resolver,
  template: Version,
  input: FillInput,
): Promise<NamedAttachment[]> {
  return Promise.all(
    (await attachmentsOf(resolver, template)).map(async (identifier) => {
      const version = await requireVersion(resolver, emailAttachments, identifier);
      const source = await attachmentNameOf(resolver, version);
      if (!source.content) return { version, name: "", warnings: [] };
      const { texts, warnings } = await renderTexts(resolver, input, [source]);
      return { version, name: texts.join(""), warnings };
    }),
  );
}

export async function readAttachments(
  resolver: Resolver,
  template: Version,
  input: FillInput,
): Promise<(MailAttachment & { warnings: Warning[] })[]> {
  return Promise.all(
    (await nameAttachments(resolver, template, input)).map(async ({ version, name: wanted, warnings }) => {
      const { fileName: own, mimeType } = fileOf(version);
      const fileName = safeFileName(
        wanted,
        own,
        extname(wanted).match(/^\.([a-z]\w{1,4})$/i)?.[1] ?? extname(own).slice(1),
      );
      return { fileName, mimeType, bytes: await readFile(resolver.services, version), warnings };
    }),
  );
}

export function checkMailSize(files: readonly { bytes: Uint8Array }[]): void {
  if (files.reduce((size, { bytes }) => size + bytes.length, 0) <= processLimits.mailBytes) return;
  const problem = say("largeAttachments", { size: formatBytes(processLimits.mailBytes) });
  throw new ImprimaturError("LIMIT_EXCEEDED", problem, say("attachLess"));
}
