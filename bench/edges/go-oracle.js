import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** What `go/types` says each call in these files refers to. It needs Go 1.23. See `scoreEdges` for the records. */
export function goCalls(root, paths) {
  const program = fileURLToPath(new URL("go_oracle.go", import.meta.url));
  const output = execFileSync("go", ["run", program, realpathSync(root)], {
    input: JSON.stringify(paths),
    env: { ...process.env, CGO_ENABLED: "0" },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output);
}
