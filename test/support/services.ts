// The real keyring, the real model and the newer Git that `.ci/services` installs. Each test starts its own, and ends it.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { CHECKOUT, eventually, tempDir } from "./repo.js";

const SERVER = join(CHECKOUT, ".services/llama/bin/llama-server");
const WEIGHTS = join(CHECKOUT, ".services/model.gguf");
const EMBEDDER = join(CHECKOUT, ".services/embedder.gguf");

const isInstalled = (program: string) => !spawnSync(program, ["--version"]).error;

export const HAS_MODEL = existsSync(SERVER) && existsSync(WEIGHTS);
export const HAS_EMBEDDER = existsSync(SERVER) && existsSync(EMBEDDER);
export const HAS_KEYRING = ["dbus-daemon", "dbus-send", "gnome-keyring-daemon"].every(isInstalled);

/** Reftable came with Git 2.45, after Debian's. */
export const NEW_GIT_FOLDER = join(CHECKOUT, ".services/git/bin");
export const HAS_NEW_GIT = existsSync(join(NEW_GIT_FOLDER, "git"));

function start(command: string, args: string[], env: Record<string, string>) {
  const child = spawn(command, args, { env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (bytes) => {
      output += bytes;
    });
  }
  onTestFinished(() => stop(child));
  return { child, output: () => output };
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
}

async function originOf(output: () => string): Promise<string> {
  const listening = /listening on (http:\/\/127\.0\.0\.1:\d+)/;
  await eventually(output).toMatch(listening);
  const origin = listening.exec(output())[1];
  await eventually(async () => (await fetch(`${origin}/health`)).status).toBe(200);
  return origin;
}

/** llama.cpp serving SmolLM2-135M-Instruct on loopback. Skip the test unless `HAS_MODEL`. */
export async function realModel({ contextTokens = 4096, isBrief = false } = {}) {
  const name = "SmolLM2-135M-Instruct";
  const key = "real-key-9d41b7e6c350";
  const args = ["--model", WEIGHTS, "--alias", name, "--host", "127.0.0.1", "--port", "0", "--offline"];
  // Threads that wait for each other crawl when other tests have the cores.
  const tuning = ["--ctx-size", String(contextTokens), "--parallel", "1", "--threads", "1", "--temp", "0"];
  // So small a model does not keep to a length that it is asked for, and where it stops varies with the processor.
  if (isBrief) tuning.push("--grammar", 'root ::= [A-Z] [a-z ]{30,90} "."');
  const { output } = start(SERVER, [...args, ...tuning], { HOME: tempDir(), LLAMA_API_KEY: key });
  const origin = await originOf(output);
  const env = {
    SYNAP_LLM_BASE_URL: `${origin}/v1`,
    SYNAP_LLM_MODEL: name,
    SYNAP_LLM_API_KEY: key,
    SYNAP_LLM_CONTEXT_TOKENS: String(contextTokens),
  };
  return { env };
}

/** llama.cpp serving all-MiniLM-L6-v2 on loopback. Skip the test unless `HAS_EMBEDDER`. */
export async function realEmbedder() {
  const args = [
    "--model",
    EMBEDDER,
    "--embeddings",
    "--host",
    "127.0.0.1",
    "--port",
    "0",
    "--offline",
    "--threads",
    "1",
  ];
  const origin = await originOf(start(SERVER, args, { HOME: tempDir() }).output);
  return { env: { SYNAP_EMBED_BASE_URL: `${origin}/v1`, SYNAP_EMBED_MODEL: "all-MiniLM-L6-v2" } };
}

/** An unlocked gnome-keyring with a bus and a home of its own. Skip the test unless `HAS_KEYRING`. */
export async function realKeyring() {
  const home = tempDir();
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, "bus")}` };
  const own = { ...env, PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  // With no folder of services, the bus starts nothing by itself that would outlive the test.
  const config = join(home, "bus.conf");
  writeFileSync(
    config,
    `<busconfig><type>session</type><listen>${env.DBUS_SESSION_BUS_ADDRESS}</listen><policy context="default">
      <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`,
  );
  const bus = start("dbus-daemon", [`--config-file=${config}`, "--nofork", "--print-address"], own);
  await eventually(bus.output).toContain("unix:path=");
  const { child } = start("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], own);
  child.stdin.end("password");

  const send = (method: string, argument: string) => {
    const service = ["--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"];
    const args = ["--session", "--print-reply", ...service, `org.freedesktop.Secret.Service.${method}`, argument];
    return spawnSync("dbus-send", args, { env: own, encoding: "utf8" }).stdout;
  };
  const login = "/org/freedesktop/secrets/collection/login";
  await eventually(() => send("ReadAlias", "string:default")).toContain(login);
  return {
    env,
    home,
    /** How many keys Synap has in it. */
    count: () => send("SearchItems", "dict:string:string:service,synap").split(`${login}/`).length - 1,
    lock: () => expect(send("Lock", `array:objpath:${login}`)).toContain(login),
    /** It stays on the bus, and never answers again. */
    freeze: () => child.kill("SIGSTOP"),
  };
}
