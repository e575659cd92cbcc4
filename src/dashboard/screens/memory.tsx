import { useAddress } from "../address.js";
import { Tabs } from "../parts/blocks.js";
import { Checkpoints } from "./checkpoints.js";
import { Decisions } from "./decisions.js";
import { Imports } from "./imports.js";
import { Lessons } from "./lessons.js";
import { Notes } from "./notes.js";

const KINDS = [
  { label: "Lessons", kind: undefined, Content: Lessons },
  { label: "Decisions", kind: "decisions", Content: Decisions },
  { label: "Notes", kind: "notes", Content: Notes },
  { label: "Checkpoints", kind: "checkpoints", Content: Checkpoints },
  { label: "Imports", kind: "imports", Content: Imports },
] as const;

export function Memory() {
  const { params } = useAddress();
  const current = KINDS.find(({ kind }) => kind === params.kind) ?? KINDS[0];
  const tabs = KINDS.map((it) => ({ label: it.label, params: { kind: it.kind }, isCurrent: it === current }));
  return <current.Content tabs={<Tabs label="Kind of memory" screen="memory" tabs={tabs} />} />;
}
