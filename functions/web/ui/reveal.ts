/** A `ref` for an answer that may appear below the edge of a dialog or a pane. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
