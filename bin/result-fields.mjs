// Asks the compiler which fields each command prints with `--json`, for bin/reference.mjs.
import { join } from "node:path";
import ts from "typescript5";

/**
 * The commands that are not operations. Each names its file in src/doors/cli and, where that serves several, a field
 * that tells its `printResult` from the others. A string is the command whose result it prints, and null leaves it out.
 */
const OWN_RESULTS = {
  init: "status",
  recover: "status",
  "team join": "team status",
  "github connect": "github sync",
  install: ["commands/hosts.ts"],
  uninstall: "install",
  "lessons review": ["commands/lessons-review.ts"],
  "notes review": "lessons review",
  "wiki build": ["wiki/build.ts"],
  log: ["commands/log.ts"],
  demo: ["commands/demo.ts"],
  start: ["commands/start.ts"],
  stop: ["commands/stop.ts"],
  setup: ["setup/set-up.ts"],
  "mcp token": ["commands/mcp.ts", "token"],
  "mcp config": ["commands/mcp.ts", "host"],
  "mcp verify": "doctor",
  doctor: ["output.ts", "checks"],
  "repos list": ["commands/repos.ts", "repos"],
  "repos allow": "repos list",
  "repos deny": "repos list",
  "repos forget": ["commands/repos.ts", "forgotten"],
  rollback: ["commands/rollback.ts"],
  "cache export": ["commands/cache.ts", "bytes"],
  "cache import": ["commands/cache.ts", "added"],
  hook: ["commands/hook.ts"],
  run: ["serve.ts", "dashboard"],
  export: null,
  "mcp start": null,
};

/** The fields whose own fields are shown too, because scripts most often read them. */
const OPENED = {
  context: ["items"],
  review: [
    "files",
    "changed",
    "reasons",
    "broken",
    "companions",
    "testRanking",
    "testCommands",
    "reverted",
    "originals",
  ],
  "lessons list": ["lessons"],
  search: ["results"],
  symbol: ["symbols", "callers"],
  trace: ["frames"],
  recall: ["results"],
  reverts: ["reverts"],
  "checkpoint list": ["checkpoints"],
  "checkpoint restore": ["since"],
  "decisions list": ["decisions"],
  "notes list": ["notes"],
  "collisions list": ["collisions"],
  doctor: ["checks"],
};

/** The page explains the first two once. The others only repeat the input. */
const UNSAID = ["notices", "caveats", "budget", "limit", "format", "dryRun", "isPatch", "isOne"];

/** A saved entry also has fields by which Synap follows it across branches, and those are no promise to users. */
const OF_AN_ENTRY =
  `id text status reason next author source branch head paths symbols revert reverted evidence tried touched
  agent expiresAt shared done isRetired note revision title isStale diff told stamp`.split(/\s+/);

/** A field that says which of several shapes a result has. */
const TAGS = { trace: "kind", overview: "topic" };

/** A flag with which a command prints another result, with the file and the name of that result's type. */
const BY_FLAG = { search: ["--all", "src/engine/execute/search-all.ts", "SearchedEverywhere"] };

/** Gives a function from a command's name to its fields in Markdown, or to undefined if the top of the page covers them. */
export function resultFields(root) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const sourceOf = (...path) => program.getSourceFile(join(root, ...path));
  const fieldType = (type, name) => type.getProperty(name) && checker.getTypeOfSymbol(type.getProperty(name));

  const table = checker.getSymbolAtLocation(sourceOf("src/engine/ops/table.ts"));
  const signatures = checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports("Signatures", table));

  function printedIn(node, found = []) {
    if (ts.isCallExpression(node) && /^print(?:Result)?$/.test(node.expression.getText()))
      found.push(checker.getTypeAtLocation(node.arguments[1]));
    node.forEachChild((child) => void printedIn(child, found));
    return found;
  }

  function typesOf(name) {
    const operation = fieldType(signatures, name);
    if (operation) return [fieldType(operation, "result")];
    const [file, field] = OWN_RESULTS[name] ?? [];
    const source = file && sourceOf("src/doors/cli", file);
    const types = source ? printedIn(source).filter((type) => !field || type.getProperty(field)) : [];
    if (types.length === 0) throw new Error(`Say in OWN_RESULTS of bin/result-fields.mjs what \`${name}\` prints.`);
    return types;
  }

  const variantsOf = (type) => (type.isUnion() ? type.types : [type]);
  const isEntry = (type) => ["id", "text", "createdAt"].every((name) => type.getProperty(name));
  const isRecord = (type) => type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);

  /** Each field that some variant has, with its types there. It is optional unless every variant has it. */
  function merged(variants) {
    const fields = new Map();
    for (const symbol of variants.flatMap((type) => type.getProperties())) {
      const type = checker.getTypeOfSymbol(symbol);
      if (type.flags & ts.TypeFlags.Undefined || UNSAID.includes(symbol.name)) continue;
      fields.set(symbol.name, [...(fields.get(symbol.name) ?? []), ...variantsOf(type)]);
    }
    return [...fields]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, types]) => ({
        name,
        types,
        isOptional:
          types.some((it) => it.flags & ts.TypeFlags.Undefined) || !variants.every((it) => it.getProperty(name)),
      }));
  }

  function shapeOf({ name, types, isOptional }, opened = []) {
    const lists = types.filter((it) => checker.isArrayType(it));
    const label = `${name}${isOptional ? "?" : ""}`;
    if (!opened.includes(name)) return label;
    const items = lists.length > 0 ? lists.flatMap((it) => variantsOf(checker.getTypeArguments(it)[0])) : types;
    const fields = merged(items.filter(isRecord)).filter((it) => !items.some(isEntry) || OF_AN_ENTRY.includes(it.name));
    const inner = `{${fields.map((it) => shapeOf(it, opened.slice(opened.indexOf(name) + 1))).join(", ")}}`;
    return `${label}: ${lists.length > 0 ? `[${inner}]` : inner}`;
  }

  return function fieldsOf(name) {
    const own = OWN_RESULTS[name];
    if (own === null) return undefined;
    if (typeof own === "string") return `as for \`${own}\``;
    const [variants, opened = [], tag] = [typesOf(name).flatMap(variantsOf), OPENED[name], TAGS[name]];
    const listed = (fields) => fields.map((it) => `\`${shapeOf(it, opened)}\``).join(", ");
    if (variants.every(isEntry)) {
      const more = listed(merged(variants).filter((it) => opened.includes(it.name)));
      return more ? `the entry, and ${more}` : undefined;
    }
    if (BY_FLAG[name]) {
      const [flag, file, type] = BY_FLAG[name];
      const other = checker.getTypeAtLocation(sourceOf(file).statements.find((it) => it.name?.text === type));
      return `${listed(merged(variants))}. With \`${flag}\`: ${listed(merged([other]))}`;
    }
    if (!tag) return listed(merged(variants));
    const rows = variants.map((type) => {
      const values = variantsOf(fieldType(type, tag)).map(({ value }) => `\`${value}\``);
      return `- ${values.join(" or ")}: ${listed(merged([type]).filter((it) => it.name !== tag))}`;
    });
    return `\`${tag}\`, and by its value:\n\n${rows.sort().join("\n")}`;
  };
}
