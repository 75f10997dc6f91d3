export { ProposedBatch } from "./proposed-batch.tsx";
export { texts as batchTexts } from "./texts.ts";
