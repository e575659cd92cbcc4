import type { View } from "../../src/base/core/view.js";
import { graphOf } from "../../src/index/graph/graph.js";

/** What an operation gets when it is asked at the root of a view in memory, from which no file is missing. */
export const callOn = (view: View) => ({
  view,
  files: view.files,
  graph: graphOf(view),
  terms: { withTerms: () => [], countWith: () => 0 },
  location: { repository: { root: "/repo" } },
  memory: { store: { all: () => [] } },
  cwd: "/repo",
  state: { unobeyed: [] },
  skipped: [],
  partial: [],
});
