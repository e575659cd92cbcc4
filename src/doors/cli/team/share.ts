import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../../../answers/team/board.js";
import { formatTeamFile, readTeamFile, teamFileOf } from "../../../answers/team/team-file.js";
import { TEAM_FILE } from "../../../base/config/layout.js";
import { SynapError, unlessFailed } from "../../../base/core/errors.js";
import { lines } from "../../../base/core/text.js";
import { replaceFile } from "../../../base/disk/replace-file.js";
import { remoteUrl } from "../../../base/git/remote.js";
import { gitOrNull } from "../../../base/git/run.js";
import { statInWorktree } from "../../../base/git/worktree-file.js";
import type { Call } from "../../../engine/ops/define.js";
import { requireConsent } from "../../../engine/ops/input/consent.js";

/** Refuses or asks before anything is joined. What it gives writes the file, once the settings are known to work. */
export async function prepareSharing(call: Call, settings: Settings): Promise<() => Promise<string>> {
  const { repository } = call.location;
  const file = teamFileOf(
    settings,
    settings.remote === null ? undefined : await remoteUrl(repository, settings.remote),
  );
  const text = formatTeamFile(file);
  const stats = statInWorktree(repository, TEAM_FILE);
  if (stats && !stats.isFile()) {
    throw new SynapError("unsafe-state", `${TEAM_FILE} is a link or a folder, so nothing was joined or shared.`, {
      hint: "Remove it, and share again.",
    });
  }
  if (
    isDeepStrictEqual(
      file,
      unlessFailed(() => readTeamFile(repository), "bad-config"),
    )
  )
    return async () => `${TEAM_FILE} names this team already.`;
  if (stats) {
    await requireConsent(call, `${text}${TEAM_FILE} says something else. Replace it with these lines?`, {
      what: `Replacing ${TEAM_FILE}`,
      declined: ["Nothing was joined or shared.", "Leave out `--share` to keep the file."],
    });
  }
  return async () => {
    replaceFile(join(repository.root, TEAM_FILE), text, { fsync: false, mode: 0o644 });
    const isIgnored = (await gitOrNull(repository.root, ["check-ignore", TEAM_FILE])) !== null;
    return lines(
      `Wrote ${TEAM_FILE}. Commit it, and \`synap init\` will offer your teammates to join.`,
      isIgnored && "Git ignores that name here, so add it with `git add --force`.",
      settings.ca !== null &&
        "It does not name your certificate's authority, so they will need `synap team join --ca <file>`.",
    );
  };
}
