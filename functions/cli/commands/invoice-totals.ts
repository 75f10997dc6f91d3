import type { InvoiceTotals } from "../../../shared/contracts/einvoice.ts";
import type { ListField } from "../../../shared/contracts/lists.ts";
import { nodesOf, type Program, type Tag } from "../../../shared/template/index.ts";

function readsInvoice(program: Program): boolean {
  const names = ({ tag }: { tag: Tag }): boolean => /\$invoice\b/.test(tag.text);
  return [...nodesOf(program)].some((node) =>
    node.kind === "condition" ? node.branches.some(names) : "tag" in node && names(node),
  );
}

export async function invoiceTermsFor(program: Program): Promise<ListField[]> {
  return readsInvoice(program) ? (await import("../../../shared/einvoice/index.ts")).listInvoiceTerms() : [];
}

/** A file has no e-invoice profile, so a template's tags say whether its data is an invoice. Data may bring its own. */
export async function invoiceTotalsFor(program: Program, data: string): Promise<InvoiceTotals | undefined> {
  if (!readsInvoice(program) || data.includes('"$invoice"')) return undefined;
  return (await import("../../../shared/einvoice/index.ts")).invoiceTotals(data);
}
