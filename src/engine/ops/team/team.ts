import * as z from "zod";
import { Board } from "../../../answers/team/board.js";
import { ago } from "../../../answers/team/describe.js";
import { recordWork } from "../../../answers/team/record.js";
import { counted, lines, oneLine } from "../../../base/core/text.js";
import { refreshOthers } from "../../workspace/collisions.js";
import { daemonState, keepsEverything } from "../../workspace/heartbeat.js";
import type { Snapshot } from "../../workspace/workspace.js";
import { defineOperation } from "../define.js";

export async function recordAllWork(snapshot: Snapshot): Promise<void> {
  await refreshOthers(snapshot.location);
  await recordWork(snapshot, undefined, true);
}

/** Sends this machine's work and takes in the team's, if one is joined. A failure shows as the age of the state. */
export async function catchUpWithTeam(snapshot: Snapshot): Promise<void> {
  if (!new Board(snapshot.location.layout).settings) return;
  await recordAllWork(snapshot);
  await (await import("../../../answers/team/exchange.js")).syncOnce(snapshot.location, snapshot.memory);
}

export const teamStatus = defineOperation({
  name: "team status",
  description: "Exchange work, and show the members and exactly what is sent",
  input: z.object({ offline: z.boolean().default(false).describe("Only show the local copy") }),
  async run(call, { offline }) {
    const { layout } = call.location;
    const board = new Board(layout);
    await (offline || !board.settings ? recordAllWork(call) : catchUpWithTeam(call));
    const { settings, contact } = board;
    const { outgoing } = await import("../../../answers/team/outgoing.js");
    const iso = (ms: number | null | undefined) => (ms ? new Date(ms).toISOString() : null);
    const unnamed = { team: "", member: "", name: "", expirySeconds: 0 };
    return {
      joined: settings !== undefined,
      team: settings?.team ?? null,
      name: settings?.name ?? null,
      transport: settings ? (settings.server ? ("valkey" as const) : ("git" as const)) : null,
      address: settings?.server ?? settings?.remote ?? null,
      reachedAt: iso(contact?.reachedAt),
      problem: contact?.problem ?? null,
      isKeptUp: keepsEverything(daemonState(layout)),
      members: board.members().map(({ message: { member, name, works }, heardAt }) => ({
        member,
        name,
        works: works.length,
        heardAt: iso(heardAt),
      })),
      dropped: Object.entries(contact?.dropped ?? {}).map(([member, why]) => ({ member, ...why })),
      /** Before joining, what would be. */
      sent: { ...outgoing(board, settings ?? unnamed, call.memory), at: contact?.sent?.at ?? 0 },
    };
  },
  render({ joined, name, transport, address, reachedAt, problem, isKeptUp, members, dropped, sent }) {
    if (!joined)
      return "Not in a team, so nothing leaves this machine. `synap team join` joins one, and `--json` shows what it would send.";
    const since = (at: string | null) => (at ? ago(Date.now() - Date.parse(at)) : "never");
    return lines(
      `team     as ${name}, ${transport === "git" ? "on the Git remote" : "at"} ${oneLine(address ?? "")}`,
      `reached  ${since(reachedAt)}${isKeptUp ? "" : " (`synap start` keeps it fresh)"}`,
      problem && `problem  ${problem.code}: ${problem.message} ${problem.hint}`,
      members.length === 0 && "members  nobody else yet",
      ...members.map(
        (it, at) =>
          `${at === 0 ? "members" : "       "}  ${it.name}: ${counted(it.works, "branch", "branches")}, heard ${since(it.heardAt)}`,
      ),
      ...dropped.map((it) => `dropped  the message of member ${it.member}: ${it.why} (${it.detail})`),
      "\nThis is all that is sent:",
      compactJson(sent),
    );
  },
});

/** Indented, with each edit and each use on a line of its own. */
function compactJson(value: unknown, indent = ""): string {
  const whole = JSON.stringify(value);
  if (typeof value !== "object" || value === null || whole.length < 100 || indent.length >= 8) return whole;
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, it]) => `${indent}  ${isList ? "" : `"${key}": `}${compactJson(it, `${indent}  `)}`,
  );
  return `${isList ? "[" : "{"}\n${parts.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

export const teamLeave = defineOperation({
  name: "team leave",
  description: "Take this machine's work back from the team, and send no more",
  input: z.object({}),
  run: async ({ location }) => (await import("../../../answers/team/membership.js")).leaveTeam(location),
  render: ({ left, problem }) =>
    left
      ? lines(
          "Left the team.",
          problem && `${problem} What was sent stays there, and teammates pass it over once it expires.`,
        )
      : "This repository is in no team.",
});
