import { fileURLToPath } from "node:url";
import { Sandbox } from "../sandbox.js";
import { median, medianHandshake, repeat } from "./measure.js";

const bare = {
  name: "floor",
  command: [process.execPath, fileURLToPath(new URL("bare.js", import.meta.url))],
  serve: ["serve"],
};

/** The figures that have a floor, from a program that does nothing else. */
export async function measureFloor(scratch, root, { edit }, runs) {
  const sandbox = new Sandbox(bare, scratch);
  const times = async (...args) => median(await repeat(5, () => sandbox.run(root, [args]).ms));
  const first = await repeat(runs, () => sandbox.run(root, [["index"]]));
  const server = await sandbox.serve(root);
  const answers = await repeat(5, async () => (await server.call(["parse", { path: edit }])).ms);
  await server.close();
  return {
    firstIndex: median(first.map(({ ms }) => ms)),
    firstIndexProcessor: median(first.map(({ processorMs }) => processorMs)),
    memory: median(first.map(({ megabytes }) => megabytes)),
    commandAfterEdit: await times("sync", edit),
    back: await times("sync"),
    handshake: await medianHandshake(sandbox, root),
    toolAfterEdit: median(answers),
  };
}
