import { resolve } from "node:path";
import type { Command } from "commander";
import type { Wishes } from "../../../answers/team/membership.js";
import { TEAM_FILE } from "../../../base/config/layout.js";
import { invocationOf, REPOSITORY_ARGUMENT } from "../command-line.js";

export function registerJoin(team: Command): void {
  const command = team
    .command("join")
    .description("Start sending signatures, paths, checkpoints and shared decisions to the team, and receiving theirs")
    .summary("Join the team that shares this repository's remote")
    .argument(
      "[server]",
      `a Valkey or Redis server, as rediss://user@host:port. Without one, the place that ${TEAM_FILE} names if you agree, or else the Git remote`,
    )
    .argument(...REPOSITORY_ARGUMENT)
    .option("--remote <name>", "the Git remote (default: origin)")
    .option("--name <name>", "what teammates see (default: Git's user.name)")
    .option("--team <name>", "for members whose remotes have different addresses")
    .option("--share", `write the team's name and transport to ${TEAM_FILE}, for you to commit`)
    .option("--ca <file>", "the authority that signed the server's certificate")
    .option(
      "--expiry <seconds>",
      "how long teammates keep this work after last hearing of it (default: a day)",
      Number,
    );
  command.action(
    async (
      first: string | undefined,
      second: string | undefined,
      { share, ...options }: Wishes & { share?: boolean },
    ) => {
      const [server, repository] =
        second !== undefined || /^\w{2,}:\/\//.test(first ?? "") ? [first, second] : [undefined, first];
      const wishes = { ...options, ...(server && { server }), ...(options.ca && { ca: resolve(options.ca) }) };
      await (await import("../team/join.js")).join(invocationOf(command, repository), wishes, share === true);
    },
  );
}
