import type { AccessScope } from "../access.ts";
import type { ArchiveDownload, ArchiveEntryView, ArchiveFilters, RetentionRules } from "../archive.ts";
import type { RowStatus } from "../batches.ts";
import type { DocumentChanges } from "../documents.ts";
import type { EngineForecast } from "../engines.ts";
import type { Passage } from "../findings.ts";
import type { PageDiff } from "../page-diff.ts";
import type { Chunk, Page } from "../paging.ts";
import type { ProcessType } from "../processes.ts";
import type { Period, ReportKind, ReportSummary, ReportView, ServiceLevel } from "../reports.ts";
import type { Seen } from "../seen-state.ts";
import type { TemplateField } from "../template-analysis.ts";
import type {
  AuditPage,
  NewUser,
  Overdue,
  ResetLink,
  TenantSettings,
  TenantView,
  UserList,
  UserView,
} from "./administration.ts";
import type { AlertRecipient, AlertSettingsView } from "./alerts.ts";
import type { ApprovalRuleChange, ApprovalRuleView } from "./approval-rule.ts";
import type { BatchChoices, BatchDraftView, BatchRowView, BatchView, DraftQuery, MailBody } from "./batches.ts";
import type { CheckView, ReplayOrder, TrialOutputs, TrialSource, TrialView } from "./change-sets.ts";
import type { SavedVersion, TestRenderingView, TypeView, VersionEdit, VersionView } from "./configuration.ts";
import type { ConnectionList, ConsentOutcome, ConsentView, CreatedTokenConnection } from "./connections.ts";
import type { Dashboard } from "./dashboard.ts";
import type { FileList, FilePart, FileView, UploadStart } from "./files.ts";
import type {
  ApiKey,
  Choices,
  DeliveryTest,
  DestinationKind,
  Listing,
  MailServer,
  McpServer,
  McpServerSettings,
  SftpServer,
  SigningSecret,
  StepLog,
  StepTest,
  StepTestRequest,
  Webhook,
  WorkflowList,
  WorkflowSettings,
  WorkflowView,
} from "./integrations.ts";
import type { DataTrial, ItemChange, MailTrial, PageTrial } from "./item-reviews.ts";
import type { Discarded, OpenWork, Resumed, ResumptionReview } from "./open-work.ts";
import type {
  AbsentFields,
  ActionRequest,
  Analysis,
  Destinations,
  Erasure,
  FormSummary,
  FormView,
  FoundProcesses,
  JobView,
  LogEntry,
  MailPreview,
  PreparedAction,
  ProcessFilters,
  ProcessView,
  RenderData,
  RenderingRequest,
  Simulation,
} from "./processes.ts";
import type {
  Confirmation,
  Endangered,
  ProposalSummary,
  ProposalView,
  Proposed,
  ReviewFindings,
  WaitingChange,
} from "./proposals.ts";
import type { DeletionObstacle, DestinationUsers, ItemUser } from "./removal.ts";
import type { SessionView } from "./session.ts";
import type {
  AuthenticatorSetUp,
  OwnSignIn,
  RecoveryCodes,
  SignInAnswer,
  SignInAttempt,
  SignInSettings,
  SignInSettingsView,
} from "./sign-in.ts";
import type { ExportChoices, ImportCounts, ImportOptions, ImportPreview, ImportRequest } from "./transfer.ts";
import type {
  ItemTrial,
  StarterChoice,
  StarterFile,
  TemplateCheck,
  TemplateSamples,
  TrialData,
  UnsavedItem,
  UsedItem,
  WordedParagraph,
} from "./workbench.ts";

/** The answer to a write that has nothing to tell. */
export type Done = Record<string, never>;

/** Without a name, or with an empty one, it is the main tenant. */
export interface InSubTenant {
  subTenant?: string;
}

interface PageQuery {
  page?: number;
  limit?: number;
}

/**
 * Every route of the browser's API, below `appApiPath`. The server's handlers and the web app's calls take their types
 * from here. A `Blob` stands for bytes, and everything else is JSON. Pages of a document are PNGs, and count from 1.
 */
