import { docxType } from "../../../shared/contracts/files.ts";
import {
  emailTemplates,
  listEntities,
  qrCodes,
  templateComponents,
  templates,
} from "../../../shared/features/configuration/index.ts";
import type { BusinessCall } from "../../../shared/kernel/services.ts";
import { addOnce } from "./seed.ts";

/** The invoice's account, as three people have typed it. */
const iban = {
  spaced: "DE36 0000 0000 0000 0000 00",
  joined: "DE36000000000000000000",
  unbroken: "DE36 0000 0000 0000 0000 00".replaceAll(" ", "\u00a0"),
};

const letters = [
  [
    "reminder",
    "Payment reminder",
    "Our invoice <<invoiceNumber>> is still open.\n<<ref:bank-details>>\n<<qr:payment>>",
    iban.spaced,
  ],
  [
    "final-notice",
    "Final notice",
    `Please pay our invoice <<invoiceNumber>> to ${iban.joined} within 7 days.`,
    iban.spaced,
  ],
  ["receipt", "Receipt", "Thank you for paying our invoice <<invoiceNumber>>.", iban.unbroken],
  ["credit-note", "Credit note", "We have credited our invoice <<invoiceNumber>> in full.", iban.joined],
  [
    "deposit-request",
    "Request for a deposit",
    "We will begin once your deposit has arrived.\n<<ref:bank-details>>",
    iban.unbroken,
  ],
  ["welcome", "Welcome", "We look forward to working with you.", iban.spaced],
] as const;

function markdownOf(title: string, body: string, account: string): string {
  return `:::header
Larchfield Studio
:::
:::address
<<customer.name>>
:::
:::footer
Larchfield Studio · 12 Example Quay · 20457 Hamburg · IBAN ${account}
:::
## ${title}
Dear <<customer.name>>,
${body}
Kind regards`;
}

/** Enough items with the same bank details to try a change set on. */
export async function seedLetters(call: BusinessCall): Promise<void> {
  await addOnce(call, templateComponents, {
    identifier: "bank-details",
    description: "Where to pay",
    fields: { value: `Please transfer the amount to Larchfield Studio, IBAN ${iban.spaced}.` },
  });
  await addOnce(call, qrCodes, {
    identifier: "payment",
    description: "A GiroCode for banking apps",
    fields: { giroCode: { name: "Larchfield Studio", iban: iban.joined, reference: "<<invoiceNumber>>" }, size: 110 },
  });
  for (const [identifier, title, body, account] of letters) {
    if ((await listEntities(call, templates, { identifier, page: 1, limit: 1 })).items.length > 0) continue;
    const { docx: bytes, syntax } = await call.documents.createDraft({
      markdown: markdownOf(title, body, account),
      preset: "din5008b",
    });
    const file = { fileName: `${identifier}.docx`, mimeType: docxType, bytes };
    await addOnce(call, templates, {
      identifier,
      description: title,
      fields: { engine: "auto", syntax },
      files: { file },
    });
  }
  await addOnce(call, emailTemplates, {
    identifier: "reminder-mail",
    description: "Sends the reminder as a PDF",
    fields: {
      to: "<<{ifBlank(customer.email, 'accounts@example.org')}>>",
      subject: "Reminder for invoice <<invoiceNumber>>",
      body: `<p>Dear <<customer.name>>,</p><p>Please pay to ${iban.spaced.replaceAll(" ", "&nbsp;")}.</p>`,
      templates: ["reminder"],
    },
  });
}
