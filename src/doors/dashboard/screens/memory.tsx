import { useAddress } from "../address.js";
import type { Result } from "../client.js";
import { useOperation } from "../live.js";
import { Tabs } from "../parts/blocks.js";
import { Failure } from "../parts/states.js";
import { Checkpoints } from "./checkpoints.js";
import { Checks } from "./checks.js";
import { Decisions } from "./decisions.js";
import { Discards } from "./discards.js";
import { Imports } from "./imports.js";
import { Lessons } from "./lessons.js";
import { Notes } from "./notes.js";

export function Memory({ status }: { status: Result<"status"> | undefined }) {
  const { params } = useAddress();
  const verified = useOperation("memory verify", { skipGuides: true }, ["memory", "code"]);
  const kinds = [
    { label: "Lessons", kind: undefined, Content: Lessons, count: status?.lessons.pending },
    { label: "Checks", kind: "checks", Content: Checks },
    { label: "Discarded", kind: "discarded", Content: Discards },
    { label: "Decisions", kind: "decisions", Content: Decisions },
    { label: "Notes", kind: "notes", Content: Notes, count: status?.notes.pending },
    { label: "Checkpoints", kind: "checkpoints", Content: Checkpoints },
    { label: "Imports", kind: "imports", Content: Imports },
  ] as const;
  const current = kinds.find(({ kind }) => kind === params.kind) ?? kinds[0];
  const tabs = kinds.map((it) => ({ ...it, params: { kind: it.kind }, isCurrent: it === current }));
  return (
    <>
      <current.Content
        key={params.all}
        tabs={<Tabs label="Kind of memory" screen="memory" tabs={tabs} />}
        stale={new Map(verified.data?.stale.map(({ id, why }) => [id, why]))}
      />
      <Failure failure={verified.failure} />
    </>
  );
}
