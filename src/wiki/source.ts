import type { Layout } from "../config/layout.js";
import type { Graph } from "../graph/graph.js";
import type { Memory } from "../memory/types.js";
import type { Synced } from "../sync/mirror.js";
import type { Ledger } from "../usage/ledger.js";
import type { Vault } from "../vault/vault.js";
import type { WikiStore } from "./store.js";

/** The part of a snapshot that the wiki is made from. */
export interface WikiSource extends Pick<Synced, "view" | "state" | "history"> {
  graph: Graph;
  memory: Memory;
  wiki: WikiStore;
  ledger: Ledger;
  vault: Vault;
  location: { layout: Layout; mainRoot: string | null };
}
