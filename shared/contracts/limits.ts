import { DAY, HOUR, KiB, MINUTE, MiB, SECOND } from "./units.ts";

export const callLimits = {
  argumentBytes: 64 * KiB,
  /** Past this, a request is refused unread. Lambda takes no more than 6 MB. */
  bodyBytes: 4 * MiB,
  jsonDepth: 100,
  chunkBytes: 16 * KiB,
  /** JSON larger than this is not put into a tool result; the result says where to read it in chunks. */
  inlineBytes: 8 * KiB,
  /** Characters of JSON in a page that is cut by size. MCP clients pass on 30,000. */
  pageLength: 26_000,
  /** For the one list that a result is about. With one of `inlineBytes` beside it, clients still take it whole. */
  mainListBytes: 20 * KiB,
  defaultPageSize: 25,
  pageSize: 100,
  waitSeconds: 20,
  /** This limit holds for each connection. */
  callsPerMinute: 30_000,
} as const;

export const documentationLimits = { passages: 8, passageLength: 1500, partLength: 24_000 } as const;

export const accessLimits = {
  sessionMs: 30 * DAY,
  accessTokenMs: HOUR,
  consentMs: 30 * MINUTE,
  authorizationCodeMs: 5 * MINUTE,
  unusedClientMs: 30 * DAY,
  refreshGraceSeconds: 60,
  defaultTokenDays: 30,
  tokenDays: 366,
  passwordLength: { min: 8, max: 256 },
  resetLinkMs: DAY,
  /** After the free ones, each wrong guess doubles the pause before the next. */
  guesses: { free: 10, firstPauseMs: 30 * SECOND, longestPauseMs: 15 * MINUTE, rememberedMs: DAY },
  knownBrowserMs: 365 * DAY,
  /** The time for setting up an authenticator, or for signing in at the identity provider. */
  signInStepMs: 30 * MINUTE,
  /** How often the identity provider is asked whether it still stands behind a user. */
  identityCheckMs: HOUR,
  recoveryCodes: 10,
  groupRoles: 100,
  registrations: { attempts: 300, windowMs: 5 * MINUTE },
} as const;

export const tenantLimits = {
  nameLength: 200,
  slaTargetSeconds: { default: 300, max: (7 * DAY) / SECOND },
  processRetentionDays: { default: 90, max: 3650 },
} as const;

/** `scannedEntries` is how many entries one request looks at to fill a filtered page. */
export const auditLimits = { entriesPerPage: 50, scannedEntries: 1000 } as const;

export const artifactLimits = {
  fileBytes: 10 * MiB,
  uploadChunkBytes: 32 * KiB,
  browserChunkBytes: MiB,
  uploadChunks: 2000,
  fileNameLength: 255,
  lifetimeMs: 23 * HOUR,
  /** For this long after its end, a file or edit is known to have ended. */
  rememberedMs: DAY,
  /** A file that the server has not finished by then counts as abandoned. */
  makingMs: MINUTE,
  quotaFiles: 100,
  quotaBytes: 64 * MiB,
} as const;

export const zipLimits = { unpackedBytes: 64 * MiB, entries: 2000 } as const;

export const xmlLimits = {
  /** Twenty tables inside one another are about 70 levels. */
  depth: 256,
  /** The most elements in an uploaded Word file. Many more would not fit into a worker's memory. */
  elements: 2_000_000,
} as const;

/** A preview keeps the size of each page in its record, which is what bounds `previewPages`. */
export const pdfLimits = { pages: 200, previewPages: 5000, edgePoints: 14_400, imageEdgePixels: 1600 } as const;

/** How much the font warnings of one conversion spell out. */
export const fontLimits = {
  namedFonts: 20,
  nameLength: 100,
  namedCharacters: 10,
  cachedFaces: 32,
  cachedSubsets: 16,
} as const;

export const finishingLimits = {
  /** PDFs that the data brings for one document. */
  sentPdfs: 20,
  /** ISO 32000-2, 7.6.4.3.3: a reader ignores the rest. */
  passwordBytes: 127,
  watermarkLength: 100,
  /** The rest is for pages that are added as pictures. One that deflates to more than `losslessBytes` becomes a JPEG. */
  dotsPerInch: 250,
  edgePixels: 5000,
  losslessBytes: MiB,
  descriptionLength: 10_000,
  cachedBytes: 32 * MiB,
} as const;

export const pictureLimits = { pixels: 50_000_000 } as const;

