import type { Forecast } from "../../../contracts/forecast.ts";
import { worded } from "../../../contracts/said.ts";
import type { BusinessServices, Eraser } from "../../../kernel/services.ts";
import { changeLedger, deleteContent } from "../../artifacts/index.ts";
import { erasedText, eraseProposal, listProposalsBinding } from "../../proposals/index.ts";
import { comparisons } from "../comparisons/records.ts";
import { caseTraces } from "../edits/process-cases.ts";
import { payloadSchema, type TemplateUpdatePayload } from "../template-updates/payload.ts";

/** Warnings and the cause of a hold quote the data. */
function withoutQuotes<Rendered extends { production?: Forecast | undefined }>(rendered: Rendered): Rendered {
  const { production } = rendered;
  return {
    ...rendered,
    warnings: [],
    production: production && { ...production, cause: production.cause && erasedText, saidCause: undefined },
  };
}

function stripUpdate(stored: unknown): { payload: TemplateUpdatePayload; fields: object } {
  const payload = payloadSchema.parse(stored);
  const cases = payload.cases.map((one) => ({
    ...one,
    original: withoutQuotes(one.original),
    draft: withoutQuotes(one.draft),
  }));
  return { payload: { ...payload, cases }, fields: { changes: payload.changes } };
}

async function eraseComparisons({ store }: BusinessServices, editId: string): Promise<void> {
  for await (const ref of store.list(comparisons, { editId })) {
    await store.transact(async (transaction) => {
      const comparison = (await transaction.get(comparisons, ref)) ?? ref;
      const steps = comparison.steps.map((step) => ({
        ...withoutQuotes(step),
        error: step.error && { ...step.error, ...worded(erasedText) },
      }));
      transaction.put(comparisons, { ...comparison, steps });
    });
  }
}

/** Ends each edit that has the process as a case. A case is frozen, so it cannot be taken out of its edit. */
export const eraseCases: Eraser = async (services, process) => {
  for await (const { editId, ...owner } of services.store.list(caseTraces, process)) {
    const ended = await services.store.transact((transaction) =>
      changeLedger(transaction, owner, (ledger) =>
        ledger.end(ledger.entries.filter((entry) => entry.editId === editId).map(({ id }) => id)),
      ),
    );
    await deleteContent(services, owner, ended);
    await eraseComparisons(services, editId);
    for (const proposal of await listProposalsBinding(services, owner.userId, editId)) {
      await eraseProposal(services, proposal, stripUpdate);
    }
  }
};
