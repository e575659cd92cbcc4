import { distance } from "fastest-levenshtein";
import { isOwnMachine } from "../../base/core/own-machine.js";
import { clip, lines, oneLine, showPath } from "../../base/core/text.js";
import { listRemotes, remoteUrl } from "../../base/git/remote.js";
import type { Repository } from "../../base/git/repository.js";
import type { Settings } from "./board.js";
import { serverPlace } from "./hosts.js";
import { canonicalRemote } from "./identity.js";
import type { Wishes } from "./membership.js";
import { badTeamFile, type TeamFile } from "./team-file.js";

/** One of a clone's own remotes. */
export interface Remote {
  name: string;
  url: string;
  pushUrl: string;
}

/** What a team's file comes to in one clone. Making it reaches no host and reads no password. */
export interface Invitation {
  wishes: Wishes;
  /** Where work would go, in words. */
  destination: string;
  /** Why a person should look twice. With one, only a person who has seen it can agree. */
  warning: string | undefined;
}

export async function remotesOf(repository: Repository): Promise<Remote[]> {
  const names = (await listRemotes(repository)).sort((a, b) => Number(b === "origin") - Number(a === "origin"));
  const found = names.map(async (name) => {
    const [url, pushUrl] = await Promise.all([remoteUrl(repository, name), remoteUrl(repository, name, "push")]);
    return url && pushUrl ? { name, url, pushUrl } : [];
  });
  return (await Promise.all(found)).flat();
}

/** The first of `remotes` is the usual one. */
export function invitationOf({ team, server, remote: named }: TeamFile, remotes: readonly Remote[]): Invitation {
  if (server)
    return { wishes: { team, server }, destination: destinationOf(server), warning: warningOf(server, remotes) };
  const addresses =
    named && /[:/]/.test(named) ? [named, canonicalRemote(/:/.test(named) ? named : `ssh://${named}`)] : [];
  const remote = remotes.find(({ name, url }) => !named || name === named || addresses.includes(canonicalRemote(url)));
  if (!remote) {
    throw badTeamFile(
      named ? `it names the remote ${clip(named, 120)}, which is none of this clone's` : "this clone has no remote",
      "Synap sends work only to a remote that you have added. If you trust that one, add it with `git remote add`.",
    );
  }
  const [, host] = /^(?:http|git):\/\/(?:[^/]*@)?(\[[^\]]*\]|[^:/]*)/.exec(remote.pushUrl) ?? [];
  const warning = lines(
    remote !== remotes[0] && `That is not your usual remote, ${oneLine(remotes[0]?.name ?? "")}.`,
    host !== undefined && !isOwnMachine(host) && "That remote is not encrypted.",
  );
  return { wishes: { team, remote: remote.name }, destination: destinationOf(remote), warning: warning || undefined };
}

export function destinationOf(place: string | Remote): string {
  if (typeof place !== "string") {
    const url = showPath(place.pushUrl.replace(/:\/\/[^/]*@/, "://").replace(/\?.*/, ""));
    return `your Git remote ${oneLine(place.name)}, at ${url}, under refs/synap/members/`;
  }
  const where = isOwnMachine(new URL(place).hostname) ? ", which is a port of this machine" : "";
  return `the Valkey or Redis server ${serverPlace(place)}${where}`;
}

function warningOf(server: string, remotes: readonly Remote[]): string | undefined {
  const host = new URL(server).hostname.toLowerCase();
  const known = remotes.flatMap(({ url }) => /^[^/\\]{3,}(?=\/)/.exec(canonicalRemote(url)) ?? []);
  if (isOwnMachine(host) || known.includes(host)) return undefined;
  const model = known.find((it) => distance(it, host) <= 2 || (host.includes(it) && !host.endsWith(`.${it}`)));
  if (model) return `${host} looks like ${model}, the host of your remote, but is another host.`;
  return `${host} is not the host of your remote${known[0] ? `, ${known[0]}` : ""}. Join only if you know who runs it.`;
}

/** Whether two settings are for one team in one place, whoever logs in there. */
export function isSameTeam(one: Settings, other: Settings): boolean {
  const placeOf = ({ server, remote }: Settings) => (server ? serverPlace(server) : remote);
  return one.team === other.team && placeOf(one) === placeOf(other);
}

export const WHAT_IS_SENT = [
  "your name, branches, commit ids and changed paths; the signatures",
  "that you change and the calls that you write; your checkpoints and",
  "shared decisions. No function body, comment, lesson or commit message",
];
