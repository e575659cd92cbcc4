import type { Grep } from "../../answers/grep/grep.js";
import { definedName, symbolsMeant } from "../../answers/grep/meant.js";
import { type Miss, missesOf, missLine } from "../../answers/grep/missed.js";
import { ignoresCase } from "../../answers/grep/pattern.js";
import { soughtIn } from "../../answers/grep/sought.js";
import { firstOfEach } from "../../base/core/collections.js";
import { partsOfId } from "../../base/core/edge.js";
import { counted, showPath } from "../../base/core/text.js";
import { isBusy } from "../../base/db/database.js";
import { catchUpLater } from "../../engine/workspace/background.js";
import { readPin } from "../../index/sync/pin.js";
import type { Turn } from "./turn.js";

const MOST_NAMES = 6;
const MOST_LINES = 6;
const ROOM = 2000;

/** Tells the uses that searches for a symbol did not show. It is an extra, so it is neither owed nor said to be left out. */
export async function tellMisses(turn: Turn, greps: readonly Grep[]): Promise<void> {
  const { workspace, push } = turn;
  const { facts } = await workspace.stored();
  const asked = greps.flatMap((grep) => soughtIn(grep).map((sought) => ({ grep, sought })));
  const known = asked.slice(0, MOST_NAMES).flatMap(({ grep, sought }) => {
    const name = definedName(facts, sought, ignoresCase(grep.pattern));
    return name ? { grep, sought: { ...sought, name } } : [];
  });
  if (known.length === 0 || !turn.hasTime() || readPin(workspace.location.repository) !== null) return;
  const snapshot = await turn.snapshot().catch((error: unknown) => {
    if (!isBusy(error)) throw error;
  });
  if (snapshot?.incomplete) catchUpLater(workspace.location);
  if (!snapshot || snapshot.incomplete) return;

  const { graph } = snapshot;
  const bySymbol = new Map<string, Miss[]>();
  for (const { grep, sought } of known) {
    for (const symbol of turn.hasTime() ? symbolsMeant(graph, sought) : []) {
      const misses = turn.hasTime() ? missesOf(graph, grep, sought, symbol) : [];
      if (misses.length > 0) bySymbol.set(symbol.id, [...(bySymbol.get(symbol.id) ?? []), ...misses]);
    }
  }
  const share = Math.max(1, Math.floor(MOST_LINES / bySymbol.size));
  for (const [id, all] of bySymbol) {
    const misses = firstOfEach(all, ({ path, how }) => `${path}\n${how}`);
    const left = misses.slice(share).flatMap(({ lines }) => lines).length;
    push.add({
      title: `The search missed these uses of ${showPath(id)}:`,
      // Cut before the told ones are taken out, or each repeat of a search would bring the next few.
      lines: misses.slice(0, share).map((miss) => ({
        // Not by its path, since the variants of a symbol for several builds have the same uses.
        subject: `missed ${partsOfId(id).qualifiedName} ${miss.path} ${miss.how}`,
        text: `  ${missLine(miss)}`,
        gist: "",
      })),
      room: ROOM,
      more: () => left > 0 && `  and ${counted(left, "more use")}`,
    });
  }
}
