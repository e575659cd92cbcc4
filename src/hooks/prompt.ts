import { isBusy } from "../db/database.js";
import { itemLine } from "../pack/items.js";
import { matchTask } from "../pack/match.js";
import { readPin } from "../sync/pin.js";
import { catchUpLater } from "../workspace/background.js";
import { brief, lineOf } from "./briefing.js";
import { tellCollisions } from "./collisions.js";
import { LIMITS, type Turn } from "./turn.js";

const MOST_NEW_COMMITS = 200;
const MOST_ITEMS = 4;
const MOST_SEEN = 200;
const ROOM = { items: 1400, notes: 900 };

/** What changed since the last push, and a small pack if the match is strong. */
export async function answerPrompt(turn: Turn, prompt: string): Promise<void> {
  const { workspace, conversation, push } = turn;
  const { location } = workspace;
  if (readPin(location.repository) !== null) {
    location.log.write("hook", "pushed no code: the view is pinned by a rollback");
    return brief(push, conversation, await workspace.glance());
  }
  const snapshot = await workspace.refresh(LIMITS).catch((error: unknown) => {
    if (!isBusy(error)) throw error;
  });
  if (!snapshot || snapshot.incomplete) {
    location.log.write("hook", `pushed no code: the index is ${snapshot ? "too far behind" : "locked"}`);
    if (snapshot) catchUpLater(location);
    return brief(push, conversation, snapshot ?? (await workspace.glance()));
  }

  const history = await snapshot.history(MOST_NEW_COMMITS);
  if (!history) {
    location.log.write("hook", "ranked without the history, which is too far behind");
    catchUpLater(location);
  }
  const source = { ...snapshot, history: history ?? [] };
  const { items, paths, notes } = await matchTask(source, prompt, { least: "strong", mostItems: MOST_ITEMS });
  await brief(push, conversation, snapshot, paths);
  await tellCollisions(turn, snapshot);
  push.add({
    title: "Code that matches this task, best first:",
    lines: items.map((item) => ({
      subject: `code ${item.symbol?.id ?? item.path}`,
      text: itemLine(item),
      gist: item.signature,
    })),
    room: ROOM.items,
  });
  // Cut before the told ones are taken out, or each repeat of a prompt would bring the next few.
  push.add({ lines: notes.slice(0, MOST_ITEMS).map(lineOf), room: ROOM.notes });

  // An edit is to be compared with these files as the user left them, not with HEAD.
  const { head, dirty } = snapshot.state;
  for (const { path } of dirty.slice(0, MOST_SEEN)) {
    const blob = snapshot.view.files.get(path)?.blob;
    if (blob && conversation.seen.get(path)?.blob !== blob) push.note.seen[path] = { blob, head };
  }
}