export interface AppApi {
  // Signing in
  "POST /session": { body: SignInAttempt; answer: SignInAnswer };
  "GET /session": { answer: SessionView };
  "GET /session/endangers": { answer: Endangered };
  "DELETE /session": { answer: Done };
  "POST /password": { body: { currentPassword: string; newPassword: string }; answer: Done };
  "POST /password-reset": { body: { token: string; newPassword: string }; answer: Done };
  /** Refuses a link that no longer works. It is a POST so that the token stays out of the logs. */
  "POST /password-reset/check": { body: { token: string }; answer: Done };
  "GET /session/ways": { answer: OwnSignIn };
  "POST /second-factor/set-up": { answer: AuthenticatorSetUp };
  "POST /second-factor": { body: { password: string; setUpToken: string; code: string }; answer: RecoveryCodes };
  "DELETE /second-factor": { body: { password: string; code: string }; answer: Done };
  "POST /single-sign-on": { body: { tenantId: string }; answer: { redirectTo: string } };
  "POST /single-sign-on/link": { body: { password: string }; answer: { redirectTo: string } };
  /** `query` is that of the address to which the provider has sent the browser back. */
  "POST /single-sign-on/finish": { body: { query: string }; answer: SessionView };
  "POST /delegation": { body: { userId: string }; answer: SessionView };
  "DELETE /delegation": { answer: SessionView };

  // Administration
  "GET /users": { answer: UserList };
  "POST /users": { body: NewUser; answer: ResetLink };
  "PATCH /users/:id": {
    body: Partial<Pick<UserView, "name" | "roles" | "subTenant" | "active"> & Seen>;
    answer: UserView;
  };
  "POST /users/:id/reset-link": { answer: ResetLink };
  "DELETE /users/:id/second-factor": { answer: UserView };
  "DELETE /users/:id/identity": { answer: UserView };
  "GET /sign-in-settings": { answer: SignInSettingsView };
  "PUT /sign-in-settings": { body: SignInSettings & Partial<Seen>; answer: SignInSettingsView };
  "GET /approval-rule": { answer: ApprovalRuleView };
  "PUT /approval-rule": { body: ApprovalRuleChange; answer: ApprovalRuleView | Proposed };
  "GET /settings": { answer: TenantView };
  "PUT /settings": { body: TenantSettings & Partial<Seen> & { confirmErasure?: boolean }; answer: TenantView };
  "GET /settings/retention/:days": { answer: Overdue };
  "GET /alerts": { answer: AlertSettingsView };
  "PUT /alerts": { body: { recipients: AlertRecipient[] } & Partial<Seen>; answer: AlertSettingsView };
  "POST /alerts/test": { body: AlertRecipient; answer: DeliveryTest };
  "GET /audit": { query: { search?: string; after?: string; until?: string; named?: string }; answer: AuditPage };

  // Connections and their open work
  "GET /consent": { query: { request: string }; answer: ConsentView };
  "POST /consent": { body: { request: string; approve: boolean; scopes: AccessScope[] }; answer: ConsentOutcome };
  "GET /connections": { answer: ConnectionList };
  "POST /connections": { body: { name: string; scopes: AccessScope[]; days: number }; answer: CreatedTokenConnection };
  "DELETE /connections/:id": { answer: Done };
  "GET /connections/:connectionId/work": { answer: OpenWork };
  "POST /connections/:connectionId/work/resumptions": {
    body: { editId: string; draftArtifactId: string | null };
    answer: ResumptionReview;
  };
  "POST /connections/:connectionId/work/resumptions/:id/confirm": { answer: Resumed };
  "GET /connections/:connectionId/work/edits/:id/drafts/:draftId/changes": { answer: DocumentChanges };
  "GET /connections/:connectionId/work/edits/:id/endangers": { answer: Endangered };
  "DELETE /connections/:connectionId/work/edits/:id": { answer: Discarded };
  "GET /connections/:connectionId/work/change-sets/:id/endangers": { answer: Endangered };
  "DELETE /connections/:connectionId/work/change-sets/:id": { answer: Pick<Discarded, "freedBytes"> };

  // The session's own files
  "GET /files": { answer: FileList };
  "POST /files": { body: UploadStart; answer: FileView };
  "GET /files/:id": { answer: FileView };
  "DELETE /files/:id": { answer: Discarded & { released: boolean } };
  "PUT /files/:id/chunks/:offset": { body: Blob; answer: FileView };
  "POST /files/:id/finalize": { answer: FileView };
  "GET /files/:id/chunks/:offset": { answer: Blob };
  "GET /files/:id/pages/:page": { answer: Blob };

  // A connection's files
  "GET /connections/:connectionId/files": { answer: FileList };
  "POST /connections/:connectionId/files": { body: UploadStart; answer: FileView };
  "GET /connections/:connectionId/files/:id": { answer: FileView };
  "DELETE /connections/:connectionId/files/:id": { answer: Discarded & { released: boolean } };
  "PUT /connections/:connectionId/files/:id/chunks/:offset": { body: Blob; answer: FileView };
  "POST /connections/:connectionId/files/:id/finalize": { answer: FileView };
  "GET /connections/:connectionId/files/:id/chunks/:offset": { answer: Blob };
  "GET /connections/:connectionId/files/:id/pages/:page": { answer: Blob };
  "GET /connections/:connectionId/files/:id/endangers": { answer: Endangered };

