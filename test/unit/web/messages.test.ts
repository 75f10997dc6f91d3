import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import * as z from "zod";
import { findingTitles } from "../../../functions/web/language/finding-titles.ts";
import { byField, isKnown, wordSaid } from "../../../functions/web/language/word-said.ts";
import { isPlain } from "../../../functions/web/ui/plain-words.ts";
import { evaluateExpression } from "../../../shared/adapters/workers/jsonata/expressions.ts";
import { webhookInput } from "../../../shared/contracts/app/integrations.ts";
import { messages } from "../../../shared/contracts/messages/index.ts";
import { cutTo, inEnglish, joined, say } from "../../../shared/contracts/said.ts";
import { warningSeverities } from "../../../shared/contracts/warnings.ts";
import { parseJson } from "../../../shared/kernel/json.ts";
import { shorten } from "../../../shared/kernel/paging.ts";
import { parseInput } from "../../../shared/kernel/parse-input.ts";
import { analyseTemplate } from "../../../shared/template/index.ts";
import { docxOf } from "../../support/configuration.ts";

const catalogue = "shared/contracts/messages/";
const sources = ["shared", "functions/web"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => ({ file: `${folder}/${name}`, text: readFileSync(`${folder}/${name}`, "utf8") })),
);
const valuesIn = (text: string) => text.match(/(?<=\{)\w+(?=\})/g) ?? [];
const german = (said) => wordSaid(said, { language: "de", dateTime: (iso) => iso });
const refusalOf = (work) =>
  Promise.resolve()
    .then(work)
    .then(
      () => expect.unreachable(),
      (error) => error,
    );

test("every code has both texts, and neither names anything of the API", () => {
  for (const [code, { en, shown = en, de }] of Object.entries(messages)) {
    expect.soft(de === "", code).toBe(shown === "");
    if (/[a-z]{3} [a-z]{3}/.test(shown.replace(/\{\w+\}/g, "_"))) expect.soft(de, code).not.toBe(shown);
    // An invoice's fields are the names in the user's own data.
    const isAboutData = sources.some(
      ({ file, text }) => file === `${catalogue}einvoices.ts` && text.includes(` ${code}: {`),
    );
    if (!isAboutData)
      expect
        .soft(
          [shown, de].filter((text) => !isPlain(text)),
          code,
        )
        .toEqual([]);
    // The English of a library's error stands in `detail`, for which the German has words of its own.
    if (en !== "{detail}" && code !== "instead")
      expect
        .soft(
          valuesIn(de).filter((name) => !valuesIn(en).includes(name)),
          code,
        )
        .toEqual([]);
  }
  expect(Object.keys(warningSeverities).filter((code) => !findingTitles.de[code])).toEqual([]);
});

