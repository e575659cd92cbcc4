import { posix } from "node:path";
import { parseObject } from "../../../../base/core/json.js";
import { asTable, asText, type Table } from "../../../../index/lang/settings.js";
import type { Claim } from "../claim.js";
import type { Place } from "../place.js";

/** Where pnpm, Bun and Yarn keep the packages that the rest of `node_modules` links to. */
const STORE = /\/\.(?:pnpm|bun|store)$/;

/** The `package.json` of each package that is installed for some folders, by its own folder. No lock file leads the way. */
export function installedIn(worktree: Place, folders: readonly string[]): Map<string, Table> {
  const installed = new Map<string, Table>();
  const pending = new Set(folders.map((folder) => posix.join(folder, "node_modules")));
  for (const path of pending) {
    for (const inner of worktree.folders(path)) {
      if (STORE.test(inner)) {
        for (const entry of worktree.folders(inner)) pending.add(entry).add(`${entry}/node_modules`);
      } else if (/node_modules\/@[^/]+$/.test(inner)) pending.add(inner);
      else {
        const manifest = parseObject(worktree.text(`${inner}/package.json`) ?? "");
        if (!manifest) continue;
        installed.set(inner, manifest);
        pending.add(`${inner}/node_modules`);
      }
    }
  }
  return installed;
}

/** Old packages give an object, or a list to choose from. */
export function declaredIn({ license, licenses }: Table): string | undefined {
  const names = [license ?? licenses].flat().flatMap((it) => asText(it) ?? asText(asTable(it).type) ?? []);
  return names.join(" OR ") || undefined;
}

export const claimAt = (worktree: Place, folder: string, manifest: Table): Claim => ({
  declared: declaredIn(manifest),
  texts: () => worktree.licenceTexts(folder),
});
