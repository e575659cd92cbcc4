// All that the manual of 0.1.0 shows a program. More may be added to Synap; none of this may go.
import { expect, test } from "vitest";
import * as library from "../../dist/library.js";
import { wholeProgram } from "../../src/doors/cli/main.js";
import { opened } from "../support/library.js";
import { agentIn } from "../support/mcp.js";
import { mockProvider } from "../support/provider.js";
import { released } from "./fixture.js";

const COMMANDS = `
  init --skip-llm --no-register --vault | setup --provider --model --base-url --key-stdin --context-tokens --remove | status
  start --foreground --once --at-login | stop --at-login | run --port --open | repos | repos forget --missing
  activity --via --match | install --dry-run | uninstall | log -n | doctor | rollback --off | cache export | cache import
  recover | demo --keep --dashboard | hook | export | mcp start --http --port | mcp token --rotate | mcp verify
  mcp config --http | context --budget --explain | search --symbol --text --regex --path --limit --semantic --all
  symbol --limit --budget | trace --up --down --depth --budget | review --base --patch --format --fail-on --budget --diff
  overview --path --budget | map --path | recall --page --semantic | why | reverts --path --limit --all | remember
  lessons list --pending | lessons show --diff | lessons review | lessons mine --limit | lessons share
  lessons add --path --this-branch --days | lessons approve --text --reason --days | lessons edit --text --path
  lessons reject | lessons retire | checkpoint create --doing --next | checkpoint list --all | checkpoint restore
  checkpoint done | decisions add --reason --path --share | decisions list --all | decisions supersede | memory status
  memory verify | memory prune --id --dry-run | import --match --since --dry-run | imports list | imports remove
  notes add --path --note --revision | notes list | notes show | notes approve | notes reject | notes review
  embed --dry-run --only --model | whatsup --offline | collisions list | collisions resolve | collisions mark
  team join --team --remote --name --expiry --ca | team status --offline | team leave | wiki list --stale | wiki show
  wiki backlinks | wiki build --dry-run --limit --only | wiki off | wiki topics | usage show --limit
  usage cap --dollars --tokens --off | usage clear`;

const OPERATIONS = `
  status | context | search | symbol | trace | review | overview | map | recall | why | reverts | remember | lessons list
  lessons show | lessons mine | lessons share | lessons add | lessons approve | lessons edit | lessons reject | lessons retire
  checkpoint create | checkpoint list | checkpoint restore | checkpoint done | decisions add | decisions list
  decisions supersede | notes add | notes list | notes show | notes approve | notes reject | memory status | memory verify
  memory prune | import | imports list | imports remove | embed | wiki list | wiki show | wiki backlinks | wiki topics
  wiki off | usage show | usage cap | usage clear | activity | whatsup | collisions list | collisions resolve
  collisions mark | team status | team leave`;

const TOOLS = {
  synap_context: "task budget",
  synap_search: "query mode path limit semantic",
  synap_symbol: "name limit budget",
  synap_trace: "from to direction depth budget",
  synap_review: "base patch budget",
  synap_overview: "topic path budget",
  synap_recall: "query limit page semantic",
  synap_remember: "kind text reason resolves next paths note revision key",
};

const LINK = "id path line certainty";
const STATUS = `header root branch head pinned dirty changes{path change} incomplete inProgress files symbols parsed languages
  skipped{path reason} partial{path lines} problems{path message} daemon{running} lessons{pending approved expired}
  wiki{enabled queued failed paused behind}`;
const LESSON =
  "id status text paths symbols revert reverted evidence tried touched agent reason source branch expiresAt shared";
const PAGE = "path page kind of source stale model promptVersion queued";
const TOTALS = "calls failed inputTokens outputTokens ms cost knownCost";
const COLLISIONS =
  "collisions{with id kind key source branch root breaker before theirs sites{path line} detail advice rating resolution}";
const RESULTS = "results{kind id text source paths} caveats";
const CHECKS = "ok checks{name status detail}";
const CHANGES = "hosts applied changes{host path diff} refusals";

