import { posix } from "node:path";
import { asText, stringsIn } from "../../../../index/lang/settings.js";
import { json, keysIn, type Package, type Reader, tablesIn, unlocked } from "./lock.js";

/** Composer's list of licences is a choice. */
const declaredIn = (licences: unknown): string => stringsIn(licences).join(" OR ");

export const composer: Reader = {
  ecosystem: "Composer",
  files: /^composer\.(?:json|lock)$/,
  read: (shelf, folders) =>
    folders.map((folder) => {
      const [path, manifestPath] = [posix.join(folder, "composer.lock"), posix.join(folder, "composer.json")];
      const lock = shelf.lock(path, json, "packages");
      const manifest = shelf.settings(folder, "composer.json");
      const [shipped = [], development = []] = [lock?.packages, lock?.["packages-dev"]].map((list) =>
        tablesIn(list).map(
          ({ name, version, license }): Package => ({
            name: asText(name) ?? "",
            version: asText(version),
            needs: [],
            claim: () => ({ declared: declaredIn(license) }),
          }),
        ),
      );
      const known = [lock?.packages, lock?.["packages-dev"]]
        .flatMap(tablesIn)
        .flatMap(({ name, replace, provide }) => [asText(name), ...keysIn(replace, provide)]);
      // A name without a vendor is PHP's own, or an extension's.
      const missing = (table: unknown) =>
        keysIn(table)
          .filter((name) => name.includes("/") && !known.includes(name.toLowerCase()))
          .map((name) => unlocked(name, "not in composer.lock"));
      const member = {
        name: asText(manifest.name) ?? "",
        path: manifestPath,
        licence: { declared: declaredIn(manifest.license) },
        needs: [...shipped, ...missing(manifest.require)],
        development: [...development, ...missing(manifest["require-dev"])],
      };
      return { path: lock ? path : manifestPath, isLocked: !!lock, members: [member], packages: [] };
    }),
};
