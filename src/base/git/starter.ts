// On Linux, Node starts a program by forking, which blocks for as long as it takes to copy the page tables: some 15 ms
// at 500 MB. So a server that has grown that large has a small process start Git for it.
import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "../core/package.js";

export interface Outcome {
  isOk: boolean;
  stdout: Buffer;
  stderr: Buffer;
}

export interface Wanted {
  id: number;
  args: string[];
  input: string | Uint8Array | undefined;
}

export interface Ended {
  id: number;
  outcome?: Outcome;
}

export class Starter {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (outcome: Outcome | undefined) => void>();
  #lastId = 0;

  constructor(env: NodeJS.ProcessEnv) {
    const stdio = ["ignore", "ignore", "ignore", "ipc"] as const;
    const options = { cwd: "/", env, serialization: "advanced" } as const;
    this.#child = fork(packagePath("dist", "starter.js"), { ...options, execArgv: [], stdio: [...stdio] });
    const giveUp = () => {
      for (const id of this.#waiting.keys()) this.#end({ id });
    };
    this.#child
      .on("message", (ended: Ended) => this.#end(ended))
      .on("error", giveUp)
      .on("disconnect", giveUp)
      .unref();
  }

  /** Undefined if it could not run Git, or has died. The caller then runs Git itself, which never writes. */
  run(args: string[], input: Wanted["input"]): Promise<Outcome | undefined> {
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      this.#waiting.set(id, resolve);
      this.#child.channel?.ref();
      if (this.#child.connected) this.#child.send({ id, args, input } satisfies Wanted);
      else this.#end({ id });
    });
  }

  #end({ id, outcome }: Ended): void {
    this.#waiting.get(id)?.(outcome);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#child.channel?.unref();
  }
}