/** The limits of one job in a worker process. Document jobs end before an HTTP call's 30 seconds do. */
export const workerLimits = {
  startMs: MINUTE,
  documentMs: 25 * SECOND,
  documentMemoryBytes: 1024 * MiB,
  /** Conversions of one document whose header or footer differs from page to page. */
  pageVariants: 24,
  conversionMs: 2 * MINUTE,
  conversionMemoryBytes: 2048 * MiB,
  cachedTemplates: 16,
} as const;

export const textLimits = {
  matchesPerPage: 50,
  replacements: 1000,
  searchLength: 4096,
  replacementLength: 65_536,
} as const;

export const layoutLimits = {
  /** In one operation. */
  newRows: 100,
  operations: 50,
  textLength: 4000,
  /** Word's own: 22 inches, and 63 columns. */
  lengthMm: 558,
  columns: 63,
  outlineItems: 100,
  /** Characters of JSON in one page of an outline. */
  outlineLength: 20_000,
  markdownLength: 60_000,
  /** Text boxes, frames and cells whose text is not on the pages in one piece, and is then sought word by word. */
  checkedBoxes: 500,
} as const;

/** How much the diff of one page spells out. */
export const pageDiffLimits = { passages: 20, passageLength: 160, regions: 20 } as const;

export const editLimits = {
  openEdits: 10,
  cases: 5,
  caseDataBytes: 10 * MiB,
  livePreviews: 20,
  overlaysPerPreview: 20,
  /** Request ids are shared by all operations of an edit; each kind takes no new one from this count on. */
  requestsForDrafts: 100,
  requestsForComparisons: 50,
  defaultOutputBytes: 32 * MiB,
  nameLength: 100,
  draftChangeMs: MINUTE,
  /** Longer than filling and converting may take together. */
  stepMs: 4 * MINUTE,
  /** A step that no worker has claimed by then is sent again. */
  resendAfterMs: 30 * SECOND,
  /** Characters of JSON for a step's warnings or its error, so that ten steps fit into one result. */
  stepReportLength: 1000,
  /** The same for what production would do with a case: its cause, mappings and workflow steps. */
  forecastLength: 500,
  /** The most proposals that the list of open work shows for one edit. */
  listedProposals: 5,
  listedNameLength: 60,
  interruptedAfterMs: 15 * MINUTE,
  resumeConfirmationMs: 5 * MINUTE,
} as const;

export const configurationLimits = {
  identifierLength: 100,
  noteLength: 1000,
  lineLength: 4000,
  assignments: 200,
  formFields: 200,
  scheduledVersions: 50,
  /** A time this recent still means at once, since a form has no seconds and clocks differ. */
  presentMs: MINUTE,
  /** Far longer than a save or an import takes. Content that no version names by then is deleted. */
  stagingMs: HOUR,
  stagedHashes: 500,
  /** Longer than the worker that sweeps may run. */
  clearingMs: 6 * MINUTE,
  /** Templates of which a proposal shows pages before and after. */
  impactPreviews: 5,
  /** Test data on which a review tries a mapping or validator, and the changed values that it lists for each. */
  triedTestData: 20,
  triedDifferences: 50,
  /** Longer than a proposal that shows one lasts. */
  testRenderingMs: HOUR,
  /** This limit holds for each user. */
  testRenderings: { attempts: 1000, windowMs: HOUR },
  /** For how long a list of templates shows the same first pages. */
  firstPageMs: 30 * MINUTE,
  /** Mails that a user sends to their own address, to try an e-mail template. */
  testMails: { attempts: 60, windowMs: HOUR },
  /** For how long it is remembered which stored items a version's tags name. */
  mentionsMs: 90 * DAY,
} as const;

export const searchLimits = {
  spellings: 10,
  textLength: 200,
  matches: 10_000,
  /** Characters of JSON for one page's matches, and for each list of what was not searched. */
  pageLength: 22_000,
  unsearchedLength: 1200,
  /** A search that has spent this long on reading new files asks to be repeated. */
  readingMs: 18 * SECOND,
  /** A version's text is remembered if it packs to this size. */
  rememberedBytes: 300 * KiB,
  rememberedMs: 90 * DAY,
} as const;

