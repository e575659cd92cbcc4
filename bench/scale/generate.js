import { spawn } from "node:child_process";
import { once } from "node:events";
import { git } from "../corpus.js";

const FILES_PER_FOLDER = 20;
const FOLDERS_PER_PACKAGE = 25;
const FUNCTIONS = 8;
const WORDS = "order invoice ledger parcel route quota tenant schema cursor vendor bundle policy".split(" ");

const folderOf = (n) => Math.floor(n / FILES_PER_FOLDER);
const packageOf = (n) => Math.floor(folderOf(n) / FOLDERS_PER_PACKAGE);
const isPython = (n) => packageOf(n) % 2 === 1;

export const pathOf = (n) => `packages/p${packageOf(n)}/f${folderOf(n)}/m${n}.${isPython(n) ? "py" : "ts"}`;
export const nameOf = (n, k = 0) => `${WORDS[(n + k) % WORDS.length]}_step_${n}_${k}`;

/** Each function calls one of a file in its own folder and one of the folder before, so answers do not grow with the whole. */
export function sourceOf(n, version = 0) {
  const used = [n - 1, n - FILES_PER_FOLDER].filter((it) => it >= 0 && packageOf(it) === packageOf(n));
  const calls = used.map((it) => `${nameOf(it)}(items)`).join(" + ") || "0";
  const each = (write) =>
    Array.from({ length: FUNCTIONS }, (_, k) =>
      write(nameOf(n, k), WORDS[(n * 7 + k) % WORDS.length], k === 0 ? version : k),
    );
  const lines = isPython(n)
    ? [
        ...used.map((it) => `from ..f${folderOf(it)}.m${it} import ${nameOf(it)}`),
        ...each(
          (name, word, limit) =>
            `\n\ndef ${name}(items):\n    """Sums each ${word} that is due."""\n    total = ${calls}\n    for ${word} in items:\n        if ${word}.due > ${limit}:\n            total += ${word}.amount\n    return total`,
        ),
      ]
    : [
        ...used.map((it) => `import { ${nameOf(it)} } from "../f${folderOf(it)}/m${it}.js";`),
        ...each(
          (name, word, limit) =>
            `\n/** Sums each ${word} that is due. */\nexport function ${name}(items: { due: number; amount: number }[]): number {\n  let total = ${calls};\n  for (const ${word} of items) {\n    if (${word}.due > ${limit}) total += ${word}.amount;\n  }\n  return total;\n}`,
        ),
      ];
  return `${lines.join("\n")}\n`;
}

/** A monorepo of TypeScript and Python. Each commit after the first edits one file; the branch `other` differs in ten. */
export async function generate(root, { files, commits }) {
  git(".", "init", "--quiet", "-b", "main", root);
  const child = spawn("git", ["fast-import", "--quiet"], { cwd: root, stdio: ["pipe", "inherit", "inherit"] });
  const write = async (text) => child.stdin.write(text) || (await once(child.stdin, "drain"));
  const data = (text) => `data ${text.length}\n${text}\n`;
  const commit = (branch, at, subject) =>
    write(
      `commit refs/heads/${branch}\ncommitter Bench <bench@example.test> ${1_600_000_000 + at * 60} +0000\n${data(subject)}`,
    );
  const put = (n, version) => write(`M 100644 inline ${pathOf(n)}\n${data(sourceOf(n, version))}`);

  await commit("main", 0, "Start");
  for (let n = 0; n < files; n++) await put(n, 0);
  for (let at = 1; at < commits; at++) {
    const n = (at * 7919) % files;
    await commit("main", at, `Tune the limit of ${nameOf(n)}`);
    await put(n, at);
  }
  await commit("other", commits, "Tune ten limits");
  await write("from refs/heads/main\n");
  for (let n = 0; n < 10; n++) await put(n * 97, commits);
  child.stdin.end();
  if ((await once(child, "exit"))[0] !== 0) throw new Error("git fast-import failed");
  git(root, "checkout", "--quiet", "main");
  return root;
}
