import { say } from "../../contracts/said.ts";
import type { Adjustment, Invoice } from "../reading/invoice.ts";
import { ratedCategories, taxedItems } from "../vat.ts";
import { required, type Violations } from "../violations.ts";
import { categoryRule } from "./vat.ts";

/** The standard numbers the same demands anew for each place that an allowance or a charge can stand in. */
const ADJUSTMENT_RULES = {
  allowances: {
    document: { amount: "BR-31", reason: "BR-33", amountDecimals: "BR-DEC-01", baseDecimals: "BR-DEC-02" },
    line: { amount: "BR-41", reason: "BR-42", amountDecimals: "BR-DEC-24", baseDecimals: "BR-DEC-25" },
  },
  charges: {
    document: { amount: "BR-36", reason: "BR-38", amountDecimals: "BR-DEC-05", baseDecimals: "BR-DEC-06" },
    line: { amount: "BR-43", reason: "BR-44", amountDecimals: "BR-DEC-27", baseDecimals: "BR-DEC-28" },
  },
};
const CATEGORY_RULES = { lines: "BR-CO-04", allowances: "BR-32", charges: "BR-37" };

export interface PlacedAdjustment {
  kind: "allowances" | "charges";
  field: string;
  item: Adjustment;
  rules: typeof ADJUSTMENT_RULES.charges.line;
}

export function* adjustmentsOf(invoice: Invoice): Generator<PlacedAdjustment> {
  for (const kind of ["allowances", "charges"] as const) {
    const { line: lineRules, document: documentRules } = ADJUSTMENT_RULES[kind];
    for (const [lineIndex, line] of invoice.lines.entries()) {
      for (const [index, item] of line[kind].entries()) {
        yield { kind, field: `lines[${lineIndex}].${kind}[${index}]`, item, rules: lineRules };
      }
    }
    for (const [index, item] of invoice[kind].entries()) {
      yield { kind, field: `${kind}[${index}]`, item, rules: documentRules };
    }
  }
}

/** The rules without which there are no totals. They cannot be skipped. */
export function* calculationRules(invoice: Invoice): Violations {
  yield* required("BR-16", "lines", invoice.lines[0], say("someLine"));
  for (const [index, { quantity, price, baseQuantity }] of invoice.lines.entries()) {
    yield* required("BR-22", `lines[${index}].quantity`, quantity, say("theQuantity"));
    yield* required("BR-26", `lines[${index}].price`, price, say("netPrice"));
    if (baseQuantity?.lte(0)) {
      const message = say("baseQuantityPositive");
      yield { rule: "PEPPOL-EN16931-R121", field: `lines[${index}].baseQuantity`, message };
    }
  }
  for (const { field, item, rules } of adjustmentsOf(invoice)) {
    yield* required(rules.amount, `${field}.amount`, item.amount ?? item.percent, say("amountOrPercent"));
  }
  for (const { kind, field, item } of taxedItems(invoice)) {
    yield* required(CATEGORY_RULES[kind], `${field}.vatCategory`, item.vatCategory, say("theVatCategory"));
    if (!item.vatCategory || !ratedCategories.includes(item.vatCategory)) continue;
    const rule = categoryRule(item.vatCategory, "rate", kind);
    yield* required(rule, `${field}.vatRate`, item.vatRate, say("theVatRate"));
    if (invoice.pricesIncludeVat && item.vatRate?.isNegative()) {
      yield { rule, field: `${field}.vatRate`, message: say("negativeRate") };
    }
  }
  for (const [index, { vatCategory, vatRate }] of (invoice.totals.vatBreakdown ?? []).entries()) {
    const field = `totals.vatBreakdown[${index}]`;
    yield* required("BR-47", `${field}.vatCategory`, vatCategory, say("theVatCategory"));
    if (!vatCategory || !ratedCategories.includes(vatCategory)) continue;
    yield* required("BR-48", `${field}.vatRate`, vatRate, say("theVatRate"));
  }
}
