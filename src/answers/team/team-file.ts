import { isUtf8 } from "node:buffer";
import { parse, stringify, TomlError } from "smol-toml";
import { TEAM_FILE } from "../../base/config/layout.js";
import { explain, SynapError } from "../../base/core/errors.js";
import { redact } from "../../base/core/redact.js";
import { clip, decode, showPath } from "../../base/core/text.js";
import type { Repository } from "../../base/git/repository.js";
import { readInWorktree, statInWorktree } from "../../base/git/worktree-file.js";
import type { Settings } from "./board.js";
import { checkedServer, hostFault, serverPlace } from "./hosts.js";
import { canonicalRemote } from "./identity.js";

/** Where a repository says that its team meets. With neither a server nor a remote, that is on `origin`. */
export interface TeamFile {
  team?: string | undefined;
  server?: string | undefined;
  /** An address or a name. It only picks one of the clone's own remotes, and is never given to Git. */
  remote?: string | undefined;
}

const HEADING = "# Where this repository's team exchanges work in progress. Synap asks each person before it joins.";
const MOST_BYTES = 16 * 1024;
const LONGEST_VALUE = 300;
const KEYS = ["team", "transport", "server", "remote"];

const REMOTE_NAME = /^\w[\w.-]*$/;
const REMOTE_ADDRESS =
  /^(?:(?:https|ssh):\/\/)?(?:\w[\w.-]*@)?(?<host>\[[^\]]*\]|[^\s:/@\\-][^\s:/@\\]*)[:/](?![:/]{2}|:)[^:@?#\\]+$/;

export const badTeamFile = (why: string, hint = "Correct it, or ask whoever committed it.") =>
  new SynapError("bad-config", `${TEAM_FILE} cannot be used: ${why}.`, {
    hint: `${hint} To choose for yourself, give \`synap team join\` a server or \`--remote <name>\`.`,
  });

/** Anyone who can commit may have written it. No message repeats a value, which may be a password. */
export function parseTeamFile(source: string): TeamFile {
  const { team, transport, server, remote } = fieldsIn(source);
  const isServed = /^(?:valkey|redis)$/i.test(transport ?? "");
  if (!isServed && transport?.toLowerCase() !== "git") throw badTeamFile('`transport` must be "git" or "valkey"');
  if (isServed !== (server !== undefined) || (isServed && remote !== undefined))
    throw badTeamFile(isServed ? "Valkey takes a `server` and no `remote`" : "Git takes no `server`");
  return { team, server: server && serverIn(server), remote: remote && remoteIn(remote) };
}

function fieldsIn(source: string): Partial<Record<string, string>> {
  let fields: object;
  try {
    fields = parse(source);
  } catch (error) {
    if (/^<{7} /m.test(source)) throw badTeamFile("it has the markers of a merge conflict");
    throw badTeamFile(error instanceof TomlError ? `line ${error.line} is not TOML` : "it is not TOML");
  }
  const checked = Object.entries(fields).map(([key, value]) => {
    // Passing over a misspelt `server` could send work to a public remote.
    if (!KEYS.includes(key)) throw badTeamFile(`\`${showPath(clip(key, 30))}\` is none of ${KEYS.join(", ")}`);
    if (typeof value !== "string" || value.trim() === "" || value.length > LONGEST_VALUE)
      throw badTeamFile(`\`${key}\` must be a string of 1 to ${LONGEST_VALUE} characters`);
    if (/(?! )[\p{C}\p{Z}]/u.test(value)) throw badTeamFile(`\`${key}\` has control or invisible characters`);
    return [key, value.trim()];
  });
  return Object.fromEntries(checked);
}

function serverIn(text: string): string {
  // The URL's parser would hide other scripts behind escapes.
  const fault = hostFault(/\/\/(?:[^/]*@)?(\[[^\]]*\]|[^:/?#]*)/.exec(text)?.[1] ?? "localhost");
  if (fault) throw badTeamFile(`its server ${fault}`);
  let server: string;
  try {
    server = checkedServer(text);
  } catch (error) {
    throw badTeamFile(`its server is refused. ${explain(error).message.replace(/\.$/, "")}`);
  }
  // A user called `github.com` would pass for the host.
  const { username, hash } = new URL(server);
  if (!/^[\w-]*$/.test(username) || hash !== "") throw badTeamFile("its server's URL has a part that hides its host");
  return server;
}

function remoteIn(text: string): string {
  if (REMOTE_NAME.test(text)) return text;
  if (/^(?:http|git|ftp):\/\//i.test(text)) throw badTeamFile("its remote is not encrypted");
  const host = REMOTE_ADDRESS.exec(text.replace(/^(\w+:\/\/[^/]*):\d+\//, "$1/"))?.groups?.host;
  if (!host || /^(?:\.+|[a-z]|~.*|file)$/i.test(host) || /^(?!https:|ssh:)\w+:\/\//.test(text))
    throw badTeamFile(
      "its remote is no plain address. It may not be a command, an option or a path, or hold a password",
    );
  const fault = hostFault(host);
  if (fault) throw badTeamFile(`its remote ${fault}`);
  return text;
}

/** Undefined if the worktree has none. */
export function readTeamFile(repository: Pick<Repository, "root">): TeamFile | undefined {
  const stats = statInWorktree(repository, TEAM_FILE);
  if (!stats) return undefined;
  if (!stats.isFile()) throw badTeamFile("it is a link or a folder");
  if (stats.size > MOST_BYTES) throw badTeamFile(`it is over ${MOST_BYTES / 1024} kB`);
  const bytes = readInWorktree(repository, TEAM_FILE);
  if (!isUtf8(bytes) || bytes.includes(0)) throw badTeamFile("it is not UTF-8", "Save it as UTF-8.");
  return parseTeamFile(decode(bytes));
}

export function formatTeamFile({ team, server, remote }: TeamFile): string {
  return `${HEADING}\n${stringify({ team, transport: server ? "valkey" : "git", server, remote }).trimEnd()}\n`;
}

/** What teammates need of some settings, and nothing that is one person's. `url` is that of the settings' remote. */
export function teamFileOf({ teamName, server, remote }: Settings, url: string | undefined): TeamFile {
  const address = url === undefined ? undefined : sharedAddress(url);
  const file = server
    ? { team: teamName ?? address, server: serverPlace(server) }
    : { team: teamName ?? address, remote: address ?? remote ?? undefined };
  // What they would refuse is refused here, before it is committed.
  return parseTeamFile(formatTeamFile(file));
}

/** Undefined for a path, an address in somebody's home, or a helper's command. */
function sharedAddress(url: string): string | undefined {
  if (!/^(?!file:)[a-z+]{2,}:\/\/|^[^/\\:]{2,}:(?![:/]{2}|:)/i.test(url)) return undefined;
  const address = canonicalRemote(url);
  const isPersonal = /^[^/]*\/(?:~|home\/|users\/)/.test(address) || redact(address, "prose") !== address;
  return REMOTE_ADDRESS.test(address) && !isPersonal ? address : undefined;
}
