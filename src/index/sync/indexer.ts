import { groupBy } from "../../base/core/collections.js";
import { takingTurns } from "../../base/core/turns.js";
import type { FactsKey, FactsStore } from "../../base/db/facts-store.js";
import type { PackedFacts } from "../../base/db/packed-facts.js";
import { blobSizes, readBlobs } from "../../base/git/blobs.js";
import type { Repository } from "../../base/git/repository.js";
import type { ParseJob } from "./analyse.js";
import { openAnalyser } from "./analyser.js";
import { skipBySize } from "./skips.js";

export interface WantedBlob extends FactsKey {
  /** The content of a dirty file, which Git's object store does not have. */
  bytes?: Uint8Array | undefined;
}

export interface Progress {
  done: number;
  total: number;
}

/** One message to a worker and one transaction. At this size the write lock is held for a few milliseconds. */
const BATCH_BYTES = 200_000;
const BATCH_BLOBS = 64;
/** What is in flight cannot be overtaken, so there is less of it while somebody waits. */
const URGENT_BATCH_BYTES = 50_000;

const idOf = ({ blob, language }: FactsKey): string => blob + language;

/** Stores the facts of blobs that have none. */
export class Indexer {
  readonly #repository: Repository;
  readonly #store: FactsStore;
  readonly #notify: (notice: string) => void;
  readonly #inTurn = takingTurns();
  #runs = 0;
  /** The order that was last asked for, until a run takes it up. */
  #preferred: readonly WantedBlob[] | undefined;
  /** Blobs that the object store lacks, as in a partial clone. It is not recorded, for they may yet arrive. */
  readonly absent = new Set<string>();

  constructor(repository: Repository, store: FactsStore, notify: (notice: string) => void) {
    this.#notify = notify;
    this.#repository = repository;
    this.#store = store;
  }

  /** Resolves to the number of blobs parsed. Calls take turns, and a later one skips what an earlier one did. */
  index(wanted: readonly WantedBlob[], onProgress?: (progress: Progress) => void): Promise<number> {
    this.#runs++;
    return this.#inTurn(() =>
      this.#run(wanted, onProgress).finally(() => {
        this.#runs--;
        this.#preferred = undefined;
      }),
    );
  }

  get isRunning(): boolean {
    return this.#runs > 0;
  }

  /** Has the run that is under way, or else the next, turn to these in their order. It takes on any with bytes. */
  prefer(blobs: readonly WantedBlob[]): void {
    this.#preferred = blobs;
  }

  async #run(wanted: readonly WantedBlob[], onProgress?: (progress: Progress) => void): Promise<number> {
    const jobs = await this.#plan(wanted);
    if (jobs.length === 0) return 0;
    const totalBytes = jobs.reduce((sum, { size }) => sum + size, 0);
    const analyser = await openAnalyser(totalBytes, this.#notify);
    const batches = this.#batches(jobs);
    let done = 0;
    let parsed = 0;

    const drain = async (): Promise<void> => {
      for await (const batch of batches) {
        // Another process may be indexing the same blobs, such as the daemon after a checkout.
        const fresh = batch.filter((job) => !this.#store.find(job));
        const results = await analyser.run(fresh.map(({ language, bytes }) => ({ language, bytes })));
        await this.#store.add(fresh.map((job, at) => [job, results[at] as PackedFacts]));
        parsed += results.filter(({ skipped }) => skipped === null).length;
        done += batch.length;
        onProgress?.({ done, total: Math.max(done, jobs.length) });
      }
    };
    try {
      await Promise.all(Array.from({ length: analyser.capacity }, drain));
    } finally {
      await analyser.close();
    }
    return parsed;
  }

  /** Settles the blobs that need no reading, and returns the rest, largest first so that workers end together. */
  async #plan(wanted: readonly WantedBlob[]): Promise<(WantedBlob & { size: number })[]> {
    const distinct = groupBy(
      wanted.filter((blob) => !this.#store.find(blob)),
      idOf,
    );
    const missing = [...distinct.values()].flatMap((same) => same.find(({ bytes }) => bytes) ?? same.slice(0, 1));
    const inGit = missing.filter(({ bytes }) => !bytes).map(({ blob }) => blob);
    const sizes = await blobSizes(this.#repository, inGit);

    const jobs = [];
    const tooLarge: [FactsKey, PackedFacts][] = [];
    for (const job of missing) {
      const size = job.bytes?.length ?? sizes.get(job.blob);
      if (size === undefined) {
        this.absent.add(job.blob);
        continue;
      }
      const skipped = skipBySize(size, job.language);
      if (skipped) tooLarge.push([job, { skipped }]);
      else jobs.push({ ...job, size });
    }
    if (tooLarge.length > 0) await this.#store.add(tooLarge);
    return jobs.sort((a, b) => b.size - a.size);
  }

  async *#batches(jobs: readonly WantedBlob[]): AsyncGenerator<(FactsKey & ParseJob)[]> {
    const waiting = new Map(jobs.map((job) => [idOf(job), job]));
    do {
      const preferred = this.#preferred ?? [];
      this.#preferred = undefined;
      // A file that was edited since the run began would otherwise wait for its end.
      for (const job of preferred) if (job.bytes) waiting.set(idOf(job), job);
      const queue = new Set([...preferred.flatMap((job) => waiting.get(idOf(job)) ?? []), ...waiting.values()]);
      const mostBytes = preferred.length > 0 ? URGENT_BATCH_BYTES : BATCH_BYTES;
      for await (const batch of inBatches(this.#withContent([...queue]), mostBytes)) {
        for (const job of batch) waiting.delete(idOf(job));
        yield batch;
        if (this.#preferred) break;
      }
    } while (this.#preferred);
  }

  async *#withContent(jobs: readonly WantedBlob[]): AsyncGenerator<FactsKey & ParseJob> {
    for (const { blob, language, bytes } of jobs) if (bytes) yield { blob, language, bytes };
    const inGit = groupBy(
      jobs.filter(({ bytes }) => !bytes),
      ({ blob }) => blob,
    );
    for await (const [blob, bytes] of readBlobs(this.#repository, [...inGit.keys()])) {
      for (const { language } of inGit.get(blob) ?? []) yield { blob, language, bytes };
    }
  }
}

async function* inBatches<Job extends ParseJob>(jobs: AsyncIterable<Job>, mostBytes: number): AsyncGenerator<Job[]> {
  let batch: Job[] = [];
  let bytes = 0;
  for await (const job of jobs) {
    batch.push(job);
    bytes += job.bytes.length;
    if (bytes < mostBytes && batch.length < BATCH_BLOBS) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}
