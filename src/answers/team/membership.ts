import { randomBytes } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { type ErrorCode, explain, SynapError, usageError } from "../../base/core/errors.js";
import { clip, oneLine, showPath } from "../../base/core/text.js";
import { listRemotes, remoteUrl, userName } from "../../base/git/remote.js";
import type { Memory } from "../../memory/entries/types.js";
import { Board, type Settings } from "./board.js";
import { Exchange, type ExchangeHome } from "./exchange.js";
import { checkedServer } from "./hosts.js";
import { canonicalRemote, teamIdOf } from "./identity.js";
import { LONGEST_EXPIRY_SECONDS, memberName } from "./message.js";

export type Wishes = Partial<Record<"remote" | "server" | "ca" | "name" | "team", string | undefined>> & {
  expiry?: number;
};

const DAY_SECONDS = 86_400;

export async function settingsFor({ repository, layout }: ExchangeHome, wishes: Wishes): Promise<Settings> {
  const server = wishes.server === undefined ? null : checkedServer(wishes.server);
  const remotes = await listRemotes(repository);
  const remote = wishes.remote ?? (remotes.includes("origin") ? "origin" : remotes[0]);
  const url = remote === undefined ? undefined : await remoteUrl(repository, remote);
  if (!url && (server === null || wishes.team === undefined || wishes.remote !== undefined)) {
    const message =
      remote === undefined
        ? "This repository has no remote to tell its team by."
        : `There is no remote ${clip(oneLine(remote), 80)}.`;
    throw usageError(message, "Add one with `git remote add`, or give a server and `--team <name>`.");
  }
  if (server === null && repository.objectFormat !== "sha1") {
    throw usageError("A team cannot meet on a SHA-256 remote.", "Give a Valkey server: `synap team join rediss://…`.");
  }
  const { expiry = DAY_SECONDS, ca = null } = wishes;
  if (!Number.isInteger(expiry) || expiry < 1 || expiry > LONGEST_EXPIRY_SECONDS) {
    throw usageError(
      "The expiry is not a number of seconds within a week.",
      `Give one from 1 to ${LONGEST_EXPIRY_SECONDS}.`,
    );
  }
  if (ca !== null && !existsSync(ca))
    throw usageError(`There is no file ${showPath(ca)}.`, "Give the authority's certificate, as PEM.");
  const last = new Board(layout).settings;
  const address = canonicalRemote(url ?? "");
  // A team's file spells out the address that is the name of an unnamed team.
  const teamName = url && wishes.team === address ? undefined : wishes.team;
  return {
    team: teamIdOf(teamName ?? address),
    isNamed: teamName !== undefined,
    teamName,
    remote: url ? (remote ?? null) : null,
    server,
    ca,
    member: last?.member ?? randomBytes(6).toString("hex"),
    name: memberName(wishes.name ?? last?.name ?? (await userName(repository)) ?? userInfo().username),
    expirySeconds: expiry,
  };
}

/** Nothing is kept unless the first exchange works. */
export async function joinTeam(
  place: ExchangeHome,
  memory: Memory,
  settings: Settings,
  password?: string,
): Promise<void> {
  const board = new Board(place.layout);
  const exchange = await Exchange.open(place, settings, password);
  const { problem } = await exchange.sync(memory, { isJoining: true }).finally(() => exchange.transport.close());
  if (problem)
    throw new SynapError(problem.code as ErrorCode, `${problem.message} Nothing was joined.`, {
      hint: problem.hint.replace(" Work goes on meanwhile.", ""),
    });
  const last = board.settings;
  board.put("self", "settings", { settings });
  place.log.write("team", `joined as ${settings.name}`);
  const placeOf = ({ server, remote, team }: Settings) => (server ? `${server} ${team}` : remote);
  if (last && placeOf(last) !== placeOf(settings)) await withdraw(place, last);
}

/** Why the message could not be taken back, if it could not. */
async function withdraw(place: ExchangeHome, settings: Settings): Promise<string | null> {
  const exchange = await Exchange.open(place, settings);
  return exchange
    .alone(() => exchange.transport.withdraw())
    .then(
      () => null,
      (error: unknown) => explain(error).message,
    )
    .finally(() => exchange.transport.close());
}

export async function leaveTeam(place: ExchangeHome): Promise<{ left: boolean; problem: string | null }> {
  const board = new Board(place.layout);
  const { settings } = board;
  if (!settings) return { left: false, problem: null };
  // First, so that the daemon sends nothing after it.
  board.remove("self", "settings");
  const problem = await withdraw(place, settings);
  board.remove("self", "contact");
  board.clear("members");
  rmSync(place.layout.exchange, { recursive: true, force: true });
  place.log.write("team", "left");
  return { left: true, problem };
}
