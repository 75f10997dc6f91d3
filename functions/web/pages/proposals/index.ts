export { ChangeList } from "./comparison/change-list.tsx";
export { useSubject } from "./use-subject.ts";
