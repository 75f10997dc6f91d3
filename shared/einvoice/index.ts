export { attachEinvoice } from "./attach-einvoice.ts";
export { createEinvoice, invoiceTotals, profileOfData } from "./create-einvoice.ts";
export { invoiceTemplate } from "./invoice-template.ts";
export { listInvoiceTerms } from "./list-terms.ts";
export { readEinvoice } from "./read-einvoice.ts";
export { violationError } from "./violations.ts";
