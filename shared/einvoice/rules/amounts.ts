import type { Decimal } from "decimal.js";
import type { EinvoiceFormat, EinvoiceOptions, InvoiceTotals } from "../../contracts/einvoice.ts";
import { say, sentences } from "../../contracts/said.ts";
import { type CalculatedInvoice, VAT_SLACK } from "../compute-totals.ts";
import { AMOUNT_DECIMALS, Exact, money, percentOf } from "../decimals.ts";
import { type Invoice, type InvoiceLine, isCreditNote, isFromXml } from "../reading/invoice.ts";
import { taxedItems, taxKey, taxOf } from "../vat.ts";
import { listed, required, type Violations } from "../violations.ts";
import { adjustmentsOf } from "./calculation.ts";
import { allowanceReasons, chargeReasons } from "./code-lists.ts";
import { categoryRule } from "./vat.ts";

const TOTAL_RULES = [
  ["lineTotal", "BR-CO-10"],
  ["allowanceTotal", "BR-CO-11"],
  ["chargeTotal", "BR-CO-12"],
  ["net", "BR-CO-13"],
  ["vat", "BR-CO-14"],
  ["gross", "BR-CO-15"],
  ["due", "BR-CO-16"],
] as const;
/** What Peppol allows between an amount and the product that it stands for (R040, R120). */
export const SLACK = "0.02";

export function* amountRules(invoice: Invoice): Violations {
  yield* cents("BR-DEC-16", "prepaid", invoice.prepaid);
  yield* cents("BR-DEC-17", "rounding", invoice.rounding);
  yield* cents("BR-DEC-15", "vatCurrencyAmount", invoice.vatCurrencyAmount);
  for (const [index, { bookedNet }] of invoice.lines.entries()) {
    yield* cents("BR-DEC-23", `lines[${index}].bookedNet`, bookedNet);
  }
  for (const [index, { net, vat }] of (invoice.totals.vatBreakdown ?? []).entries()) {
    yield* cents("BR-DEC-19", `totals.vatBreakdown[${index}].net`, net);
    yield* cents("BR-DEC-20", `totals.vatBreakdown[${index}].vat`, vat);
  }
  for (const { kind, field, item, rules } of adjustmentsOf(invoice)) {
    const { amount, base, reason, reasonCode } = item;
    yield* cents(rules.amountDecimals, `${field}.amount`, amount);
    yield* cents(rules.baseDecimals, `${field}.base`, base);
    yield* required(rules.reason, `${field}.reason`, reason ?? reasonCode, say("reasonOrCode"));
    yield* kind === "allowances"
      ? listed("BR-CL-19", `${field}.reasonCode`, reasonCode, allowanceReasons, say("allowanceCode"))
      : listed("BR-CL-20", `${field}.reasonCode`, reasonCode, chargeReasons, say("chargeCode"));
  }
}

export function* totalRules(
  invoice: Invoice,
  calculation: CalculatedInvoice,
  { profile, format }: EinvoiceOptions,
): Violations {
  const { totals } = calculation;
  for (const [name, rule] of TOTAL_RULES) {
    const stated = invoice.totals[name];
    if (stated && !stated.eq(totals[name])) {
      const differs = say("totalDiffers", { stated: stated.toFixed(), worked: totals[name] });
      const message = sentences(differs, name === "vat" && say("keepBookedVat"));
      yield { rule, field: `totals.${name}`, message };
    }
  }
  yield* breakdownRules(calculation, format);
  // The standard asks for this, but CEN's rules no longer do, so a sender's own XML is not held to it.
  if (new Exact(totals.due).gt(0) && !isCreditNote(invoice) && !isFromXml(invoice)) {
    yield* required("BR-CO-25", "dueDate", invoice.dueDate ?? invoice.payment.terms, say("dueDateOrTerms"));
  }
  // EN 16931 itself does not relate the three, so there an amount stands if its percent has a stated base.
  const trustsBase = profile === "en16931";
  for (const [index, line] of totals.lines.entries()) {
    yield* percentRules(`lines[${index}].`, line, trustsBase ? invoice.lines[index] : undefined);
  }
  yield* percentRules("", totals, trustsBase ? invoice : undefined);
}

