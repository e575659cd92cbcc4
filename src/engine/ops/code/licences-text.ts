import type { Dependency, Licences, Licensed } from "../../../answers/overview/licences/index.js";
import { groupBy, sortedBy } from "../../../base/core/collections.js";
import { clip, counted, firstFew, lines, oneLine, showPath } from "../../../base/core/text.js";
import { list } from "../text/listing.js";

const text = (words: string, length: number): string => clip(oneLine(words), length);
const named = ({ name, version }: Dependency): string => `${text(name, 80)}${version ? ` ${text(version, 40)}` : ""}`;
const spelled = ({ licence, doubt }: Licensed): string =>
  licence ? `${text(licence, 120)}${doubt ? "?" : ""}` : "unknown";

/** The counts and what was not read come first, so that no budget cuts them and leaves an all-clear. */
export function renderLicences({ own, read, dependencies, unread, aside }: Licences, limit: number): string {
  const shipped = dependencies.filter(({ scope }) => scope === "shipped");
  const development = dependencies.filter(({ scope }) => scope === "development");
  const those = (verdict: Dependency["verdict"]) => shipped.filter((it) => it.verdict === verdict);
  const guessed = those("fits").filter(({ doubt }) => doubt);
  const counts = [
    `${those("conflict").length} may conflict`,
    `${those("unknown").length} unknown`,
    those("conditions").length > 0 && `${those("conditions").length} with conditions`,
    guessed.length > 0 && `${guessed.length} fit by a guess`,
    `${those("fits").length - guessed.length} fit`,
  ].filter(Boolean);
  const few = Math.min(limit, 5);
  const grouped = (title: string, some: readonly Dependency[], keyOf: (it: Dependency) => string, most: number) =>
    list(
      title,
      sortedBy(groupBy(some, keyOf), ([key, same]) => [-same.length, key]),
      ([key, same]) => `${key}: ${firstFew(same.map(named), most)}`,
      Math.max(limit, 3 * few),
    );
  const explained = (it: Dependency) => {
    const remarks = [it.why, it.doubt].filter(Boolean).join("; ");
    return it.licence ? `${spelled(it)} (${text(remarks, 240)})` : text(remarks, 240);
  };
  const owned = own.map((it) =>
    it.licence
      ? `${spelled(it)} (${showPath(it.path)})`
      : `unknown, so taken as closed (${it.doubt?.endsWith("no licence") ? "none was found" : `${showPath(it.path)}: ${text(it.doubt ?? "", 160)}`})`,
  );
  return lines(
    dependencies.length > 0
      ? `${counted(shipped.length, "shipped dependency", "shipped dependencies")}${shipped.length > 0 ? `: ${counts.join(", ")}` : ""}. ${development.length} more for development.`
      : unread.length > 0
        ? "No dependencies were found in what could be read."
        : "No dependencies are declared in the files that Synap knows.",
    list(
      "not read, so dependencies may be missing",
      unread,
      ({ path, why }) => `${showPath(path)}: ${text(why, 160)}`,
      limit,
    ),
    `own licence: ${firstFew(owned, few)}`,
    read.length > 0 && `read: ${firstFew(read.map(showPath), few)}`,
    grouped("may conflict", those("conflict"), explained, 4 * limit),
    grouped("unknown", those("unknown"), explained, 2 * limit),
    grouped("with conditions", those("conditions"), explained, 2 * limit),
    grouped("fit by a guess", guessed, explained, limit),
    grouped(
      "fit",
      those("fits").filter(({ doubt }) => !doubt),
      spelled,
      limit,
    ),
    grouped(
      "for development only",
      development,
      (it) => (it.licence ? spelled(it) : `unknown (${text(it.doubt ?? "", 100)})`),
      Math.ceil(limit / 3),
    ),
    aside.length > 0 &&
      `Left out, as examples or tests: ${firstFew(
        aside.map((it) => `${showPath(it)}/`),
        Math.min(limit, 3),
      )}. Give \`path\` for one.`,
    dependencies.length > 0 && "A ? marks a guess. This is not legal advice.",
  );
}
