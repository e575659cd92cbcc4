import type { Layout } from "../../base/config/layout.js";
import { shortDigest } from "../../base/core/digest.js";
import { explain, SynapError } from "../../base/core/errors.js";
import { BUILD } from "../../base/core/package.js";
import { withLock } from "../../base/db/lock.js";
import { GitHub, Stopped, unlessGone } from "../../base/github/client.js";
import { RateLimited } from "../../base/github/limits.js";
import { repositoryReply } from "../../base/github/replies.js";
import { type Connection, type Contact, GitHubStore, type OpenPull } from "../../base/github/store.js";
import { findToken, noToken } from "../../base/github/token.js";
import { forgetDeliveries } from "../../base/usage/activity.js";
import { explainDrafts, forgetExplanations } from "../../memory/entries/lessons/explained.js";
import { Board } from "../team/board.js";
import type { Worktree } from "../team/record.js";
import { workOfPull } from "./changes.js";
import { fetchReviewComments } from "./comments.js";
import { activeAmong, fetchDiscussion, fetchOpen, isLocal } from "./open.js";
import { fetchReasons } from "./reasons.js";
import { REST_MS } from "./schedule.js";

type Home = Worktree & {
  location: { layout: Layout; log: { failure(error: unknown): void } };
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
};

/** Nothing is kept unless the repository can be read with this token. */
export async function connect(
  home: Home,
  wanted: Omit<Connection, "trunk">,
  token: string,
  keepToken?: () => Promise<void>,
): Promise<void> {
  const store = new GitHubStore(home.location.layout);
  const connection = { ...wanted, ...(await new GitHub(wanted, token).get("", {}, repositoryReply)) };
  await keepToken?.();
  const last = store.get("connection");
  if (last && (["api", "owner", "repo"] as const).some((it) => last[it] !== connection[it])) await disconnect(home);
  store.put("connection", connection);
  // That reply shows that no limit holds for this token.
  store.put("contact", { dueAt: Date.now() + REST_MS.usual });
}

/** Erases the copy, and the record of what agents were told from it. Gives whether there was a connection. */
export async function disconnect({ location: { layout }, memory }: Home): Promise<boolean> {
  const store = new GitHubStore(layout);
  const { isConnected } = store;
  store.disconnect();
  await withLock(layout.githubLock, async () => {
    new Board(layout).clear("pulls");
    store.erase();
    await forgetExplanations(memory);
    if (isConnected)
      forgetDeliveries(layout, (line) => /pull requests? (?:#\d|that change)|#\d+ (?:comment|review) by /i.test(line));
  });
  return isConnected;
}

/** Fetches what has changed, after any other sync has ended. A failure is recorded, and what came before it is kept. */
export function sync(home: Home): Promise<void> {
  const { layout, log } = home.location;
  const store = new GitHubStore(layout);
  return withLock(layout.githubLock, async () => {
    const [connection, last] = [store.get("connection"), store.get("contact")];
    if (!connection || Date.now() < (last?.pausedUntil ?? 0)) return;
    let github: GitHub | undefined;
    const problems: unknown[] = [];
    try {
      const token = await findToken(connection);
      if (!token) throw noToken(connection);
      github = new GitHub(connection, token, store);
      await fetchAll(github, store, home, connection.trunk, problems);
      store.sweep();
    } catch (error) {
      problems.push(error);
    }
    const failure = problems.findLast((it) => !(it instanceof Stopped));
    const problem = failure === undefined ? null : explain(failure);
    if (problem && problem.message !== last?.problem?.message) log.failure(failure);
    store.put("contact", contactAfter(last, github, problem, problems.length > 0));
    await explainDrafts(home.memory, layout);
  });
}

function contactAfter(
  last: Contact | undefined,
  github: GitHub | undefined,
  problem: SynapError | null,
  isPartial: boolean,
): Contact {
  const failures = problem ? (last?.failures ?? 0) + 1 : 0;
  const rest =
    problem && !(problem instanceof RateLimited)
      ? Math.min(REST_MS.most, REST_MS.least * 2 ** failures)
      : isPartial
        ? REST_MS.least
        : REST_MS.usual;
  return {
    dueAt: Math.max(Date.now() + rest, github?.pausedUntil ?? 0),
    pausedUntil: github?.pausedUntil,
    failures,
    problem: problem && { code: problem.code, message: problem.message, hint: problem.hint },
    isPartial,
    requests: github?.requests ?? { sent: 0, unchanged: 0 },
  };
}

const MOST_PROBLEMS = 3;

/** What matters most comes first, since a limit may end it anywhere. */
async function fetchAll(github: GitHub, store: GitHubStore, home: Home, trunk: string, problems: unknown[]) {
  const { memory, location } = home;
  /** One pull request that GitHub fails on, or that Synap does, must not keep all the others from being read. */
  const attempt = (part: Promise<unknown>) =>
    part.catch((error: unknown) => {
      const isOfAll =
        error instanceof Stopped || (error instanceof SynapError && !["github", "forbidden"].includes(error.code));
      if (isOfAll || problems.length + 1 >= MOST_PROBLEMS) throw error;
      problems.push(error);
    });
  const open = await fetchOpen(github, store, memory.repository, trunk);
  const active = activeAmong(open.pulls, memory);
  const board = new Board(location.layout);
  for (const key of board.keys("pulls"))
    if (!active.some(({ number }) => String(number) === key)) board.remove("pulls", key);
  for (const pull of open.pulls) if (!active.includes(pull)) pull.discussion = undefined;

  const readDiscussion = async (pull: OpenPull) => {
    // To edit or delete a comment does not count as updating its pull request.
    if (pull.discussion?.asOf === pull.updatedAt && !isLocal(pull, memory)) return;
    pull.discussion = await unlessGone(fetchDiscussion(github, pull));
  };
  const readChanges = async (pull: OpenPull) => {
    const { number, author, isInsider, branch, locals, head, into } = pull;
    const [last, stamp] = [board.get("pulls", String(number)), shortDigest(JSON.stringify([BUILD, head, into]))];
    const work = last?.stamp === stamp ? last.work : await workOfPull(github, home, pull);
    const landsOn = landingOf(pull, open.pulls, trunk);
    board.put("pulls", String(number), {
      number,
      author,
      isInsider,
      branch,
      locals,
      landsOn,
      heardAt: Date.now(),
      stamp,
      work,
    });
  };
  await attempt(fetchReasons(github, store, home, "draft"));
  try {
    for (const [done, pull] of active.entries()) {
      home.onProgress?.({ done, total: active.length });
      await attempt(readDiscussion(pull));
      if (!home.incomplete && home.state.pin === null) await attempt(readChanges(pull));
    }
  } finally {
    store.put("open", open);
  }
  await attempt(fetchReviewComments(github, store));
  await attempt(fetchReasons(github, store, home, "history"));
}

/** The branches below it in its stack. */
function landingOf({ into }: OpenPull, pulls: readonly OpenPull[], trunk: string): string[] {
  const branches = new Set([into]);
  for (const name of branches) {
    const below = name === trunk ? undefined : pulls.find(({ branch, fork }) => fork === null && branch === name);
    if (below) branches.add(below.into);
  }
  return [...branches];
}
