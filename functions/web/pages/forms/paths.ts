export const formsPath = "/forms";
