export const batchesPath = "/batches";
export const newBatchPath = `${batchesPath}/new`;
