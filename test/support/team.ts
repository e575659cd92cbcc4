import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { CHECKOUT, eventually, type Files, type Repo, tempDir, tempRepo } from "./repo.js";

const VALKEY = join(CHECKOUT, ".services/valkey/bin");
export const HAS_VALKEY = existsSync(join(VALKEY, "valkey-server"));

export const SHOP = {
  "tax.ts": "export function addTax(net: number) {\n  return net * 1.2;\n}\n",
  "cart.ts": "export function empty() {\n  return 0;\n}\n",
};
export const WITH_RATE = {
  "tax.ts": "export function addTax(net: number, rate: number) {\n  return net * rate * 1.2345;\n}\n",
};
export const WITH_CALL = {
  "quote.ts": 'import { addTax } from "./tax.js";\n\nexport function quote() {\n  return addTax(10);\n}\n',
};

export function worktreeOf(repo: Repo, branch: string, start = "HEAD"): Repo {
  repo.git("worktree", "add", "-q", "-b", branch, `../${branch}`, start);
  return repo.at("..", branch);
}

/** A bare remote, and a clone of it for each name, each on a branch of its own. */
export async function clones(files: Files, ...names: string[]) {
  const seed = tempRepo(files, { name: "seed" });
  seed.git("clone", "-q", "--bare", ".", "../remote.git");
  const members = names.map((name) => {
    seed.git("clone", "-q", "../remote.git", `../${name}`);
    const clone = seed.at("..", name);
    clone.git("config", "user.name", name);
    clone.git("switch", "-q", "-c", `${name}-work`);
    // What Synap leaves to the background must not outlive the sandbox.
    onTestFinished(() => clone.settled());
    return clone;
  });
  await Promise.all(members.map((it) => it.ok("init")));
  return { remote: seed.at("..", "remote.git"), members };
}

export const collisionsOf = async (repo: Repo): Promise<string[]> =>
  (await repo.json("review")).collisions.map((it) => `${it.kind} ${it.id} with ${it.with}`);

export async function withDaemon(repo: Repo): Promise<void> {
  await repo.ok("start");
  onTestFinished(() => repo.ok("stop"));
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** The rights that docs/team.md says a member needs. */
export const ACL = "~synap:* &synap:* +ping +set +getrange +del +sadd +srem +srandmember +publish +subscribe";

/** A real server on loopback, over TLS, with one narrow user. It keeps nothing across a restart. Skip unless `HAS_VALKEY`. */
export async function realValkey() {
  const [dir, port, password] = [tempDir(), await freePort(), "open-sesame-71c3"];
  const [ca, key] = [join(dir, "cert.pem"), join(dir, "key.pem")];
  const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"];
  const curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"];
  execFileSync("openssl", ["req", "-x509", "-nodes", ...curve, "-keyout", key, "-out", ca, ...subject], {
    stdio: "ignore",
  });
  writeFileSync(
    join(dir, "valkey.conf"),
    `bind 127.0.0.1\nport 0\ntls-port ${port}\ntls-cert-file ${ca}\ntls-key-file ${key}\ntls-auth-clients no\nsave ""\ndir ${dir}
    user default off\nuser admin on >admin ~* &* +@all\nuser dev on >${password} ${ACL}\nuser reader on >${password} ${ACL} -set\n`,
  );
  const admin = (args: string[], input?: string) => {
    const login = [
      "--tls",
      "--cacert",
      ca,
      "-h",
      "127.0.0.1",
      "-p",
      String(port),
      "--user",
      "admin",
      "--pass",
      "admin",
      "--no-auth-warning",
    ];
    return spawnSync(join(VALKEY, "valkey-cli"), [...login, ...(input === undefined ? [] : ["-x"]), ...args], {
      input,
      encoding: "utf8",
    }).stdout.trim();
  };
  let child: ChildProcess;
  const start = () => {
    child = spawn(join(VALKEY, "valkey-server"), [join(dir, "valkey.conf")], { stdio: "ignore" });
    return eventually(() => admin(["ping"])).toBe("PONG");
  };
  const stop = async () => {
    if (child.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
  };
  onTestFinished(stop);
  await start();
  return { url: (user = "dev") => `rediss://${user}@127.0.0.1:${port}`, ca, password, admin, start, stop };
}
