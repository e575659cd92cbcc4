import { destinationOf, type Model } from "../../llm/settings.js";
import type { WikiStore } from "../../wiki/store.js";

/** Saves the user's word that code may go to a model's host, and that the daemon is to keep up the prose of `path`. */
export function optIn(wiki: WikiStore, model: Model, path?: string): Promise<void> {
  const { host } = destinationOf(model);
  return wiki.setConsent(({ hosts, followed }) => ({
    hosts: [...new Set([...hosts, host])],
    followed: [...new Set([...followed, path ?? []].flat())],
  }));
}

export const KEPT_UP =
  "A running daemon then renews it after each commit, until `synap wiki off`. `synap usage cap` sets a limit.";
