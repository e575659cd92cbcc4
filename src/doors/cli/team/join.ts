import { Board, type Settings } from "../../../answers/team/board.js";
import { checkedServer, serverPlace } from "../../../answers/team/hosts.js";
import { teamIdOf } from "../../../answers/team/identity.js";
import { joinTeam, settingsFor, type Wishes } from "../../../answers/team/membership.js";
import { readTeamFile } from "../../../answers/team/team-file.js";
import { TEAM_FILE } from "../../../base/config/layout.js";
import { SynapError, unlessFailed, usageError } from "../../../base/core/errors.js";
import { counted, lines } from "../../../base/core/text.js";
import { storeTeamPassword } from "../../../base/llm/keyring.js";
import { execute, plainData } from "../../../engine/execute/execute.js";
import { recordAllWork, teamStatus } from "../../../engine/ops/team/team.js";
import type { Location } from "../../../engine/workspace/location.js";
import type { CommandLine } from "../command-line.js";
import { printNotice, printResult } from "../output.js";
import { type Visit, withSnapshot } from "../perform.js";
import { askFor, askSecret } from "../setup/prompts.js";
import { canAsk } from "../terminal.js";
import { invitedAt, requireAgreement } from "./consent.js";
import { prepareSharing } from "./share.js";

/** `team join`. `wishes` has only what the user gave. */
export function join(line: CommandLine, wishes: Wishes, isShared: boolean): Promise<void> {
  return withSnapshot(line, async (visit) => {
    const { location } = visit.call;
    const current = new Board(location.layout).settings;
    const isChosen = wishes.server !== undefined || wishes.remote !== undefined;
    const invited = isChosen || (isShared && current) ? undefined : await invitedAt(location, wishes);
    const stays = !isChosen && (isShared || invited?.isJoined) ? current : undefined;
    if (invited && !stays) await requireAgreement(invited, line.yes);
    const settings = stays
      ? await settingsFor(location, { ...wishesOf(stays, wishes.team ?? invited?.wishes.team), ...wishes })
      : (invited?.settings ??
        (await settingsFor(location, { team: teamOfFile(location, wishes, current), ...wishes })));
    const share = isShared ? await prepareSharing(visit.call, settings) : undefined;
    const { data, text } = await enter(visit, settings, { asksUser: invited !== undefined });
    const shared = await share?.();
    printResult(line.json, data, () => lines(text, shared));
  });
}

/** Those that would make the same settings again. */
function wishesOf({ server, remote, ca, isNamed, teamName, expirySeconds }: Settings, given?: string): Wishes {
  const team = given ?? teamName;
  if (isNamed && team === undefined)
    throw usageError("The team's name was not kept when this clone joined.", "Give it again with `--team <name>`.");
  return { server: server ?? undefined, remote: remote ?? undefined, ca: ca ?? undefined, team, expiry: expirySeconds };
}

/** Who spells out the file's server to give their own user means the file's team, unless they are in another. */
function teamOfFile({ repository }: Location, wishes: Wishes, current: Settings | undefined): string | undefined {
  const { team, server } = unlessFailed(() => readTeamFile(repository), "bad-config") ?? {};
  const isThere = (server && serverPlace(server)) === (wishes.server && serverPlace(checkedServer(wishes.server)));
  if (!team || wishes.team !== undefined || !isThere || (current && current.team !== teamIdOf(team))) return undefined;
  printNotice(`The team's name is ${JSON.stringify(team)}, from ${TEAM_FILE}.`);
  return team;
}

/** Joins, once the user has agreed to where. With `asksUser`, a server that wants a login is asked for by a file, which names nobody. */
export async function enter({ call, user }: Visit, settings: Settings, { asksUser }: { asksUser: boolean }) {
  const { location, memory } = call;
  await recordAllWork(call);
  await joinTeam(location, memory, settings).catch(async (error: unknown) => {
    const isRefused = error instanceof SynapError && error.code === "unauthorised";
    if (!isRefused || settings.server === null) throw error;
    const url = new URL(settings.server);
    const lacksUser = asksUser && url.username === "";
    if (lacksUser && !canAsk()) {
      const hint = `If you have a user there, run \`synap team join ${url.href.replace("//", "//<user>@")}\`. ${error.hint}`;
      throw new SynapError(error.code, error.message, { hint });
    }
    if (!canAsk() || (process.env.SYNAP_TEAM_PASSWORD && !lacksUser)) throw error;
    if (lacksUser)
      url.username = await askFor("Your user on that server, if you have one", undefined, encodeURIComponent);
    const password = process.env.SYNAP_TEAM_PASSWORD || (await askPassword(url.href));
    return joinTeam(location, memory, { ...settings, server: url.href }, password);
  });
  const data = await execute(teamStatus, { offline: true }, user, plainData);
  const text = lines(
    `Joined as ${data.name}, with ${counted(data.members.length, "other member")}. \`synap team status\` shows exactly what is sent.`,
    !data.isKeptUp && "`synap start` keeps the exchange going.",
  );
  return { data, text };
}

async function askPassword(server: string): Promise<string> {
  const password = await askSecret("Password, to be kept in the keyring: ");
  const { problem } = await storeTeamPassword(server, password);
  if (problem) throw usageError(`The keyring cannot be used: ${problem}.`, "Set SYNAP_TEAM_PASSWORD in its place.");
  return password;
}
