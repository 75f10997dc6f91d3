/** By file and a part of their name: the flows that lean hardest on storage. All of them would take too long on moto. */
export const chosenFlows = {
  approval: ["ten approvals at once"],
  artifacts: ["a file comes back as it went", "fifty callers racing", "it lasts 23 hours"],
  "comparison-faults": ["a message delivered twice"],
  "open-work": ["the quota is zero and storage is empty"],
  oauth: ["refreshes at the same moment"],
  transfer: ["creates, overwrites and skips as selected"],
  "change-set-faults": ["outgrows one transaction"],
  renderings: ["is made once for an Idempotency-Key", "loses none of the records"],
  batches: ["is what a collector can end in", "erased in its collector"],
  "batch-files": ["loses its file with an erased row", "holds back a waiting file"],
  outages: ["waits as long as Retry-After says"],
  corrections: ["is not corrected a second time"],
  versions: ["a change to other fields is carried into it"],
  alerts: ["come by themselves"],
  "process-actions": ["skips a process that has changed"],
  diagnosis: ["stops and erases its processes"],
};