function* breakdownRules({ invoice, totals }: CalculatedInvoice, format: EinvoiceFormat): Violations {
  const taxable = new Map<string, Decimal>();
  const add = (key: string, amount: Decimal.Value): unknown =>
    taxable.set(key, new Exact(amount).plus(taxable.get(key) ?? 0));
  for (const line of totals.lines) add(taxKey(line), line.net);
  for (const charge of totals.charges) add(taxKey(charge), charge.amount);
  for (const allowance of totals.allowances) add(taxKey(allowance), new Exact(allowance.amount).neg());

  const seen = new Set<string>();
  for (const [index, entry] of (invoice.totals.vatBreakdown ?? []).entries()) {
    const [field, tax] = [`totals.vatBreakdown[${index}]`, taxOf(entry)];
    const [rule, net] = [categoryRule(tax.vatCategory, "net"), taxable.get(taxKey(tax))];
    const difference = entry.net?.minus(net ?? 0).abs() ?? new Exact(0);
    const isExact = tax.vatCategory === "O" || (format === "cii" && ["S", "L", "M"].includes(tax.vatCategory));
    if (seen.has(taxKey(tax))) yield { rule, field, message: sentences(say("rateTwice"), say("addUp")) };
    else if (!net && tax.vatCategory === "S" && format === "ubl") {
      yield { rule, field, message: sentences(say("rateUnused"), say("removeEntry")) };
    } else if (isExact ? !difference.isZero() : difference.gte(VAT_SLACK)) {
      yield {
        rule,
        field: `${field}.net`,
        message: say("totalDiffers", { stated: entry.net?.toFixed() ?? "", worked: money(net ?? 0) }),
      };
    }
    seen.add(taxKey(tax));
  }

  for (const [index, entry] of totals.vatBreakdown.entries()) {
    const { net, vat, vatRate } = entry;
    const expected = percentOf(net, vatRate);
    if (vatRate === "0" ? !new Exact(vat).isZero() : new Exact(vat).minus(expected).abs().gte(VAT_SLACK)) {
      const message = say("vatTooFar", { vatRate, net, expected, vat });
      yield { rule: "BR-CO-17", field: `totals.vatBreakdown[${index}].vat`, message };
    } else if (
      new Exact(vatRate).abs().lt("0.5") &&
      !new Exact(vat).toDecimalPlaces(0, Exact.ROUND_HALF_CEIL).isZero()
    ) {
      // The official rule rounds the rate, and then takes one below a half for no VAT at all.
      const first = taxedItems(invoice).find(({ item }) => taxKey(taxOf(item)) === taxKey(entry));
      const message = say("rateInPercent", { value: new Exact(vatRate).times(100).toFixed(), vatRate });
      yield { rule: "BR-CO-17", field: `${first?.field ?? `totals.vatBreakdown[${index}]`}.vatRate`, message };
    }
  }
}

function* percentRules(
  prefix: string,
  owner: Pick<InvoiceTotals, "allowances" | "charges">,
  trusted: Pick<InvoiceLine, "allowances" | "charges"> | undefined,
): Violations {
  for (const kind of ["allowances", "charges"] as const) {
    for (const [index, { amount, percent, base }] of owner[kind].entries()) {
      if (!percent || !base || trusted?.[kind][index]?.base) continue;
      if (new Exact(base).times(percent).div(100).minus(amount).abs().lte(SLACK)) continue;
      const message = sentences(
        say("percentDiffers", { percent, base, expected: percentOf(base, percent), amount }),
        say("correctOrGiveBase"),
      );
      yield { rule: "PEPPOL-EN16931-R040", field: `${prefix}${kind}[${index}].amount`, message };
    }
  }
}

function* cents(rule: string, field: string, amount: Decimal | undefined): Violations {
  if (amount && amount.decimalPlaces() > AMOUNT_DECIMALS) {
    yield { rule, field, message: sentences(say("manyDecimals", { amount: amount.toFixed() }), say("roundIt")) };
  }
}