  // Proposals and their review
  "GET /proposals": { query: PageQuery; answer: Page<ProposalSummary> };
  /** Other people's proposals that wait for a second approver, and that this user has the rights for. */
  "GET /proposals/inbox": { answer: { items: ProposalSummary[] } };
  "GET /proposals/:id": { answer: ProposalView };
  "GET /proposals/:id/endangers": { answer: Endangered };
  "POST /proposals/:id/approve": { body: Partial<Confirmation>; answer: ProposalView };
  "POST /proposals/:id/reject": { body: { comment?: string }; answer: ProposalView };
  "POST /proposals/:id/check-save-status": { answer: ProposalView };
  /** The chunks' `text` makes up JSON whose `testCases` each have `caseId` and `testData`. */
  "GET /proposals/:id/context": { query: { offset: number; sha256?: string }; answer: Chunk };
  "GET /proposals/:id/pages/:caseIndex/:side/:page": { query: { overlay?: boolean }; answer: Blob };
  "GET /proposals/:id/diff/:caseIndex": { answer: PageDiff };
  "GET /proposals/:id/findings": { answer: ReviewFindings };
  "GET /proposals/:id/replay": { answer: { checkId: string | null } };
  "POST /proposals/:id/replay": { body: ReplayOrder; answer: CheckView };
  "POST /replays/:type": {
    body: { id?: number; fields?: Record<string, unknown>; fieldsArtifactId?: string; replay: ReplayOrder };
    answer: CheckView;
  };
  "GET /checks/:id": { answer: CheckView };
  "GET /checks/:id/trials": { query: PageQuery & { source: TrialSource }; answer: Page<TrialView> };
  "GET /checks/:id/trials/:index": { answer: TrialView & TrialOutputs };
  "GET /checks/:id/trials/:index/documents/:document/diff": { answer: PageDiff };
  "GET /checks/:id/trials/:index/documents/:document/:side/:page": { answer: Blob };
  "GET /proposals/:id/items": { answer: ItemChange[] };
  "GET /proposals/:id/items/:index/content/:sha256/:offset": { answer: Blob };
  "GET /proposals/:id/items/:index/wording": { answer: DocumentChanges };
  "POST /proposals/:id/items/:index/pages": { body: { testDataId?: number }; answer: PageTrial };
  "POST /proposals/:id/items/:index/mail": { body: { testDataId?: number }; answer: MailTrial };
  "GET /proposals/:id/items/:index/data": { answer: DataTrial };

  // Configuration
  "GET /templates/:id/engine": { answer: { forecast: EngineForecast | null } };
  "GET /configuration": { answer: TypeView[] };
  "GET /configuration/:type": { query: PageQuery & { search?: string; retired?: boolean }; answer: Page<VersionView> };
  "POST /configuration/:type": { body: VersionEdit; answer: SavedVersion | Proposed };
  "GET /configuration/:type/:id": { answer: VersionView };
  "PUT /configuration/:type/:id": { body: VersionEdit; answer: SavedVersion | Proposed };
  "DELETE /configuration/:type/:id": { query: Partial<Seen>; answer: Done | Proposed };
  "POST /configuration/:type/:id/:action": {
    body: Pick<VersionEdit, "scheduled" | "basedOn"> & { activeFrom?: string };
    answer: SavedVersion | Proposed;
  };
  "GET /configuration/:type/:id/users": { answer: ItemUser[] };
  "GET /configuration/:type/:id/deletion": { answer: { obstacle: DeletionObstacle | null } };
  "PUT /configuration/:type/:id/retired": { body: { retired: boolean }; answer: Done | Proposed };
  "PUT /configuration/:type/:id/override": { body: { brandIdentifier: string }; answer: SavedVersion | Proposed };
  "GET /configuration/:type/:id/history": { query: PageQuery; answer: Page<VersionView> };
  /** Each chunk but the last has one byte more, which says that another follows. */
  "GET /configuration/:type/:id/content/:sha256/:offset": { answer: Blob };
  "POST /test-renderings": {
    body: {
      templateId: number;
      testDataId?: number;
      testData?: RenderData;
      mapped?: boolean;
      brandIdentifier?: string;
    };
    answer: TestRenderingView;
  };
  /** This waits a while for the rendering to end. */
  "GET /test-renderings/:id": { answer: TestRenderingView };
  "GET /test-renderings/:id/pages/:page": { answer: Blob };
  "GET /test-renderings/:id/diff/:beforeId": { answer: PageDiff };
  "GET /test-renderings/:id/pdf/:offset": { answer: Blob };
  "GET /export": { query: { search?: string; includeVersions?: boolean }; answer: ExportChoices };
  "POST /export": { body: { selection: Record<string, number[]> }; answer: FileView };
  "POST /export/needs": { body: { selection: Record<string, number[]> }; answer: ExportChoices };
  "POST /import/preview": { body: ImportOptions; answer: ImportPreview };
  "POST /import": { body: ImportRequest; answer: ImportCounts | Proposed };

