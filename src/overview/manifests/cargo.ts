import { entryAt, type Manifest, type Source } from "./manifest.js";
import { settingsIn } from "./settings.js";

export function readCargoToml(source: Source): Manifest {
  const tables = settingsIn(source.text);
  const name = tables.get("package")?.get("name");
  const library = source.beside(tables.get("lib")?.get("path") ?? "src/lib.rs");
  const binaries = [...tables]
    .filter(([header]) => /^bin(?: |$)/.test(header))
    .flatMap(([, bin]) => entryAt("command", bin.get("name") ?? "", source.beside(bin.get("path") ?? "")));
  return {
    path: source.file.path,
    languages: ["rust"],
    name,
    description: tables.get("package")?.get("description"),
    isApplication: name !== undefined && !library,
    entryPoints: [
      ...binaries,
      ...entryAt("command", name ?? "", source.beside("src/main.rs")),
      ...entryAt("library", name ?? "", library),
    ],
    test: { command: tables.has("workspace") ? "cargo test --workspace" : "cargo test" },
  };
}
