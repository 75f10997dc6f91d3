import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as limits from "../../../shared/contracts/limits.ts";
import { DAY, HOUR, KiB, MINUTE, MiB, SECOND } from "../../../shared/contracts/units.ts";

const { accessLimits: access, artifactLimits: files, callLimits: calls, editLimits: edits } = limits;
const { collectorLimits: collectors, configurationLimits: configuration, integrationLimits: integrations } = limits;
const { processLimits: processes, reportLimits: reports, workerLimits: workers, indexLimits: search } = limits;
const { changeSetLimits: sets, templateLimits: templates } = limits;
const rate = ({ attempts, windowMs }) => [attempts, windowMs];

const figuresByRow = {
  "Arguments of a tool": [calls.argumentBytes],
  "Body of a request": [calls.bodyBytes, processes.requestBytes, calls.argumentBytes],
  Nesting: [calls.jsonDepth, limits.xmlLimits.depth],
  "Page of a list": [calls.pageSize, processes.itemsPerResult],
  Chunk: [calls.chunkBytes, files.uploadChunkBytes],
  "Calls of a connection": [calls.callsPerMinute],
  "Failed sign-ins for an address": [access.guesses.free, access.guesses.firstPauseMs, access.guesses.longestPauseMs],
  "Client registrations of the deployment": rate(access.registrations),
  "Test renderings of a user": rate(configuration.testRenderings),
  "Test mails of a user": rate(configuration.testMails),
  "Rendering reports of a user": rate(reports.starts),
  Upload: [files.fileBytes],
  "Word file or ZIP, unpacked": [limits.zipLimits.unpackedBytes, limits.zipLimits.entries],
  "XML of an uploaded Word file": [limits.xmlLimits.elements],
  "Picture, uploaded or in data": [limits.pictureLimits.pixels],
  "Uploaded PDF": [limits.pdfLimits.pages],
  "Preview or test rendering": [limits.pdfLimits.previewPages],
  "Temporary files of a user": [files.quotaFiles, files.quotaBytes],
  "Opening or filling a file": [workers.documentMs, workers.documentMemoryBytes],
  "Converting a file": [workers.conversionMs, workers.conversionMemoryBytes],
  "Boxes whose text is sought word by word, to find what is cut off": [limits.layoutLimits.checkedBoxes],
  "Length of a tag": [templates.tagLength, templates.expressionTokens],
  "Nesting of blocks, components or brackets": [templates.depth],
  "Rounds of all repeats in a fill": [templates.repeats],
  "Items in a round of `:stepN`": [templates.stepItems],
  "Steps of work in a fill": [templates.steps],
  "Different stored items in a fill": [templates.resources],
  "XML that a fill writes": [templates.outputBytes],
  "Text that an expression or a text template builds": [templates.textLength],
  "Digits in a calculation": [templates.numberDigits],
  "Warnings that a fill lists": [templates.warnings],
  "Different results of conditions on the page": [workers.pageVariants],
  "`waitSeconds` of a tool": [calls.waitSeconds],
  "Chunks of an upload by the tools": [files.uploadChunks],
  "Edge of a PDF's page, and of its image": [limits.pdfLimits.edgePoints, limits.pdfLimits.imageEdgePixels],
  "Uploaded overlays of a preview": [edits.overlaysPerPreview],
  "Text of a search, and new text of a call": [limits.textLimits.searchLength, limits.textLimits.replacementLength],
  "Matches on a page of a search": [limits.textLimits.matchesPerPage],
  "Review of an edit that is to be resumed": [edits.resumeConfirmationMs],
  "Open edits of a user": [edits.openEdits],
  "Test cases of an edit": [edits.cases, edits.caseDataBytes],
  "Live previews of an edit": [edits.livePreviews],
  "Requests of an edit": [edits.requestsForDrafts, edits.requestsForComparisons],
  "Changes in a call": [limits.textLimits.replacements, limits.layoutLimits.operations],
  "Page of an outline": [limits.layoutLimits.outlineItems, limits.layoutLimits.outlineLength],
  "Markdown of a draft": [limits.layoutLimits.markdownLength],
  "Open change sets of a user": [sets.openSets],
  "Items and replacements of a change set": [sets.items, sets.replacements],
  "Files of a change set, and pages of its check": [sets.contentBytes, sets.pageBytes],
  "Cases of a check, and requests of a replay": [sets.cases, sets.replayed.max],
  "Checks and replays of a user": rate(sets.checks),
  "Matches of a search of the configuration": [limits.searchLimits.matches],
  Identifier: [configuration.identifierLength],
  "Scheduled versions of an item": [configuration.scheduledVersions],
  "Export or import": [limits.transferLimits.versions],
  "Documents, e-invoices and mails of a request": [processes.processesPerRequest],
  "Metadata of a request": [processes.metadataBytes],
  "Search values of a process": [search.fields, search.metadataValues, search.recipients, search.valueLength],
  "Finishing of a document": [
    limits.finishingLimits.sentPdfs,
    limits.finishingLimits.watermarkLength,
    limits.finishingLimits.passwordBytes,
  ],
  "Attachments of a mail": [processes.mailBytes],
  "Lines of an e-invoice": [limits.einvoiceLimits.lines],
  "An e-invoice that is read": [
    limits.einvoiceLimits.xmlBytes,
    limits.einvoiceLimits.xmlElements,
    limits.einvoiceLimits.xmlDepth,
  ],
  "Records of a collector": [collectors.records, collectors.recordBytes, collectors.totalBytes],
  "Records of a batch": [limits.batchLimits.records, limits.batchLimits.parts, limits.batchLimits.totalBytes],
  "Warning that a list was already run": [limits.batchLimits.runRememberedMs],
  "Print file or ZIP of a batch": [limits.batchLimits.fileBytes],
  "Files of a batch": [limits.batchLimits.files],
  "Processes in an action": [limits.processActionLimits.ids],
  "Rendering report": [reports.renderings, reports.renderingDays * DAY],
  "API keys, webhooks, mail, SFTP and MCP servers of a tenant": [integrations.perKind],
  "Workflow steps of a template": [integrations.steps, integrations.stepSeconds.max * SECOND],
  "Answer to a step": [integrations.answerBytes, integrations.mcpAnswerBytes],
  JSONata: [limits.expressionLimits.timeoutMs, limits.expressionLimits.resultBytes],
  Proposal: [limits.proposalLimits.lifetimeMs],
  "Proposal that waits for a second approver": [limits.proposalLimits.secondMs],
  "Temporary file, edit or change set": [files.lifetimeMs],
  "Access token": [access.accessTokenMs],
  "Browser session": [access.sessionMs],
  "Time until the sweep asks the identity provider about a user again": [access.identityCheckMs],
  "Token connection": [access.tokenDays * DAY],
  "Reset link": [access.resetLinkMs],
  "Idempotency key": [processes.idempotencyMs],
};

const units = { KiB, MiB, second: SECOND, minute: MINUTE, hour: HOUR, day: DAY };

const figuresIn = (text: string) =>
  [...text.matchAll(/(\d[\d,]*)(?: ([a-z]+?)s?\b)?/gi)].map(
    ([, digits, unit]) => Number(digits.replaceAll(",", "")) * (units[unit] ?? 1),
  );

test("the manual's table of limits gives the figures of the code", () => {
  const page = readFileSync(new URL("../../../docs/limits.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\|[^|]*\| (.+) \| (.*\d.*) \|$/gm)];
  expect(Object.fromEntries(rows.map(([, what, limit]) => [what, figuresIn(limit)]))).toEqual(figuresByRow);
});
