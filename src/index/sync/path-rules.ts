import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { SHARED_FOLDER, STATE_FOLDER } from "../../base/config/layout.js";
import { SynapError } from "../../base/core/errors.js";
import { backtracks, MOST_GLOBSTARS } from "../../base/core/globs.js";
import { showPath } from "../../base/core/text.js";
import { pathsWhere, type Tree } from "./head-tree.js";
import { ATTRIBUTES_FILE, IGNORE_FILE, type RuleFile, type Unobeyed } from "./rule-files.js";
import { skipByName } from "./skips.js";

/** Patterns that hold in a folder and below it. */
type Scoped = { folder: string; patterns: Ignore }[];

/** Filters that keep a file secret in Git. On disk it is plain text, which must not be stored. */
const ENCRYPTING = /^filter=.*(?:crypt|sops|secret|vault|age$|strongbox)/;

/** What `.synapignore` and `.gitattributes` files say of a path. */
export class PathRules {
  readonly files: readonly RuleFile[];
  /** Those of them that cannot be obeyed, unless their folder is ignored anyway. */
  readonly unobeyed: readonly Unobeyed[];
  readonly #others: PathRules | undefined;
  readonly #ignored: Scoped;
  readonly #encrypted: Scoped;
  readonly #skipped: [reason: string, Scoped][];
  readonly #filtered: Scoped;
  readonly #filteredIn = pathsWhere(
    (path) => matches(this.#filtered, path) && !this.ignores(path) && !this.skips(path),
  );

  constructor(files: readonly RuleFile[], others?: PathRules) {
    this.files = files;
    this.#others = others;
    const scoped = (name: string, patternsIn: (text: string) => string[]): Scoped =>
      files
        .flatMap((file) => ("text" in file && posix.basename(file.path) === name ? file : []))
        // Deeper files come last, as their patterns overrule those above them.
        .sort((a, b) => a.path.length - b.path.length)
        .map(({ path, text }) => ({ folder: path.slice(0, -name.length), lines: checked(path, patternsIn(text)) }))
        .filter(({ lines }) => lines.length > 0)
        .map(({ folder, lines }) => ({
          folder,
          patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(lines),
        }));
    const withAttribute = (name: string, isSet: RegExp) =>
      scoped(ATTRIBUTES_FILE, (text) => attributePatterns(text, name, isSet));

    this.#ignored = [];
    // As in Git, a file within an ignored folder takes nothing back.
    for (const it of scoped(IGNORE_FILE, (text) => text.split("\n"))) {
      if (!matches(this.#ignored, it.folder)) this.#ignored.push(it);
    }
    this.unobeyed = files.flatMap((it) => ("problem" in it && !matches(this.#ignored, folderOf(it.path)) ? it : []));
    this.#encrypted = withAttribute("filter", ENCRYPTING);
    this.#skipped = [
      ["generated (linguist-generated)", withAttribute("linguist-generated", /^linguist-generated(?:=true)?$/)],
      ["secret file", this.#encrypted],
      ["in Git LFS", withAttribute("filter", /^filter=lfs$/)],
    ];
    this.#filtered = withAttribute("filter", /^filter=/);
  }

  /** The rules that leave out what these do, and also what some other files do, such as those of an earlier commit. */
  and(files: readonly RuleFile[]): PathRules {
    return new PathRules(files, this);
  }

  ignores(path: string): boolean {
    if (path.startsWith(`${STATE_FOLDER}/`) || matches(this.#ignored, path)) return true;
    return this.unobeyed.some((it) => path.startsWith(folderOf(it.path))) || !!this.#others?.ignores(path);
  }

  /** Whether the rules keep the file private, and do not only spare the index. */
  hides(path: string): boolean {
    return this.ignores(path) || matches(this.#encrypted, path);
  }

  /** Why a file is listed as skipped without being read. */
  skips(path: string): string | undefined {
    // Indexed, their words would reach agents without anyone having approved them.
    if (path.startsWith(`${SHARED_FOLDER}/`)) return "shared lesson";
    return (
      skipByName(path) ?? this.#skipped.find(([, scoped]) => matches(scoped, path))?.[0] ?? this.#others?.skips(path)
    );
  }

  /** The files that a filter stands between, so that their blobs need not hold what is on disk. */
  filteredIn(tree: Tree): readonly string[] {
    return this.#filtered.length > 0 ? this.#filteredIn(tree) : [];
  }
}

/** With its slash, and empty for the root. */
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** What follows the path of a file that cannot be obeyed. */
export const describeUnobeyed = ({ path, problem }: Unobeyed): string =>
  `${problem}, so nothing ${path.includes("/") ? `in ${showPath(folderOf(path))} ` : ""}is indexed.`;

/** To pass over such a pattern would index the files that it is there to keep out. */
function checked(path: string, patterns: string[]): string[] {
  if (!patterns.some(backtracks)) return patterns;
  throw new SynapError("bad-config", `${showPath(path)} has a pattern with more than ${MOST_GLOBSTARS} \`**\`.`, {
    hint: "Matching it could take hours. Write it with fewer.",
  });
}

/** The lines of a `.gitattributes` file that speak of one attribute, as ignore patterns for the paths that have it. */
function attributePatterns(text: string, name: string, isSet: RegExp): string[] {
  return text.split("\n").flatMap((line) => {
    const [pattern = "", ...settings] = line.trim().split(/\s+/);
    const setting = settings.find((word) => word.replace(/^[-!]|=.*/g, "") === name);
    if (!setting) return [];
    return isSet.test(setting) ? pattern : `!${pattern}`;
  });
}

function matches(scoped: Scoped, path: string): boolean {
  let matched = false;
  for (const { folder, patterns } of scoped) {
    if (!path.startsWith(folder) || path === folder) continue;
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) matched = ignored;
  }
  return matched;
}
