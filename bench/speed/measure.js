import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, withFunction } from "../corpus.js";
import { synap } from "../tools.js";

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => quantile(values, 0.5);

export async function repeat(count, measure) {
  const results = [];
  for (let n = 0; n < count; n++) results.push(await measure(n));
  return results;
}

export const megabytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 2 ** 20;

export const medianHandshake = async (sandbox, root) =>
  median(
    await repeat(5, async () => {
      const server = await sandbox.serve(root);
      await server.close();
      return server.handshakeMs;
    }),
  );

/** Every figure for one tool in one fresh clone. `names` are the symbols that warm queries ask about. */
export async function measureSpeed(sandbox, root, repository, { runs, names }) {
  const { tool } = sandbox;
  const run = (commands, cwd = root) => sandbox.run(cwd, commands);
  const edited = join(root, repository.edit);
  const edit = (name) => writeFileSync(edited, withFunction(edited, name));
  // Git rehashes files as new as its index until that is written again, which a user's first `git status` does.
  const settle = () => sleep(1100).then(() => git(root, "status"));
  await settle();

  const first = await repeat(runs, () => {
    for (const folder of [tool.state, ".git/synap"]) rmSync(join(root, folder), { recursive: true, force: true });
    return run([...tool.index, tool.callers(repository.symbol)]);
  });
  const figures = {
    firstIndex: median(first.map(({ ms }) => ms)),
    firstIndexProcessor: median(first.map(({ processorMs }) => processorMs)),
    memory: median(first.map(({ megabytes }) => megabytes)),
    disk: megabytesIn(join(root, tool.state)),
  };

  // The sandbox ends what `init` leaves running. Unfinished, that work would start again beside every server.
  if (tool.background) figures.background = run(tool.background).processorMs;

  figures.commandAfterEdit = median(
    await repeat(5, (n) => {
      edit(`benchCommand${n}`);
      return run(tool.sync).ms;
    }),
  );

  figures.handshake = await medianHandshake(sandbox, root);

  const server = await sandbox.serve(root);
  const ask = async (question) => {
    const times = [];
    for (const name of names) times.push((await server.call(question(name))).ms);
    return quantile(times, 0.95);
  };
  // The server is warm, but each name is new to it, so no answer comes from a cache of answers.
  await server.call(tool.callersTool(repository.symbol));
  figures.search = await ask(tool.search);
  figures.callers = await ask(tool.callersTool);
  const answers = await repeat(5, async (n) => {
    edit(`benchTool${n}`);
    const line = readFileSync(edited, "utf8").split(`benchTool${n}`)[0].split("\n").length;
    return { line, ...(await server.call(tool.search(`benchTool${n}`))) };
  });
  figures.toolAfterEdit = median(answers.map(({ ms }) => ms));
  // A tool may echo the query and name the changed file without having read it. Only the new line's number shows that.
  figures.staleAnswers = answers.filter(({ text, line }) => !new RegExp(`[: ]${line}\\b`).test(text)).length;
  await server.close();

  git(root, "checkout", "--quiet", "--", ".");
  run(tool.sync);
  const exported = tool === synap ? run([["export"]]) : undefined;
  git(root, "checkout", "--quiet", `HEAD~${repository.back}`);
  figures.differing = git(root, "diff", "--name-only", "bench").split("\n").length;
  run(tool.sync);
  git(root, "checkout", "--quiet", "bench");
  const back = run(tool.sync);
  figures.back = back.ms;
  if (!exported) return figures;

  const after = new Set(run([["export"]]).stdout.split("\n"));
  git(root, "worktree", "add", "--quiet", "--detach", `${root}-worktree`);
  return {
    ...figures,
    export: exported.ms,
    edgesLost: exported.stdout.split("\n").filter((line) => !after.has(line)).length,
    parsedBack: JSON.parse(back.stdout).parsed,
    parsedWorktree: JSON.parse(run(tool.sync, `${root}-worktree`).stdout).parsed,
  };
}
