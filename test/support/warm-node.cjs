// Runs the built command line again and again in one Node, since starting Node and compiling is most of a command's time.
// The bundle is one function that holds every module of Synap, so each call starts with none of the last one's state.
// This file stands in for bin/synap.js, and for what the system does when a process starts and ends.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { PassThrough, Writable } = require("node:stream");
const { setImmediate } = require("node:timers/promises");
const { runInThisContext } = require("node:vm");

const [bin, bundle, hookBundle] = ["bin/synap.js", "dist/synap.cjs", "dist/hook.cjs"].map((path) =>
  join(__dirname, "../..", path),
);
const load = createRequire(bundle);
const exit = process.exit.bind(process);
const [now, { timeOrigin }] = [performance.now.bind(performance), performance];
const define = (object, name, value) => Object.defineProperty(object, name, { value, configurable: true });
const listeners = () => process.eventNames().flatMap((name) => process.rawListeners(name).map((it) => [name, it]));

/** A fatter process than this is slower to start Git from than to replace. */
const MOST_BYTES = 300 * 2 ** 20;

/** The databases, watchers and timers of the running command, which the end of a process would take with it. */
const held = [];
const hold = (handle) => {
  held.push(handle);
  return handle;
};
const holding = (open) =>
  new Proxy(open, { apply: (_, __, args) => hold(open(...args)), construct: (_, args) => hold(new open(...args)) });
const MODULES = { "better-sqlite3": holding(load("better-sqlite3")), "node:fs": { ...fs, watch: holding(fs.watch) } };
const [synap, hook] = [bundle, hookBundle].map((path) => {
  const withTimers = runInThisContext(`(setTimeout, setInterval) => ${fs.readFileSync(path, "latin1")}`, path);
  const start = withTimers(holding(setTimeout), holding(setInterval));
  return (loaded = {}) => {
    start((id) => MODULES[id] ?? load(id), path, undefined, loaded);
    return loaded.exports;
  };
});

function enter({ args, cwd, env }) {
  process.argv = [process.execPath, bin, ...args];
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  define(process, "stdin", new PassThrough());
  for (const stream of ["stdout", "stderr"]) {
    const write = (text, _, done) => process.send({ stream, text: String(text) }, () => done());
    define(process, stream, new Writable({ write, decodeStrings: false }));
  }
  // A hook counts its deadline from the start of its process.
  const started = now();
  define(performance, "now", () => now() - started);
  define(performance, "timeOrigin", timeOrigin + started);
}

function run(command) {
  const own = new Set(listeners().map(([, listener]) => listener));
  const end = (code) => {
    if (process.memoryUsage.rss() > MOST_BYTES) exit(code);
    process.emit("exit", code);
    for (const [name, listener] of listeners()) if (!own.has(listener)) process.off(name, listener);
    for (const handle of held.splice(0)) handle.close();
    process.exitCode = undefined;
    process.chdir("/");
    process.channel.ref();
    process.send({ code });
  };
  process.exit = async (code = process.exitCode ?? 0) => {
    process.off("beforeExit", end);
    // A handle that is being closed is listed until the next turn of the loop.
    await setImmediate().then(() => setImmediate());
    // Only a real exit stops work that is under way.
    if (process.getActiveResourcesInfo().some((it) => it !== "Immediate")) exit(code);
    else end(code);
  };
  process.once("beforeExit", end);
  enter(command);
  const [name, ...rest] = command.args;
  let alone;
  if (name !== "hook" || rest.some((word) => word.startsWith("-"))) synap().main(command.args);
  else hook().hook(rest, () => (alone ??= synap().alone()));
}

process.on("disconnect", exit).on("message", ({ command, input, isLast }) => {
  if (command) run(command);
  if (input) process.stdin.write(input);
  if (!isLast) return;
  process.stdin.end();
  // Like an open stdin, the channel has kept the command from ending.
  process.channel.unref();
});
