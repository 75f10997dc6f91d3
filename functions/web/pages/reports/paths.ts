export const reportsPath = "/reports";
export const reportPath = (id: string): string => `${reportsPath}/${id}`;
