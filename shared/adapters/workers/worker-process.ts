import { type ChildProcess, fork } from "node:child_process";
import { Socket } from "node:net";
import { ImprimaturError } from "../../contracts/errors.ts";
import { KiB, MiB } from "../../contracts/units.ts";
import { outOfMemory, type Reply, type Watch, type WorkerCall } from "./messages.ts";
import { removeScratchFolder } from "./scratch-folder.ts";

/** `unreachable`: the process had died before the call, which therefore never began. */
export type EndCause = "deadline" | "memory" | "crash" | "unreachable";

export class WorkerEnded extends Error {
  override readonly name = "WorkerEnded";

  constructor(
    readonly reason: EndCause,
    lastWords: string,
  ) {
    super(`The worker process ended (${reason}). ${lastWords}`.trim());
  }
}

export interface Launch {
  program: string;
  /** Everything the process gets to see. Nothing is inherited, so no credential is. */
  environment: Record<string, string>;
  /** Its home and its place for temporary files, removed when it ends. */
  folder: string;
  memoryBytes: number;
}

const hasProcessGroups = process.platform !== "win32";
const lastWordsLength = 8 * KiB;

/** One child process that answers one call at a time. While idle it holds no timer and keeps nobody alive. */
export class WorkerProcess {
  readonly #child: ChildProcess;
  readonly #memoryBytes: number;
  readonly #ended: Promise<void>;
  #onEnded: (() => void) | undefined;
  #lastWords = "";
  #reusable = true;
  #killed = false;

  constructor({ program, environment, folder, memoryBytes }: Launch) {
    const watch: Watch = { parentPid: process.pid, folder, memoryBytes };
    this.#memoryBytes = memoryBytes;
    this.#child = fork(program, [JSON.stringify(watch)], {
      env: { ...environment, HOME: folder, TMPDIR: folder, TMP: folder, TEMP: folder },
      execArgv: [
        // Below the limit, so that V8 collects its garbage before the watchdog counts it.
        `--max-old-space-size=${Math.floor((0.75 * memoryBytes) / MiB)}`,
        // A parsed file would outlive several collections of the usual nursery, each of which copies it.
        "--min-semi-space-size=32",
        "--max-semi-space-size=32",
      ],
      detached: hasProcessGroups,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const remember = (words: unknown): void => {
      this.#lastWords = `${this.#lastWords}${words}`.slice(-lastWordsLength);
    };
    this.#child.stderr?.on("data", remember);
    this.#child.on("error", remember).once("exit", () => this.#kill());
    this.#ended = new Promise((resolve) => this.#child.once("close", resolve))
      .then(() => removeScratchFolder(folder))
      .then(() => this.#onEnded?.());
    this.#child.unref();
    this.#child.channel?.unref();
    if (this.#child.stderr instanceof Socket) this.#child.stderr.unref();
  }

  get reusable(): boolean {
    return this.#reusable && !this.#killed;
  }

  async call<Result>(call: WorkerCall<unknown>, deadlineMs: number): Promise<Result> {
    const reply = await this.#exchange<Result>(call, deadlineMs);
    // Native and WebAssembly heaps never shrink, and the next job must not pay for this one. A defect may have
    // left any state behind.
    if (reply.residentBytes > this.#memoryBytes / 2 || "defect" in reply) this.#reusable = false;
    if ("refusal" in reply) throw Object.assign(ImprimaturError.from(reply.refusal), { cause: reply.cause });
    if ("defect" in reply) throw reply.defect;
    return reply.result;
  }

  async stop(): Promise<void> {
    this.#child.ref();
    if (this.#child.stderr instanceof Socket) this.#child.stderr.ref();
    this.#kill();
    await this.#ended;
  }

  #exchange<Result>(call: WorkerCall<unknown>, deadlineMs: number): Promise<Reply<Result>> {
    let timer: NodeJS.Timeout | undefined;
    this.#lastWords = "";
    return new Promise<Reply<Result>>((resolve, reject) => {
      const fail = (reason: EndCause): void => {
        this.#kill();
        reject(new WorkerEnded(reason, this.#lastWords));
      };
      timer = setTimeout(() => fail("deadline"), deadlineMs);
      this.#onEnded = () => fail(this.#lastWords.includes(outOfMemory) ? "memory" : "crash");
      this.#child.once("message", resolve);
      this.#child.send(call, (error) => error && fail("unreachable"));
    }).finally(() => {
      clearTimeout(timer);
      this.#onEnded = undefined;
    });
  }

  #kill(): void {
    const { pid } = this.#child;
    // Once only: afterwards the number may be another process's.
    if (this.#killed || pid === undefined) return;
    this.#killed = true;
    try {
      process.kill(hasProcessGroups ? -pid : pid, "SIGKILL");
    } catch {
      // The whole group has already gone.
    }
  }
}
