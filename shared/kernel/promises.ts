/** Fails only once all have ended, so that whoever then clears up is not overtaken by one of them. */
export async function allEnded(work: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

/** For work that is awaited later, or never. Node would end the program if it failed before then. */
export function unwatched<Result>(work: Promise<Result>): Promise<Result> {
  work.catch(() => {});
  return work;
}
