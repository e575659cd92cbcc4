import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { SynapError } from "../core/errors.js";
import { PRIVATE_FOLDER } from "../disk/private.js";
import { USER_IGNORES, userLayout } from "./layout.js";

export function configHome(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  // A relative one would be found in whatever repository the command runs in.
  if (XDG_CONFIG_HOME && isAbsolute(XDG_CONFIG_HOME)) return XDG_CONFIG_HOME;
  if (process.platform === "win32") return APPDATA || join(homedir(), "AppData", "Roaming");
  return join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".config");
}

export function userPath(name: keyof ReturnType<typeof userLayout>): string {
  const path = userLayout(configHome())[name];
  if (isAbsolute(path)) return path;
  throw new SynapError("bad-config", "There is no home folder to keep your settings in.", {
    hint: "Set HOME or XDG_CONFIG_HOME.",
  });
}

/** The file that names the user's linters, if there is one. With an empty HOME it would be looked for in the repository. */
export function linterSettings(): string | undefined {
  const path = userLayout(configHome()).linters;
  return isAbsolute(path) && existsSync(path) ? path : undefined;
}

/** Makes a folder for what only this machine should have. */
export function ensureUserFolder(name: "folder" | "repositories"): void {
  mkdirSync(userPath(name), { recursive: true, mode: PRIVATE_FOLDER });
  writeFileSync(userPath("ignore"), USER_IGNORES);
}