/** In order, since some change what the next ones find. `a{b}` is a field of `a`, or of one of its items. */
const OPERATION_FIELDS = [
  ["status", {}, STATUS],
  [
    "context",
    { task: "addTax", explain: true },
    "header text tokens budget match files items{path line endLine why signature id} scores{path score parts}",
  ],
  ["search", { query: "addTax" }, "results{path line text id kind endLine} more caveats"],
  [
    "symbol",
    { name: "addTax" },
    `symbols{id path name kind line endLine signature callers{${LINK}} callees tests{${LINK} depth} references bases subtypes implementations overrides unknown}`,
  ],
  ["trace", { from: "addTax" }, `kind callers{${LINK} children} callees`],
  ["trace", { from: "quote", to: "addTax" }, "kind paths{from to path line certainty} isReversed"],
  [
    "trace",
    { from: "Error\n    at addTax (/app/tax.ts:2:3)\n    at quote (/app/quote.ts:4:3)" },
    "kind frames{frame id path line certainty}",
  ],
  ["trace", { from: "addTix" }, "kind near"],
  [
    "review",
    { diff: true },
    `risk level commit files{path status} changed{id change risk level reasons{factor points detail} status path kind line endLine} broken{path line id reason detail} uncertain tests untested companions lessons reverted ${COLLISIONS} caveats diffs{path lines}`,
  ],
  ["overview", {}, "about languages entryPoints modules central tests others"],
  ["overview", { topic: "api" }, "symbols isPublished"],
  ["overview", { topic: "deps" }, "cycles moduleCycles modules packages"],
  ["overview", { topic: "hotspots" }, "hotspots commits"],
  ["overview", { topic: "unused" }, "symbols spared"],
  ["overview", { topic: "security" }, "symbols"],
  ["map", {}, "path isFile nodes{id kind label files size heat reverts} edges{from to weight} omitted caveats"],
  ["recall", { query: "cents" }, `${RESULTS} omitted`],
  ["why", { name: "tax.ts" }, RESULTS],
  [
    "reverts",
    {},
    "reverts{commit reverted evidence relanded reapplies partial missing date subject reason agent paths noise lesson} total",
  ],
  ["lessons list", {}, `lessons{${LESSON}}`],
  ["lessons mine", {}, "lessons"],
  ["lessons share", { id: "L1" }, "shared{id path outcome}"],
  ["memory status", {}, "lessons decisions checkpoints reverts stale prunable nextExpiry problems journal"],
  ["memory verify", {}, "checked stale{kind id text why problems{path state} relanded}"],
  ["memory prune", { dryRun: true }, "pruned{kind id text} applied"],
  ["checkpoint restore", { id: "C1" }, "id text since{count commits hasDiverged files{path status}}"],
  ["checkpoint list", {}, "checkpoints{id text author branch head}"],
  ["decisions list", {}, "decisions{id text author branch head}"],
  ["notes list", {}, "notes{id note revision title text status isStale author paths diff}"],
  [
    "import",
    { file: "tax.md", dryRun: true },
    "import added grown known filtered masked abandoned failed dryRun items{id source title date part} problems passedOver",
  ],
  ["imports list", {}, "imports{id from at items} items omitted"],
  ["wiki list", {}, `pages{${PAGE} failure} queue`],
  ["wiki show", { page: "tax.ts" }, `${PAGE} markdown blobs proseBlobs`],
  ["wiki backlinks", { page: "tax.ts" }, "pages{page kind of} behind"],
  ["wiki topics", {}, "topics{page title sources linksTo linkedFrom}"],
  [
    "usage show",
    {},
    `${TOTALS} byDay{${TOTALS}} byModel{${TOTALS}} byPurpose{${TOTALS}} cap log traffic{via name calls tokens medianMs p95Ms} trafficByDay{day via calls tokens}`,
  ],
  ["activity", {}, "deliveries{id at via name input text tokens ms isError} more"],
  ["collisions list", {}, COLLISIONS],
  [
    "whatsup",
    { offline: true },
    `${COLLISIONS} works{who source branch root heardAt checkpoint commits files editing contracts{id change before after}} finished landed decisions joined caveats`,
  ],
  ["team status", { offline: true }, "joined team name transport address reachedAt problem members dropped sent"],
];