export const changeSetLimits = {
  openSets: 5,
  items: 200,
  replacements: 5000,
  titleLength: 200,
  /** Request ids of one set. */
  requests: 200,
  requestMs: MINUTE,
  /** All that was ever put into one set, and apart from that the PDFs of one check. */
  contentBytes: 256 * MiB,
  pageBytes: 512 * MiB,
  cases: 5000,
  replayed: { default: 200, max: 5000 },
  /** Stretches of the process index that are read to find the requests for a replay. */
  stretches: 100,
  /** Stored test data that is tried on a template without approved cases. */
  triedTestData: 10,
  /** Of one case or request, and the characters of each side of one. */
  findings: 6,
  findingLength: 200,
  /** The edits that one distinct change spells out, and the characters of each side of one. */
  shownEdits: 20,
  editLength: 400,
  /** The cases or requests that a group of outliers links to. */
  groupExamples: 20,
  /** What a check still lacks after this long without progress is queued again, a few times. */
  resendAfterMs: 10 * MINUTE,
  resends: 3,
  /** This limit holds for each user. */
  checks: { attempts: 120, windowMs: HOUR },
} as const;

export const transferLimits = {
  versions: 100,
  entryNameLength: 300,
  /** Characters of JSON in one page of an import's preview, and of each field of an item that is too large for it. */
  previewPageLength: 12_000,
  shownFieldLength: 400,
  /** The sweep settles an import's staged rows that are still there after this long. */
  batchMs: 5 * MINUTE,
  batchRememberedMs: DAY,
} as const;

export const proposalLimits = {
  lifetimeMs: 30 * MINUTE,
  /** A change set's proposal lasts as long as the set. */
  longestMs: artifactLimits.lifetimeMs,
  /** The time that a second approver has, from the first approval on. */
  secondMs: DAY,
  visibleMs: 30 * DAY,
  /** An approval that has stored no outcome by then shows as `unknown`. */
  applyMs: 60 * SECOND,
  summaryLength: 2000,
  commentLength: 2000,
  /** Accounts in one proposal. Each is a condition of its approval. */
  confirmedAtOnce: 50,
} as const;

/** Told to stop, the server waits this long for the work in hand. A service manager commonly waits ten seconds. */
export const stopGraceMs = 8 * SECOND;

export const healthLimits = {
  /** For this long a fallback of the converter is shown. */
  fallbackMs: HOUR,
  lowDiskBytes: 512 * MiB,
  fullDiskBytes: 16 * MiB,
} as const;

export const sweepIntervalMs = 15 * MINUTE;

/** For the worker that sweeps one shard on AWS. */
export const sweepLimits = { concurrency: 16, turnMs: MINUTE, headStartSeconds: 10 } as const;

export const templateLimits = {
  tagLength: 4000,
  /** Names, values and signs in one expression. A chain of operators is worked out by recursion. */
  expressionTokens: 1000,
  /** Blocks within blocks, components within components, and brackets within an expression. */
  depth: 50,
  /** Rounds of all repeats in one fill, taken together. */
  repeats: 2_000_000,
  /** In one round of `:stepN`. */
  stepItems: 100,
  /** The texts of a chart's workbook, unpacked. A larger one is not searched for tags. */
  workbookTextBytes: 1 * MiB,
  /** Word opens no table with more. */
  columns: 63,
  /** One step writes a piece of fixed text or a value; calculations count by their size. */
  steps: 40_000_000,
  outputBytes: 256 * MiB,
  /** The most text that an expression or a text template may build. */
  textLength: 16 * MiB,
  /** The most digits of a number in a calculation. A number that is only printed may be longer. */
  numberDigits: 1000,
  warnings: 100,
  /** Broken tags that one check names. */
  brokenTags: 50,
  /** Fills with one set of data, to find the fields that a template cannot do without. */
  requiredRounds: 8,
  /** Different components, pictures, QR codes, charts and standard values that one fill asks for. */
  resources: 500,
  resourceRounds: 100,
} as const;

/** For charts and QR codes. An edge is in pixels at 96 to the inch, and a margin in modules. */
export const drawingLimits = { edge: { min: 32, max: 1600 }, margin: 20, settingsLength: 256 * KiB } as const;

export const einvoiceLimits = {
  lines: 20_000,
  wholeDigits: 15,
  decimals: 20,
  violations: 100,
  xmlBytes: 64 * MiB,
  xmlElements: 1_000_000,
  xmlDepth: 50,
} as const;

/** Each value is a row of the index, and all of a process's are written in one transaction. */
export const indexLimits = {
  fields: 10,
  metadataValues: 10,
  recipients: 20,
  valueLength: 200,
  /** A full page of processes must still fit into one tool result. */
  listedValues: 3,
  listedLength: 60,
} as const;

