import { setFlagsFromString } from "node:v8";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { ImprimaturError } from "../../contracts/errors.ts";
import type { JobTable, Reply, Watch, WorkerCall, WorkerReply } from "./messages.ts";
import { keepWatch, leave } from "./watchdog.ts";

/**
 * A job or request runs much code briefly. With V8's usual settings, compiling costs a program's first hundred as much as
 * they take themselves, and gains the later ones next to nothing. And since each core has a worker of its own, threads that
 * help to collect garbage only get in its way.
 */
export function tuneForBriefWork(): void {
  setFlagsFromString("--always-sparkplug --no-turbo-inlining --no-parallel-scavenge");
}

/**
 * The whole of a worker program: `start` runs once and gives the jobs that the pool may then call.
 * The program is loaded a second time as its own watchdog, so it should import anything heavy lazily.
 */
export function serveJobs<Settings, Jobs extends JobTable<Jobs>>(start: (settings: Settings) => Promise<Jobs>): void {
  if (!isMainThread) {
    keepWatch(workerData);
    return;
  }
  tuneForBriefWork();
  const [, program = "", argument = ""] = process.argv;
  const watch: Watch = JSON.parse(argument);
  new Worker(program, { workerData: watch });
  process.on("disconnect", () => leave(watch.folder));

  let jobs: Jobs;
  async function answer(call: WorkerCall<Settings>): Promise<unknown> {
    if ("job" in call) return Reflect.apply(Reflect.get(jobs, call.job), jobs, [call.request]);
    jobs = await start(call.settings);
    return undefined;
  }

  process.on("message", async (call: WorkerCall<Settings>) => {
    const outcome = await answer(call).then((result) => ({ result }), describeFailure);
    const reply: Reply<unknown> = { ...outcome, residentBytes: process.memoryUsage.rss() };
    process.send?.(reply, (error: Error | null) => error && leave(watch.folder));
  });
}

function describeFailure(error: unknown): WorkerReply<never> {
  if (error instanceof ImprimaturError) return { refusal: error.withCodes(), cause: error.cause?.toString() };
  return { defect: error instanceof Error ? error : new Error(String(error)) };
}