const COMMAND_FIELDS = [
  ["repos", "repos{name root commonDir missing}"],
  ["log", "entries{at pid event text detail tokens}"],
  ["mcp config claude", "host path text"],
  ["cache export ../facts", "file blobs bytes"],
  ["cache import ../facts", "file blobs added"],
  ["wiki build --dry-run", "model destination estimate{pages inputTokens outputTokens cost} pages"],
  ["embed --dry-run", "model destination passages cached tokens cost embedded"],
  ["rollback", "pinned commits{commit date subject}"],
  ["uninstall --yes", CHANGES],
  ["install claude --dry-run", CHANGES],
  ["doctor", CHECKS],
  ["lessons show L99", "error{code message hint}"],
];

const listed = (text: string) => text.trim().split(/\s*[|\n]\s*/);

function missing(answer: unknown, fields: string): string[] {
  const [lacking, path, inside] = [[], [], [[answer]]];
  for (const [, name, opens, closes] of fields.matchAll(/(\w+)(\{)?|(\})/g)) {
    if (closes) [path, inside].map((it) => it.pop());
    else {
      const values = inside.at(-1).flatMap((it) => (it?.[name] === undefined ? [] : [it[name]]));
      if (values.length === 0) lacking.push([...path, name].join("."));
      if (opens) path.push(name);
      if (opens) inside.push(values.flat(2));
    }
  }
  return lacking;
}

test("the commands and their flags", async () => {
  const program = await wholeProgram();
  expect(program.options.map(({ flags }) => flags)).toEqual(
    expect.arrayContaining(["-C <path>", "--json", "-y, --yes"]),
  );
  for (const line of listed(COMMANDS)) {
    const [name, ...flags] = line.split(/ (?=-)/);
    const command = name.split(" ").reduce((it, word) => it?.commands.find((sub) => sub.name() === word), program);
    expect(
      command?.options.flatMap(({ short, long }) => [short, long]),
      name,
    ).toEqual(expect.arrayContaining(flags));
  }
});

test("the library's exports", () => {
  expect(Object.keys(library)).toEqual(expect.arrayContaining(["open", "operations", "SynapError"]));
  expect(library.operations).toEqual(
    expect.arrayContaining(listed(OPERATIONS).map((name) => ({ name, description: expect.any(String) }))),
  );
});

test("the tools, the prompts and the fields of JSON", async () => {
  const { repo } = released();
  // Something for each list of problems to hold.
  repo.write({
    "a.png": "",
    "tax.md": "# Tax\n",
    "torn.ts": "function f( {",
    "lib/package.json": "{",
    "cart.ts": "export function empty() {\n  return 2;\n}\n",
    "tax.test.ts": 'import { addTax } from "./tax.js";\nfunction adds() { addTax(1); }\n',
  });
  repo.commit("Use it", {
    "use.ts": 'import { old } from "./old.js";\nold();\n',
    "old.ts": "export function old() {}\n",
  });
  const synap = await opened(repo);
  await synap.run("decisions add", { text: "Keep it.", paths: ["old.ts"] });
  repo.write({ "old.ts": null, "cart.ts": "export function empty() {\n  return 3;\n}\n" });

  const { client, header } = await agentIn(repo);
  await header();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(TOOLS).sort());
  for (const { name, inputSchema } of tools) expect(missing(inputSchema.properties, TOOLS[name]), name).toEqual([]);
  expect((await client.listPrompts()).prompts.slice(0, 3)).toMatchObject([
    { name: "briefing", arguments: [{ name: "task" }] },
    { name: "review", arguments: [{ name: "base" }] },
    { name: "debug", arguments: [{ name: "error" }] },
  ]);

  for (const [name, input, fields] of OPERATION_FIELDS)
    expect.soft(missing(await synap.run(name, input), fields), name).toEqual([]);
  const exported = await repo.exported();
  for (const [type, fields] of Object.entries({
    file: "path blob language",
    symbol: "id path name kind line endLine",
    edge: "kind from to path line certainty",
  })) {
    expect(
      missing(
        exported.find((it) => it.type === type),
        fields,
      ),
      type,
    ).toEqual([]);
  }
  Object.assign(repo.env, (await mockProvider()).env);
  for (const [command, fields] of COMMAND_FIELDS) {
    const { stdout } = await repo.run("--json", ...command.split(" "));
    expect.soft(missing(JSON.parse(stdout), fields), command).toEqual([]);
  }
});
