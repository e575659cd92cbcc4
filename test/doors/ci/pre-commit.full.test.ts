import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { expectMainJob, gitUrl, INSTALLING, npmEnvironment } from "../../package/support.js";
import { CHECKOUT, run, tempDir, tempRepo } from "../../support/repo.js";
import { GIVES_RATE, NEEDS_RATE, SHOP } from "./support.js";

const PRE_COMMIT = join(CHECKOUT, ".services/pre-commit/bin/pre-commit");

// pre-commit installs a hook with `npm install --global --install-links <git URL>`, as a user may. So one install shows both.
test.skipIf(!existsSync(PRE_COMMIT))(
  "the real pre-commit installs Synap globally from a git URL, and runs its hooks in a repository that never had `init`",
  INSTALLING,
  async () => {
    const source = gitUrl().replace("git+", "");
    const rev = (await run("git", ["ls-remote", source, "HEAD"])).stdout.slice(0, 40);
    const config = (id: string) => ({
      ".pre-commit-config.yaml": JSON.stringify({ repos: [{ repo: source, rev, hooks: [{ id }] }] }),
    });
    const repo = tempRepo({ ...SHOP, ...config("synap") });
    const store = tempDir();
    const env = { ...repo.env, PRE_COMMIT_HOME: store };
    const options = { cwd: repo.root, env: { ...npmEnvironment(), PRE_COMMIT_HOME: store } };
    const installed = await run(PRE_COMMIT, ["install", "--install-hooks"], options);
    expect(installed.code, installed.stdout + installed.stderr).toBe(0);
    const commit = (PATH = env.PATH) =>
      run("git", ["commit", "-m", "Change"], { cwd: repo.root, env: { ...env, PATH } });

    repo.write({ ...NEEDS_RATE, ...GIVES_RATE });
    repo.git("add", "tax.ts");
    expect(await commit()).toMatchObject({ code: 1, stderr: expect.stringContaining("at cart.ts:2") });
    repo.git("add", "cart.ts");
    expect(await commit()).toMatchObject({ code: 0, stderr: expect.stringMatching(/synap review\.+Passed/) });
    expect(repo.git("status", "--porcelain")).toBe("");

    const clone = join(
      store,
      readdirSync(store).find((name) => name.startsWith("repo")),
    );
    const bin = join(
      clone,
      readdirSync(clone).find((name) => name.startsWith("node_env")),
      "bin",
    );
    repo.write({ ...config("synap-system"), "tax.ts": null });
    repo.git("add", "--all");
    const deleted = await commit(bin + delimiter + env.PATH);
    expect(deleted).toMatchObject({ code: 1, stderr: expect.stringMatching(/id: synap-system.*at cart\.ts:1/s) });

    await expectMainJob(join(bin, "synap"));
  },
);