export const processLimits = {
  requestBytes: 2 * MiB,
  metadataBytes: 16 * KiB,
  externalIdLength: 200,
  commentLength: 1000,
  idempotencyKeyLength: 255,
  idempotencyMs: 7 * DAY,
  /** The most that `Prefer: wait` is given. API Gateway ends a call after 30 seconds. */
  waitSeconds: 25,
  idBlock: 100,
  /** Far longer than storing a request takes. Data whose request is not saved by then is deleted. */
  stagingMs: 30 * MINUTE,
  /** A request that is rendered ahead waits this long for its document, so that one commit can record both. */
  headStartMs: 100,
  /** Longer than filling and converting, or any one outside call, may take. */
  stepMs: 4 * MINUTE,
  /** Only a claim whose worker died is ever left to reach this age. */
  claimMs: 366 * DAY,
  /** A worker starts no further step of a process after this long, and queues it instead. */
  turnMs: 10 * SECOND,
  /** A step that no worker has claimed by then is sent again. */
  resendAfterMs: 5 * MINUTE,
  /** The pauses before a failed step's second, third and fourth attempt. Deliveries have `deliveryLimits`. */
  backOffSeconds: [10, 60, 300],
  /** A step whose worker has died this often is taken to be the cause. */
  interruptions: 10,
  messageLength: 4000,
  listedMessageLength: 200,
  /** How many processes of a type are read to learn whether any names an item or a destination. */
  examined: { forItem: 1000, forDestination: 100 },
  loggedWarnings: 10,
  /** A process keeps these in its record, which every step writes. */
  keptWarnings: 20,
  warningLength: 500,
  /** Index rows that one page of a search reads at most. */
  searchRows: 1000,
  /** More would not fit into one tool result. */
  itemsPerResult: 25,
  counterShards: 16,
  dashboardDays: 14,
  erasuresPerCall: 100,
  /** Processes that are read at a time when a retention period is shortened, and the batches of a type that are counted. */
  retentionBatch: 100,
  countedBatches: 100,
  mailBytes: 20 * MiB,
  /** A request's processes are made in one transaction, which takes at most 100 rows. */
  processesPerRequest: 12,
  fileNameLength: 120,
  /** Characters of a process's data and log that a language model is shown. */
  evidenceLength: 12_000,
  evidenceEntries: 8,
  analysisTokens: 800,
  analysisMs: 25 * SECOND,
} as const;

export const deliveryLimits = {
  /** How long a delivery is retried after its first failure, before it is blocked. */
  retryMs: 3 * DAY,
  firstPauseMs: 10 * SECOND,
  /** This is the longest that a queue can delay a message. */
  longestPauseMs: 15 * MINUTE,
  /** The share by which a pause may be shorter. */
  jitter: 0.2,
  /** The longest `Retry-After` that is honoured. */
  retryAfterMs: DAY,
  failuresUntilDown: 3,
  /** Calls to other systems that are under way at once. A tenant has this many destinations' worth. */
  callsPerDestination: { default: 4, max: 250 },
  destinationsAtOnce: 2,
  /** Of one mail, and of the server's answer about each. Both go into the process's record. */
  recipients: 500,
  answerLength: 200,
} as const;

export const collectorLimits = {
  records: 1000,
  recordBytes: 128 * KiB,
  totalBytes: 10 * MiB,
  openSeconds: { default: HOUR / SECOND, max: (31 * DAY) / SECOND },
} as const;

export const listLimits = {
  columns: 500,
  headerLength: 200,
  /** The header is looked for among this many rows that are not empty. */
  headerRows: 30,
  /** The highest position that a header such as `items[3].price` may name. */
  position: 999,
  labelLength: 60,
} as const;

export const batchLimits = {
  records: 10_000,
  parts: 200,
  /** Of all records as JSON. One record is at most as large as a request. */
  totalBytes: 256 * MiB,
  /** Of the records of one list as JSON, which repeats the headers in every row. */
  listBytes: 64 * MiB,
  /** A batch that has not been started by then is blocked. */
  openMs: DAY,
  /** This many rows are under way at once, so other requests never queue behind a whole batch. */
  lanes: 32,
  /** How often a running batch makes sure that its lanes move. */
  checkMs: MINUTE,
  /** One step adds this many documents to a file, and stops early at that size. */
  segmentDocuments: 100,
  segmentBytes: 16 * MiB,
  /** Below this, a ZIP needs no 64-bit offsets. */
  fileBytes: 2000 * MiB,
  files: 20,
  /** A webhook is only told of a larger file, and fetches it. */
  postedBytes: 20 * MiB,
  /** The fonts, pictures and other resources that a print file remembers in order to share them. */
  sharedObjects: 5000,
  /** The first letters that a draft shows. */
  samples: 3,
  /** How long a proposal waits for them, after its list has been read. */
  sampleSeconds: 12,
  /** Longer than a proposal that shows one lasts. */
  draftMs: HOUR,
  /** For this long after a batch, whoever brings its list again is warned. */
  runRememberedMs: 90 * DAY,
  /** This limit holds for each user. */
  drafts: { attempts: 200, windowMs: HOUR },
} as const;

