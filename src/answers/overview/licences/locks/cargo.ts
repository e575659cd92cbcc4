import { homedir } from "node:os";
import { join, posix } from "node:path";
import { groupBy } from "../../../../base/core/collections.js";
import { readCargoToml, requirementsOf } from "../../../../index/lang/rust/manifests.js";
import { asTable, asText, parseToml, stringsIn, type Table } from "../../../../index/lang/settings.js";
import { isWithin } from "../../product.js";
import type { Claim } from "../claim.js";
import { Place } from "../place.js";
import { type Lock, type Member, type Package, type Reader, type Shelf, tablesIn, unlocked } from "./lock.js";

export const cargo: Reader = {
  ecosystem: "Cargo",
  files: /^Cargo\.(?:toml|lock)$/,
  read(shelf, folders) {
    const locks: Lock[] = [];
    for (const folder of folders) {
      const path = posix.join(folder, "Cargo.toml");
      if (!locks.some(({ members }) => members.some((it) => it.path === path))) locks.push(lockAt(shelf, folder));
    }
    return locks;
  },
};

function lockAt(shelf: Shelf, folder: string): Lock {
  const { view } = shelf;
  const path = posix.join(folder, "Cargo.lock");
  const lock = shelf.lock(path, parseToml, "package");
  const crates = [...view.files.values()]
    .filter((file) => posix.basename(file.path) === "Cargo.toml" && isWithin(folder, file.path))
    .map((file) => ({ file, ...readCargoToml(view, file) }));
  const claimOf = storesOf(shelf, folder);
  const entries = tablesIn(lock?.package).map((entry) => {
    const [name = "", version] = [asText(entry.name), asText(entry.version)];
    const crate = entry.source ? undefined : crates.find((it) => it.package === name);
    const own: Package = { name, version, needs: [], ...(!crate && { claim: () => claimOf(entry) }) };
    return { entry, crate, own };
  });
  const named = groupBy(entries, ({ own }) => own.name);
  for (const { entry, own } of entries) {
    // The version and the source are given only where the name is not enough.
    own.needs = stringsIn(entry.dependencies).flatMap((needed) => {
      const [name = "", version] = needed.split(" ");
      return (named.get(name) ?? []).flatMap((it) => (!version || it.own.version === version ? it.own : []));
    });
  }
  const isMember = (it: (typeof crates)[number]) =>
    posix.dirname(it.file.path) === folder || entries.some(({ crate }) => crate === it);
  // The lock file says what is needed even if its manifest is gone.
  const nobody: Member = { name: "", path, licence: {}, needs: [], development: [] };
  const members = crates.filter(isMember).map((crate): Member => {
    shelf.settings(posix.dirname(crate.file.path), "Cargo.toml");
    const own = entries.find((it) => it.crate === crate)?.own ?? { name: crate.package ?? "", needs: [] };
    const asked = requirementsOf(view, crate.file);
    const missing = asked.filter(({ name, isLocal }) => !isLocal && !own.needs.some((it) => it.name === name));
    const all = [...own.needs, ...missing.map(({ name }) => unlocked(name, "not in Cargo.lock"))];
    const isTool = ({ name }: Package) => {
      const same = asked.filter((it) => it.name === name);
      return same.length > 0 && !same.some(({ isLinked }) => isLinked);
    };
    return Object.assign(own, {
      path: crate.file.path,
      licence: { declared: withOr(crate.licence) },
      needs: all.filter((it) => !isTool(it)),
      development: all.filter(isTool),
    });
  });
  return {
    path: lock ? path : posix.join(folder, "Cargo.toml"),
    isLocked: !!lock,
    members: members.length > 0 ? members : [nobody],
    packages: entries.map(({ own }) => own),
  };
}

/** Cargo once wrote OR as a slash. */
const withOr = (licence: string | undefined) => licence?.replaceAll("/", " OR ");

function storesOf({ worktree, env }: Shelf, folder: string): (entry: Table) => Claim {
  const home = Place.at(env.CARGO_HOME || join(env.HOME ?? homedir(), ".cargo"));
  const registries = home?.folders("registry/src") ?? [];
  return ({ name, version, source }) => {
    const isPublished = /^(?:registry|sparse)\+/.test(asText(source) ?? "");
    if (!/^[\w-]+ [\w.+-]+$/.test(`${asText(name)} ${asText(version)}`))
      return { doubt: "not a crate's name and version" };
    const homes: [Place | undefined, string][] = [
      [worktree, posix.join(folder, "vendor", `${name}-${version}`)],
      [worktree, posix.join(folder, "vendor", `${name}`)],
      ...(isPublished ? registries : []).map((it): [Place | undefined, string] => [home, `${it}/${name}-${version}`]),
    ];
    for (const [place, path] of homes) {
      const crate = asTable(asTable(parseToml(place?.text(`${path}/Cargo.toml`) ?? "")).package);
      if (place && crate.version === version) {
        return { declared: withOr(asText(crate.license)), texts: () => place.licenceTexts(path) };
      }
    }
    return { doubt: isPublished ? "not downloaded (`cargo fetch`)" : "not from a registry, and not vendored" };
  };
}
