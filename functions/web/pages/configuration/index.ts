export { ActiveFromField, isPast } from "./active-from-field.tsx";
export { ConfigurationReviewView } from "./review.tsx";
export { StateBadge } from "./version-rows.tsx";
