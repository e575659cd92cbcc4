import { Attendance } from "./attendance.js";
import { errandsOf, worktreesAt } from "./errands.js";
import { happeningOf } from "./happening.js";
import { ROOM } from "./push.js";

/** A person can wait longer than a host. */
const DEADLINE_MS = 60_000;

/** What an agent in `cwd` is told after it has used this tool on a file. It names no conversation, so none counts it as told. */
export async function previewPush(cwd: string, tool: "Read" | "Edit", file: string): Promise<string> {
  const happening = happeningOf("claude", "PostToolUse", { tool_name: tool, tool_input: { file_path: file } });
  const [routed] = await errandsOf(happening, await worktreesAt([cwd]), cwd);
  if (!routed) return "";
  const terms = { name: "preview", isPreview: true, room: ROOM, startedAt: Date.now(), deadlineMs: DEADLINE_MS };
  const attendance = new Attendance(routed, terms, () => import("./alone.js"));
  await attendance.attend(() => {});
  return attendance.conclude(DEADLINE_MS);
}