test("every code is declared once, and is used", () => {
  const declared = sources
    .filter(({ file }) => file.startsWith(catalogue))
    .flatMap(({ text }) => text.match(/(?<=^ {2})\w+(?=: \{)/gm) ?? []);
  expect(declared.toSorted()).toEqual(Object.keys(messages).toSorted());
  const users = sources.filter(({ text }) => /said\.ts"|input-rules\.ts"|function say/.test(text));
  const named = new Set(users.flatMap(({ text }) => text.match(/(?<=")\w+(?=")/g) ?? []));
  expect(declared.filter((code) => !named.has(code))).toEqual([]);
});

/** Only assistants, business systems and operators meet the errors of these files. */
const forPrograms = [
  /\/tools\//,
  /^shared\/(runtime|adapters\/(aws|local|programs|libreoffice\/(ensure|install)))/,
  /^shared\/docx\/(edit|markdown|text|conversion\/date-fields)/,
  /^shared\/kernel\/(access|chunking|run-once)/,
  /features\/(discovery|artifacts\/reservations|configuration\/list-entities|proposals\/decide|access\/(oauth|accounts\/tenants|administration\/command-line))/,
  /features\/editing\/(edits|template-checks|template-updates\/prepare|comparisons\/(make-room|overlays|previews|reports))/,
  /features\/operations\/(health|process-actions\/proposed-options)/,
  /features\/change-sets\/(search|sets|proposal\/prepare)/,
  /features\/production\/(api|collectors|idempotency|batches\/(change-batch|submit-batch))/,
];

const takesMessage =
  /^(\w+Error|newWarning|CallFailure|StepFailed|SetupFault|Undrawable|Unevaluable|NotUnderstood|brokenTag|wrongField|wrongEntry|damaged|unreadable|sentences|.*\.(refuse|warn))$/;

/** The expressions that a node hands on as a message. */
function messagesIn(node: ts.Node): readonly ts.Node[] {
  if (ts.isNewExpression(node) || ts.isCallExpression(node)) {
    const name = node.expression.getText();
    return takesMessage.test(name) && !/^(Type|Range|OAuth)Error$|log\.warn$/.test(name) ? (node.arguments ?? []) : [];
  }
  const isNamed = ts.isPropertyAssignment(node) || ts.isVariableDeclaration(node);
  return isNamed && node.initializer && /^(message|problem|nextStep)$/.test(node.name.getText())
    ? [node.initializer]
    : [];
}

/** English that is written into a message, in place of a code. */
function uncodedIn({ file, text }) {
  const found: string[] = [];
  function visit(node: ts.Node) {
    if (ts.isPropertyAccessExpression(node) && node.name.text === "shownAs") return;
    const english = messagesIn(node).filter((one) => /^["'`].*[a-z] [a-z]/s.test(one.getText()));
    found.push(...english.map((one) => `${file}: ${one.getText()}`));
    node.forEachChild(visit);
  }
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return found;
}

test("what a person can meet in the browser has a code", () => {
  const read = sources.filter(({ file }) => file.startsWith("shared/") && !forPrograms.some((path) => path.test(file)));
  expect(read.flatMap(uncodedIn), `Declare these under ${catalogue}`).toEqual([]);
});

test("real findings are read in German, and what the user wrote stays as it is", async () => {
  async function findingsOf(data: string, ...lines: string[]) {
    const { findings } = await analyseTemplate(docxOf(...lines), { cases: [{ name: "A", data }] });
    expect(findings.map(({ said }) => inEnglish(said))).toEqual(findings.map(({ message }) => message));
    return findings.map(({ said }) => german(said));
  }
  const broken = ["Dear <<name", "<<{1 +}>>", "<<{nope(1)}>>", "<<rs_items>>", "<<foo:bar>>", "<<$a b=1>>"];
  expect(await findingsOf("{}", ...broken)).toContain(
    "Der Tag <<{1 +}>> (Haupttext, Absatz 2) endet, wo ein Wert folgen müsste. Korrigieren Sie den Tag.",
  );
  expect(await findingsOf('{"body":"The data is empty. Yes","nmae":1}', "<<{body * 2}>>", "<<name>>")).toEqual([
    'Der Tag <<{body * 2}>> (Haupttext, Absatz 1) trifft auf „The data is empty. Yes“ in „body“. Das ist keine Zahl. (Testfall "A")',
    'Der Tag <<name>> (Haupttext, Absatz 2) findet keinen Wert für „name“. Die Daten haben dort „nmae“: Ist eines von beiden falsch geschrieben? (Testfall "A")',
  ]);
});

test.each([
  ['{"a": 1', "Zeile 1, Spalte 7: Vor dem Ende fehlt „}“."],
  ["sum(a)", "Vermutlich ist $sum gemeint."],
  ["$uppercase(a)", "Argument 1 von $uppercase fehlt oder hat den falschen Typ."],
  ["a / (a - 1)", "Es wird durch null geteilt"],
  ["$sqrt(-1)", "Spalte 6: Der Ausdruck lässt sich dort nicht auswerten (Fehler D3060 von JSONata)."],
  ['$error("Our own words")', ": Our own words."],
])("JSONata's error in %s is read in German", async (content, words) => {
  const { said } = await refusalOf(() => evaluateExpression({ name: say("theExpression"), content, data: '{"a":1}' }));
  expect(german(said)).toContain(words);
});

test("broken JSON is read with its line and column, and programs keep the parser's words", async () => {
  const { said, message } = await refusalOf(() => parseJson('{"a": 1\n "b": 2}', "The body"));
  expect(german(said)).toBe(
    "Das ist kein gültiges JSON: Hier fehlt ein Komma oder eine schließende Klammer (Zeile 2, Spalte 2).",
  );
  expect(message).toMatch(/^The body is not valid UTF-8 JSON: Comma .* at position 9\.$/);
});

test("wrong input has a message for each field, which programs are not sent", async () => {
  const schema = webhookInput.extend({ size: z.int().max(9) });
  const refusal = await refusalOf(() => parseInput(schema, { identifier: "my erp", size: 10 }));
  expect(byField(refusal.withCodes().said)).toEqual([
    { field: "identifier", said: { code: "identifier" } },
    { field: "url", said: { code: "required" } },
    { field: "size", said: { code: "tooLarge", values: { max: 9 } } },
  ]);
  expect(Object.keys(refusal.toJSON())).toEqual(["code", "message", "missingScopes", "nextStep"]);
});

test("a message that is cut keeps its code, and a code of another release is noticed", () => {
  const { message, said } = cutTo(80, say("validatorSays", { name: "sum", message: "x".repeat(5000) }), shorten);
  expect(message).toHaveLength(80);
  expect(german(said)).toBe(`Der Validator sum lehnt die Daten ab: ${"x".repeat(39)}…`);
  const lines = cutTo(30, joined(Array(99).fill(say("emptyData")), "\n"), shorten);
  expect(german(lines.said)).toBe("Die Daten sind leer.\nDie Daten sind leer.\n…");
  expect(isKnown(said)).toBe(true);
  expect(isKnown(say("about", { subject: "A", problem: { code: "fromTheFuture" } }))).toBe(false);
});

test("a message that names a tool, an id or an input is not plain, but the user's own tags are", () => {
  const technical = [
    "fileArtifactId: Required",
    "Find one with list_entities",
    "cmp_0my8j1duv is stale",
    "before_steps",
  ];
  expect(technical.filter(isPlain)).toEqual([]);
  expect(isPlain("The tag <<first_name>> in my_letter.docx is not closed.")).toBe(true);
});
