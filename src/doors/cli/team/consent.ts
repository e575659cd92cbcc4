import { Board, type Settings } from "../../../answers/team/board.js";
import { serverPlace } from "../../../answers/team/hosts.js";
import {
  type Invitation,
  invitationOf,
  isSameTeam,
  remotesOf,
  WHAT_IS_SENT,
} from "../../../answers/team/invitation.js";
import { settingsFor, type Wishes } from "../../../answers/team/membership.js";
import { readTeamFile } from "../../../answers/team/team-file.js";
import { TEAM_FILE } from "../../../base/config/layout.js";
import { usageError } from "../../../base/core/errors.js";
import { clip, lines, oneLine, shellQuoted } from "../../../base/core/text.js";
import { requireConsent } from "../../../engine/ops/input/consent.js";
import type { Location } from "../../../engine/workspace/location.js";
import { printNotice } from "../output.js";
import { askUser, canAsk } from "../terminal.js";

export interface Invited extends Invitation {
  settings: Settings;
  /** What this clone has joined already. */
  current: Settings | undefined;
  isJoined: boolean;
}

/** Undefined where the worktree has no team's file. What the user `wishes` comes before what that says. */
export async function invitedAt(location: Location, wishes: Wishes = {}): Promise<Invited | undefined> {
  const file = readTeamFile(location.repository);
  if (!file) return undefined;
  const invitation = invitationOf(file, await remotesOf(location.repository));
  const settings = await settingsFor(location, { ...invitation.wishes, ...wishes });
  const current = new Board(location.layout).settings;
  return { ...invitation, settings, current, isJoined: current !== undefined && isSameTeam(current, settings) };
}

export const placeText = ({ server, remote }: Settings): string =>
  server ? `at ${serverPlace(server)}` : `on the remote ${oneLine(remote ?? "")}`;

export function invitationText({ settings, current, destination, warning, wishes }: Invited): string {
  const { teamName = wishes.team, server, name } = settings;
  const login = process.env.SYNAP_TEAM_PASSWORD ? "SYNAP_TEAM_PASSWORD" : "the password that you keep or give for it";
  const row = (label: string, ...texts: string[]) => `  ${label.padEnd(9)}${texts.join(`\n${" ".repeat(11)}`)}`;
  return lines(
    `${TEAM_FILE} invites you to ${teamName ? `the team ${JSON.stringify(clip(oneLine(teamName), 80))}` : "this repository's team"}. Joining keeps sending:`,
    row("what", ...WHAT_IS_SENT),
    row("to", destination, server ? `with ${login}` : "where anyone who can read the remote can read it"),
    row("as", name),
    current && row("instead", `of your present team, ${placeText(current)}`),
    warning && row("WARNING", ...warning.split("\n")),
  );
}

export const QUESTION = "Join, and send your work there?";

/** A script with `--yes` may run again after the file has changed, so that does not do for a move or a strange host. */
export async function requireAgreement(invited: Invited, yes: boolean): Promise<void> {
  const { current, warning, wishes } = invited;
  printNotice(invitationText(invited));
  const needsPerson = current !== undefined || warning !== undefined;
  if (needsPerson && !canAsk()) {
    const place = wishes.server ? shellQuoted(wishes.server) : `--remote ${shellQuoted(wishes.remote ?? "")}`;
    const team = wishes.team ? ` --team ${shellQuoted(wishes.team)}` : "";
    throw usageError(
      `Nothing was sent or changed. ${current ? "Moving to another team" : "Joining there"} needs a person, and \`--yes\` does not do.`,
      `Run this in a terminal, or name the place yourself: synap team join ${place}${team}`,
    );
  }
  await requireConsent({ confirm: async (question) => (yes && !needsPerson) || askUser(question) }, QUESTION, {
    what: "Joining the team that a file names",
    declined: ["Nothing was sent or changed.", "`synap team join` asks again."],
  });
}