  // The workbench
  "GET /workbench/templates/:id/samples": { answer: TemplateSamples };
  "GET /workbench/templates/:id/fields": { answer: TemplateField[] };
  /** It is empty if the template cannot be rendered, or not yet. */
  "GET /workbench/templates/:id/first-page": { answer: Blob };
  "POST /workbench/templates/:id/check": { body: TrialData & { renderId?: string | undefined }; answer: TemplateCheck };
  "GET /workbench/templates/:id/wording": { answer: WordedParagraph[] };
  "POST /workbench/templates/:id/wording": { body: { paragraphs: WordedParagraph[] }; answer: { artifactId: string } };
  "POST /workbench/upload-check": { body: { artifactId: string }; answer: TemplateCheck };
  "GET /workbench/renderings/:id/findings": { answer: TemplateCheck };
  "POST /workbench/shaded-renderings": {
    body: { renderId: string; passage: Passage };
    answer: { renderId: string };
  };
  "POST /workbench/starters": { body: StarterChoice; answer: StarterFile };
  "GET /workbench/:type/:id/waiting": { answer: WaitingChange[] };
  "GET /workbench/:type/:id/uses": { answer: UsedItem[] };
  /** Compares a version with another, or with unsaved fields. The routes of a proposal's items take the answer's id. */
  "POST /workbench/:type/:id/reviews": {
    body: Pick<VersionEdit, "fields"> & { withId?: number; sample?: TrialData | undefined };
    answer: { id: string };
  };
  "POST /workbench/:type/trial": { body: UnsavedItem; answer: ItemTrial };
  "POST /workbench/:type/test-mail": { body: UnsavedItem & { emailServer: string }; answer: DeliveryTest };

  // Integrations
  "GET /integrations/webhooks": { answer: Listing<Webhook> };
  "POST /integrations/webhooks": { body: Webhook; answer: SigningSecret };
  "PUT /integrations/webhooks": { body: Webhook & Partial<Seen>; answer: Done };
  "DELETE /integrations/webhooks/:identifier": { query: InSubTenant & Partial<Seen>; answer: Done };
  "POST /integrations/webhooks/:identifier/test": { query: InSubTenant; answer: DeliveryTest };
  "POST /integrations/webhooks/:identifier/secret": { query: InSubTenant; answer: SigningSecret };
  "GET /integrations/mail-servers": { answer: Listing<MailServer> };
  "POST /integrations/mail-servers": { body: MailServer; answer: Done };
  "PUT /integrations/mail-servers": { body: MailServer & Partial<Seen>; answer: Done };
  "DELETE /integrations/mail-servers/:identifier": { query: InSubTenant & Partial<Seen>; answer: Done };
  "POST /integrations/mail-servers/:identifier/test": { query: InSubTenant; answer: DeliveryTest };
  "GET /integrations/sftp-servers": { answer: Listing<SftpServer> };
  "POST /integrations/sftp-servers": { body: SftpServer; answer: Done };
  "PUT /integrations/sftp-servers": { body: SftpServer & Partial<Seen>; answer: Done };
  "DELETE /integrations/sftp-servers/:identifier": { query: InSubTenant & Partial<Seen>; answer: Done };
  "POST /integrations/sftp-servers/:identifier/test": { query: InSubTenant; answer: DeliveryTest };
  "GET /integrations/mcp-servers": { answer: Listing<McpServer> };
  "POST /integrations/mcp-servers": { body: McpServerSettings; answer: Done };
  "PUT /integrations/mcp-servers": { body: McpServerSettings & Partial<Seen>; answer: Done };
  "DELETE /integrations/mcp-servers/:identifier": { query: InSubTenant & Partial<Seen>; answer: Done };
  "POST /integrations/mcp-servers/:identifier/reload": { query: InSubTenant; answer: Done };
  "PUT /integrations/mcp-servers/:identifier/tools": {
    query: InSubTenant;
    body: { name: string; enabled: boolean };
    answer: Done;
  };
  "GET /destination-users": {
    query: InSubTenant & { kind: DestinationKind; identifier: string };
    answer: DestinationUsers;
  };
  "GET /integrations/api-keys": { answer: { items: ApiKey[] } };
  "POST /integrations/api-keys": {
    body: Pick<ApiKey, "name" | "subTenant" | "expiresAt">;
    answer: { id: string; key: string };
  };
  "DELETE /integrations/api-keys/:id": { answer: Done };
  "GET /integrations/choices": { answer: Choices };
  "GET /integrations/workflows": { query: InSubTenant; answer: WorkflowList };
  "GET /integrations/workflow": { query: InSubTenant & { templateIdentifier: string }; answer: WorkflowView };
  "PUT /integrations/workflow": { body: Omit<WorkflowSettings, "revision">; answer: Seen & { revision: number } };
  "POST /integrations/workflow/test": { body: StepTestRequest; answer: StepTest };

