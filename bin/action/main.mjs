// The steps of action.yml: `plan`, `install` and `review`.
import { createHash } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { baseOf } from "./base.mjs";
import { Checkout } from "./checkout.mjs";
import { annotate, inputOf, log, Refusal, run, setOutput } from "./runner.mjs";

const { env, platform, arch, versions } = process;
const source = resolve(fileURLToPath(new URL("../..", import.meta.url)));
const home = join(env.RUNNER_TEMP, "synap");
const [program, facts] = [join(home, "program"), join(home, "facts.cache")];
const bin = join(program, platform === "win32" ? "" : "lib", "node_modules/synap/bin/synap.js");

const FAIL_ON = ["any", "broken", "violations", "low", "medium", "high", "critical", "none"];

/** Names what is cached. A tag such as `v1` moves, so the keys come from the source itself. */
function plan() {
  const [major, minor] = versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 18))
    throw new Refusal(`Synap needs Node 20.18.1 or later, and this is ${versions.node}. Run actions/setup-node first.`);
  const inFolder = (folder) => readdirSync(join(source, folder), { recursive: true }).map((it) => join(folder, it));
  const hash = createHash("sha256");
  for (const path of [
    "package.json",
    "package-lock.json",
    "wasm/manifest.json",
    ...["bin", "src"].flatMap(inFolder),
  ].sort()) {
    if (statSync(join(source, path)).isFile()) hash.update(path).update(readFileSync(join(source, path)));
  }
  const version = hash.digest("hex").slice(0, 16);
  // SQLite's binary is for one Node, and may have been compiled against this system's C library.
  const system = [platform, arch, versions.modules, process.report.getReport().header.glibcVersionRuntime ?? ""];
  setOutput("program", program);
  setOutput("program-key", `synap-program-${system.join("-")}-${version}`);
  setOutput("facts", facts);
  setOutput("facts-key", `synap-facts-${version}-`);
}

/** Outside the workspace, so that nothing of the change, such as its `.npmrc`, has a say. */
function install() {
  mkdirSync(program, { recursive: true });
  // On Windows npm is a batch file, which only a shell starts.
  const shell = platform === "win32";
  const args = ["install", "--global", "--install-links", "--no-audit", "--no-fund", "--prefix", program, source];
  const options = { cwd: home, shell, stdio: "inherit" };
  if (!run("npm", shell ? args.map((it) => `"${it}"`) : args, options).isOk)
    throw new Refusal("Synap could not be installed. The step's log has npm's words.");
}

function review() {
  const [failOn, commits] = [inputOf("fail-on") || "any", inputOf("history") || "all"];
  if (!FAIL_ON.includes(failOn)) throw new Refusal(`fail-on is "${failOn}". Give one of ${FAIL_ON.join(", ")}.`);
  if (!/^(?:all|[1-9]\d{0,8})$/.test(commits))
    throw new Refusal(`history is "${commits}". Give a number above 0, or all.`);
  const folder = resolve(env.GITHUB_WORKSPACE, inputOf("path"));
  const checkout = new Checkout(folder, inputOf("token"));
  const event = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8"));
  const base = baseOf(event, checkout, { given: inputOf("base"), commits });
  if (!base) return annotate("notice", "Nothing was checked, because this is the first push and has no base.");
  setOutput("base", base);

  const { INPUT_TOKEN, ...withoutToken } = env;
  const synap = (...args) => run(process.execPath, [bin, "-C", folder, ...args], { env: withoutToken });
  // Without the cache it only takes longer.
  const cache = (...args) => {
    const { isOk, stdout, stderr } = synap("cache", ...args, facts);
    log(isOk ? stdout : `Going on without the cache.\n${stderr}`);
    return isOk;
  };
  const reviewAs = (format, ...args) => {
    // The index is the commit itself, with nothing that an earlier step has built or changed.
    const range = ["--staged", "--base", base, "--lessons-from", base];
    const outcome = synap("review", "--init", ...range, "--format", format, ...args);
    // A review that fails for its findings still prints them.
    if (outcome.stdout === "") throw new Refusal(`Nothing was checked.\n${outcome.stderr}`);
    return outcome;
  };

  if (existsSync(facts)) cache("import");
  const { isOk, stdout, stderr } = reviewAs("github", ...(failOn === "none" ? [] : ["--fail-on", failOn]));
  process.stdout.write(stdout);
  log(stderr);
  appendFileSync(env.GITHUB_STEP_SUMMARY, reviewAs("markdown", "--budget", "20000").stdout);
  if (inputOf("sarif-file")) {
    const [file, { stdout: sarif }] = [resolve(env.GITHUB_WORKSPACE, inputOf("sarif-file")), reviewAs("sarif")];
    mkdirSync(dirname(file), { recursive: true });
    // The change may have put a link there.
    rmSync(file, { force: true });
    writeFileSync(file, sarif);
    setOutput("sarif-file", file);
  }
  mkdirSync(home, { recursive: true });
  setOutput("exported", cache("export", "--yes"));
  if (!isOk) process.exitCode = 1;
}

try {
  ({ plan, install, review })[process.argv[2]]();
} catch (error) {
  annotate("error", error instanceof Refusal ? error.message : String(error.stack));
  process.exitCode = 1;
}
