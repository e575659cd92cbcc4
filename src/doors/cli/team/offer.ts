import { TEAM_FILE } from "../../../base/config/layout.js";
import { SynapError } from "../../../base/core/errors.js";
import { oneLine } from "../../../base/core/text.js";
import type { Location } from "../../../engine/workspace/location.js";
import type { CommandLine } from "../command-line.js";
import { printNotice } from "../output.js";
import { withSnapshot } from "../perform.js";
import { askUser, canAsk } from "../terminal.js";
import { invitationText, invitedAt, placeText, QUESTION } from "./consent.js";
import { enter } from "./join.js";

/** What setting a repository up does about a team's file. The repository works without a team, so nothing here fails it. */
export async function offerToJoin(line: CommandLine, location: Location): Promise<void> {
  try {
    const invited = await invitedAt(location);
    if (!invited || invited.isJoined) return;
    if (invited.current) {
      return printNotice(
        `\n${TEAM_FILE} names another team or place than you joined. Your work still goes to yours, ${placeText(invited.current)}. \`synap team join\` shows the other, and asks.`,
      );
    }
    printNotice(`\n${invitationText(invited)}`);
    // Sending work off the machine is not what someone who says `init --yes` has in mind.
    if (line.yes || line.json || !canAsk() || !(await askUser(QUESTION)))
      return printNotice("Nothing was sent. To join, run `synap team join`.");
    await withSnapshot(line, async (visit) =>
      printNotice((await enter(visit, invited.settings, { asksUser: true })).text),
    );
  } catch (error) {
    if (!(error instanceof SynapError)) throw error;
    printNotice(`\n${oneLine(error.message)} ${error.hint}`);
  }
}
