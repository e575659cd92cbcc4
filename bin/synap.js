#!/usr/bin/env node
// Runs a bundle from V8's compiled code. It is CommonJS because starting Node's ES module loader costs a hook a fifth
// of its time, and it keeps its own cache because Node 20 has none.
const fs = require("node:fs");
const { dirname, join } = require("node:path");

const dist = join(__dirname, "..", "dist");
const args = process.argv.slice(2);

/** Their first run may do little, as `mcp token` does, and nobody waits for them to end. So their caches may grow. */
const SERVERS = ["mcp", "start", "run"];

/** Beside the bundle, or for a user who may not write there, in their own cache. Never in a folder that others share. */
function cacheFolder() {
  try {
    fs.accessSync(dist, fs.constants.W_OK);
    return join(dist, "compiled");
  } catch {
    const folder = join(require("node:os").homedir(), ".cache", "synap");
    return require("node:path").isAbsolute(folder) ? folder : undefined;
  }
}

/** The cache only saves time, so nothing that goes wrong with it is a failure. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Gives what a bundle exports. */
function load(file) {
  const bundle = join(dist, file);
  const source = fs.readFileSync(bundle, "latin1");
  // A cache holds the functions that its run called, so each command has its own. The first line names both.
  const [build, ...names] = source.slice(3, source.indexOf("\n")).split(" ");
  const name = args.find((word) => names.includes(word)) ?? "other";
  const cache = attempt(() => join(cacheFolder(), `${build}-${process.version}-${name}`));
  const cachedData = attempt(() => fs.readFileSync(cache));
  const script = new (require("node:vm").Script)(source, { filename: bundle, cachedData });
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  if (cache && (cachedBytes === 0 || SERVERS.includes(name))) {
    process.once("exit", (code) => code === 0 && attempt(() => save(cache, script.createCachedData(), cachedBytes)));
  }

  const preloaded = new Map();
  const preload = async (id) => void preloaded.set(id, await import(id));
  const loaded = {};
  script.runInThisContext()((id) => preloaded.get(id) ?? require(id), bundle, preload, loaded);
  return loaded.exports;
}

function save(cache, data, cachedBytes) {
  if (data.length < cachedBytes * 1.05) return;
  const draft = `${cache}.${process.pid}`;
  fs.mkdirSync(dirname(cache), { recursive: true });
  try {
    fs.writeFileSync(draft, data);
    fs.renameSync(draft, cache);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** A hook from the user's settings runs in every folder, and in most has nothing to do. */
function isWanted() {
  if (!args.includes("--if-installed") || process.env.SYNAP_HOOK_PROBE) return true;
  const gate = attempt(() => require("../dist/gate.cjs").mayConcernSynap());
  globalThis.takenFromStdin = gate?.taken;
  return gate?.isWanted ?? true;
}

const isFromHost =
  args[0] === "hook" && args.every((word) => !word.startsWith("-") || ["--if-installed", "--plugin"].includes(word));

if (!fs.existsSync(join(dist, "synap.cjs"))) {
  console.error("error: Synap is not built.\nhint: Run `npm ci` in its checkout.");
  process.exitCode = 1;
} else if (!isFromHost) load("synap.cjs").main(args);
else if (isWanted()) {
  let alone;
  load("hook.cjs").hook(args.slice(1), () => (alone ??= load("synap.cjs").alone()));
}
