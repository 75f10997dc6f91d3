import { getPendingChange } from "./tools/get-pending-change.ts";
import { getPendingChangeContent } from "./tools/get-pending-change-content.ts";
import { withdrawPendingChange } from "./tools/withdraw-pending-change.ts";

export { checkConfirmed } from "./confirmation.ts";
export { erasedText, eraseProposal, listProposalsBinding, proposalsOfKind } from "./erase-proposal.ts";
export { filedOutput, fileProposal, previewOutput, proposeToSecond, summaryInput } from "./file-proposal.ts";
export { findEndangered } from "./foresee.ts";
export { listAwaitingSecond, listToDecide, listWaitingChanges } from "./inbox.ts";
export {
  listOpenProposals,
  listUndecidedProposals,
  loadProposal,
  openPending,
  proposalIdInput,
  readProposalPayload,
} from "./load-proposal.ts";
export {
  handoverSweeper,
  proposalSweeper,
  readEvidence,
  readEvidenceJson,
  readFrozenFile,
  readFrozenFiles,
  unfiledProposalSweeper,
} from "./records.ts";
export { proposalRoutes, summariseOpenProposals } from "./routes.ts";
export { approvalRuleKind } from "./rule/kind.ts";
export { approvalRuleRoutes } from "./rule/routes.ts";
export { summariseProposal } from "./summarise.ts";

export const proposalTools = [getPendingChange, getPendingChangeContent, withdrawPendingChange];
