export const workflowsPath = "/integration/workflows";
