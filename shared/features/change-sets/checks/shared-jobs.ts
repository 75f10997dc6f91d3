import { isDeepStrictEqual } from "node:util";
import type { RenderServices } from "../../../kernel/services.ts";

function onceEach<Input extends unknown[], Result>(
  job: (...input: Input) => Promise<Result>,
): (...input: Input) => Promise<Result> {
  const begun: { input: Input; result: Promise<Result> }[] = [];
  return (...input) => {
    const earlier = begun.find((one) => isDeepStrictEqual(one.input, input));
    if (earlier) return earlier.result;
    const result = job(...input);
    begun.push({ input, result });
    return result;
  };
}

/**
 * The services for one trial, in which no job is done twice. Its two sides mostly ask for the same: they test the same
 * conditions, run the same mappings, and fill the same file wherever no change reaches.
 */
export function sharingJobs<Given extends RenderServices>(services: Given): Given {
  const { documents, converter } = services;
  const shared: Partial<RenderServices["documents"]> = {
    fill: onceEach(documents.fill),
    fillTexts: onceEach(documents.fillTexts),
    testConditions: onceEach(documents.testConditions),
    evaluateExpression: onceEach(documents.evaluateExpression),
    createEinvoice: onceEach(documents.createEinvoice),
  };
  return {
    ...services,
    // The port's methods are made on demand, so a spread would copy none of them.
    documents: Object.setPrototypeOf(shared, documents),
    converter: { ...converter, convert: onceEach((docx, options) => converter.convert(docx, options)) },
  };
}