export const processActionLimits = {
  ids: 500,
  optionsBytes: 2 * MiB,
  reasonLength: 500,
  /** Pages of a search that are read to find the processes for one action. */
  stretches: 4,
  itemsPerPage: 50,
  visibleMs: 30 * DAY,
} as const;

/** For JSONata. `length` also bounds a step's prompt. */
export const expressionLimits = {
  length: 32_000,
  timeoutMs: 10 * SECOND,
  depth: 2000,
  listItems: 1_000_000,
  resultBytes: 10 * MiB,
} as const;

export const sftpLimits = {
  /** Of one attempt, and of any silence during it. */
  uploadMs: 3 * MINUTE,
  silenceMs: 20 * SECOND,
  /** Every server must take a write of this size. */
  writeBytes: 32 * KiB,
  writesAtOnce: 64,
  /** With a delivery's id and an extension, a name stays below the 255 bytes of common file systems. */
  stemBytes: 200,
  privateKeyLength: 16 * KiB,
} as const;

export const integrationLimits = {
  /** The destinations of each channel, the MCP servers and the API keys of one tenant. */
  perKind: 200,
  /** An API key's use is noted once in this time, so that requests do not each cost a write. */
  keyUseMs: 10 * MINUTE,
  /** An API key counts as about to expire this long before its end. */
  keyExpiringMs: 14 * DAY,
  /** Templates and test data that the pages of workflow steps offer. */
  choices: 2000,
  lineLength: 4000,
  headers: 10,
  variables: 10,
  deliveryMs: 20 * SECOND,
  mailMs: MINUTE,
  /** For a call that a browser waits for. */
  testMs: 20 * SECOND,
  /** This many steps may run before rendering, and as many after it. */
  steps: 10,
  stepSeconds: { default: 30, max: 120 },
  workflowBytes: 256 * KiB,
  answerBytes: MiB,
  /** A tool sends its result twice, as text and as structure. */
  mcpAnswerBytes: 3 * MiB,
  mcpOfferBytes: 256 * KiB,
  answerTokens: 4096,
  /** Of another system's words in a message, and of a request or response in a log. */
  quotedLength: 500,
  loggedLength: 8000,
} as const;

export const alertLimits = {
  recipients: 10,
  checkEveryMs: MINUTE,
  /** The least time between two messages to one recipient. */
  gapMs: 5 * MINUTE,
  /** The least time before a recipient hears of one subject a second time, a third time, and from then on. */
  pausesMs: [15 * MINUTE, HOUR, 4 * HOUR],
  /** A subject that has not been mentioned for this long starts over with the first pause. */
  calmMs: 8 * HOUR,
  /** The waits between tries of a message that was not delivered double, up to this. */
  retryMs: HOUR,
  /** The share of the SLA target after which a process that is not delivered is at risk. */
  slaShare: 0.8,
  /** The processes that are read for a figure that no tally keeps. More show as "100+". */
  countedProcesses: 100,
} as const;

export const archiveLimits = {
  categories: 100,
  retention: { days: 36_500, years: 100, calendar_years: 100 },
  /** In calendar years, until an admin sets another. */
  standardRetention: 10,
  reasonLength: 500,
  searchLength: 200,
  /** Index rows that one page of a search reads at most, and the pages that a search has at most. */
  searchRows: 1000,
  searchPages: 100,
  /** For this long an entry still says that its file was removed. */
  rememberedMs: 90 * DAY,
  downloadMs: 15 * MINUTE,
} as const;

export const reportLimits = {
  /** A month is reported this long after its end, when the last changes that began in it have committed. */
  settleMs: MINUTE,
  slaMonths: 12,
  /** Each class of delivery times ends this many times later than the one before. */
  durationStep: 1.05,
  /** How far back a rendering report reaches. */
  renderingDays: 400,
  renderings: 100_000,
  renderingsPerPart: 1000,
  renderingReportMs: 90 * DAY,
  starts: { attempts: 30, windowMs: HOUR },
  makingMs: 5 * MINUTE,
  makingAttempts: 3,
} as const;
