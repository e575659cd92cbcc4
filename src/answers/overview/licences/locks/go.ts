import { homedir } from "node:os";
import { delimiter, join, posix } from "node:path";
import { isAside } from "../../../../base/core/paths.js";
import { foldersAbove } from "../../../../index/lang/folders.js";
import { type Requirement, readGoMod, requirementsIn } from "../../../../index/lang/go/manifests.js";
import { isWithin } from "../../product.js";
import { Place } from "../place.js";
import type { Lock, Package, Reader, Shelf } from "./lock.js";

export const go: Reader = {
  ecosystem: "Go",
  files: /^go\.mod$/,
  read: (shelf, folders) => folders.flatMap((folder) => moduleAt(shelf, folder) ?? []),
};

/** Since Go 1.17, `go.mod` lists every module that the build needs. */
function moduleAt(shelf: Shelf, folder: string): Lock | undefined {
  const { view } = shelf;
  const file = shelf.file(folder, "go.mod");
  if (!file) return undefined;
  const text = view.text(file);
  const { module, replacements } = readGoMod(view, file);
  if (!module || text.split("(").length !== text.split(")").length) shelf.unread.set(file.path, "not a valid go.mod");
  else if (Number(/^go 1\.(\d+)/m.exec(text)?.[1] ?? 0) < 17) {
    shelf.unread.set(file.path, "before Go 1.17 it leaves out most indirect dependencies");
  }
  const isOwn = ({ module }: Requirement) => shelf.file(replacements.get(module) ?? "/", "go.mod") !== undefined;
  const modules = requirementsIn(text)
    .filter((it) => !isOwn(it))
    .map((it) => ({ ...it, ...sourceOf(shelf, folder, it) }));
  const byName = new Map(
    modules.map(({ module, actual, texts }): [string, Package] => [
      module,
      {
        name: actual.version ? actual.module : module,
        version: actual.version,
        needs: [],
        claim: () =>
          texts
            ? { texts }
            : { doubt: actual.version ? "not downloaded (`go mod download`)" : "outside the repository" },
      },
    ]),
  );

  const imported = { shipped: new Set<Package>(), development: new Set<Package>() };
  for (const code of view.files.values()) {
    if (code.language !== "go" || !isWithin(folder, code.path) || /(?:^|\/)vendor\//.test(code.path)) continue;
    const isShipped = !code.path.endsWith("_test.go") && !isAside(folder, code.path);
    for (const specifier of view.specifiers(code)) {
      const used = foldersAbove(specifier).flatMap((it) => byName.get(it) ?? [])[0];
      if (used) imported[isShipped ? "shipped" : "development"].add(used);
    }
  }
  const indirect = [...byName.values()].filter((it) => !imported.shipped.has(it) && !imported.development.has(it));
  for (const { module, goMod } of modules) {
    // Where its own list cannot be read, it may need any of the others.
    const needs = goMod === undefined ? indirect : requirementsIn(goMod).flatMap((it) => byName.get(it.module) ?? []);
    // A module lists what its own tests need too, and those are mostly what the project's tests use.
    (byName.get(module) as Package).needs = needs.filter((it) => indirect.includes(it) || !TEST_TOOL.test(it.name));
  }
  const member = {
    name: module ?? "",
    path: file.path,
    licence: {},
    needs: [...imported.shipped],
    development: [...imported.development],
  };
  return { path: file.path, isLocked: true, members: [member], packages: [...byName.values()] };
}

const TEST_TOOL = /\/(?:testify|ginkgo|gomega|mock|goleak|quicktest|check\.v1|assert)(?:\/v\d+)?$|^gotest\.tools/;

function sourceOf({ worktree, env }: Shelf, folder: string, { module, actual }: Requirement) {
  const [gopath] = env.GOPATH?.split(delimiter) ?? [];
  const cache = Place.at(env.GOMODCACHE || join(gopath || join(env.HOME ?? homedir(), "go"), "pkg/mod"));
  // The cache spells a capital so that a file system need not tell the cases apart.
  const cached = `${actual.module}@${actual.version}`.replace(/[A-Z]/g, (it) => `!${it.toLowerCase()}`);
  const vendored = posix.join(folder, "vendor", module);
  const isNamed =
    [module, actual.module].every((it) => /^\w[\w.~-]*(?:\/\w[\w.~-]*)*$/.test(it)) &&
    /^v[\w.+-]+$/.test(actual.version ?? "");
  const inCache = isNamed && cache?.has(cached) ? cache : undefined;
  const [place, path] = isNamed && worktree.has(vendored) ? [worktree, vendored] : [inCache, cached];
  return { texts: place && (() => place.licenceTexts(path)), goMod: inCache?.text(`${cached}/go.mod`) };
}