  // Production
  "POST /renderings": { body: RenderingRequest; answer: { id: number } };
  "GET /batch-templates": { answer: BatchChoices };
  "POST /batch-drafts": { query: DraftQuery; body: Blob; answer: BatchDraftView };
  /** This waits a while for the samples. */
  "GET /batch-drafts/:id": { answer: BatchDraftView };
  "GET /batch-drafts/:id/samples/:index/pages/:page": { answer: Blob };
  "GET /batch-drafts/:id/samples/:index/mail": { answer: MailBody };
  "POST /batch-drafts/:id/start": { answer: { id: number } };
  "GET /batches/:id": { answer: BatchView };
  "GET /batches/:id/rows": { query: { status?: RowStatus; page: number }; answer: Page<BatchRowView> };
  "GET /batches/:id/files/:number": { query: FilePart; answer: Blob };
  "POST /batches/:id/files": { body: { replaces?: number }; answer: BatchView };
  "POST /batches/:id/cancel": { answer: BatchView };
  "GET /rendering-forms": { answer: FormSummary[] };
  "GET /rendering-form": { query: { identifier: string }; answer: FormView };
  "GET /processes": {
    query: PageQuery & ProcessFilters & { processType?: ProcessType | undefined };
    answer: FoundProcesses;
  };
  "GET /processes/dashboard": { answer: Dashboard };
  "GET /processes/destinations": { answer: Destinations };
  "GET /processes/:id": { answer: ProcessView };
  "POST /processes/:id/analysis": { answer: Analysis };
  "GET /processes/:id/absent-fields": { answer: AbsentFields };
  "GET /processes/:id/log": { answer: LogEntry[] };
  "GET /processes/:id/log/:index": { answer: StepLog };
  "GET /processes/:id/payload": { answer: Blob };
  "GET /processes/:id/file": { query: FilePart; answer: Blob };
  /** The server ignores `sha256`, which makes the browser load the pages of a new file. */
  "GET /processes/:id/pages/:page": { query: { sha256: string }; answer: Blob };
  "GET /processes/:id/mail": { answer: MailPreview };
  "POST /process-erasures": { body: { externalId: string }; answer: Erasure };
  "POST /process-actions/review": { body: ActionRequest; answer: PreparedAction };
  "POST /process-actions": {
    body: ActionRequest & Partial<Pick<PreparedAction, "turns" | "inNoFile">>;
    answer: { jobId: string } | Proposed;
  };
  "GET /process-jobs/:id": { query: { page?: number }; answer: JobView };
  "GET /process-jobs/:id/simulations/:processId": { answer: Simulation };

  // The archive and reports
  "GET /archive": { query: PageQuery & ArchiveFilters; answer: Page<ArchiveEntryView> };
  "GET /archive/retention": { answer: RetentionRules & Seen };
  "PUT /archive/retention": { body: RetentionRules & Partial<Seen>; answer: RetentionRules & Seen };
  "PUT /archive/:id/hold": { body: { reason: string }; answer: ArchiveEntryView };
  "DELETE /archive/:id/hold": { query: { setAt?: string | undefined }; answer: ArchiveEntryView };
  "POST /archive/:id/downloads": { answer: ArchiveDownload };
  "GET /archive/:id/chunks/:offset": { query: ArchiveDownload; answer: Blob };
  "GET /reports": { query: PageQuery & { kind: ReportKind }; answer: Page<ReportSummary> };
  "POST /reports": { body: Period; answer: ReportSummary };
  "GET /reports/sla": { answer: { items: ServiceLevel[] } };
  "GET /reports/:id": { answer: ReportView };
  "GET /reports/:id/file": { query: FilePart; answer: Blob };
}
