export { ImportReviewView } from "./import-review.tsx";
