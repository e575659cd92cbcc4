import { posix } from "node:path";
import { type EntryPoint, entryAt, type ManifestReader, type Source, testedBy } from "../ecosystem/manifest.js";
import { asText, stringsIn, type Table, tableAt } from "../settings.js";

/** As `setup.py` and `setup.cfg` write it. */
const SCRIPT = /([\w.-]+)\s*=\s*["']?([\w.]+:[\w.]+)(?:["']|[ \t]*(?:\[.*\])?$)/gm;
const SCRIPT_TABLES = ["project.scripts", "project.gui-scripts", "tool.poetry.scripts"];
/** A section, or an option with the indented lines that go on from it. */
const INI = /^\[([^\]\n]+)\]|^([\w.-]+)[ \t]*[=:](.*(?:\n+[ \t].*)*)/gm;

const PACKAGE = /^(?:src\/|lib\/)?(?!tests?\/|testing\/|docs?\/|examples?\/)[a-z]\w*\/__init__\.py$/i;
/** One manifest from whichever of `pyproject.toml`, `setup.cfg`, `setup.py` and their lesser kin a folder has. */
export const readPythonProject: ManifestReader = (source) => {
  const toml = source.settings("pyproject.toml");
  const options = optionsIn(source.textBeside("setup.cfg"));
  const setup = source.textBeside("setup.py");
  const about = (key: string) =>
    asText(tableAt(toml, "project")[key] ?? tableAt(toml, "tool.poetry")[key])?.trim() ||
    options.get(`metadata.${key}`) ||
    new RegExp(`\\bsetup\\([\\s\\S]*?\\b${key}\\s*=\\s*(["'])(.+?)\\1`).exec(setup)?.[2];
  const name = about("name");
  // A `pyproject.toml` that does not parse may well have a name.
  const isNameless = toml !== undefined && name === undefined && setup === "";
  const isApplication =
    tableAt(toml, "tool.poetry")["package-mode"] === false ||
    tableAt(toml, "tool.uv").package === false ||
    (isNameless && source.beside("manage.py") !== undefined);

  const listed = ["console", "gui"].map((kind) => options.get(`options.entry_points.${kind}_scripts`));
  const commands = commandsOf(source, toml, [...listed, setup].join("\n"));

  const module = name?.replaceAll("-", "_").toLowerCase() ?? "";
  const libraries = [
    ...source.matching(PACKAGE).flatMap((file) => entryAt("library", posix.basename(posix.dirname(file.path)), file)),
    ...entryAt("library", module, source.beside(`${module}.py`) ?? source.beside(`src/${module}.py`)),
  ];
  return {
    name,
    description: about("description"),
    isApplication,
    entryPoints: [...commands, ...(isApplication ? [] : libraries)],
    test: testedBy(testCommand(source)),
  };
};

/** The options of an INI file, by section and name. */
export function optionsIn(text: string): Map<string, string> {
  const options = new Map<string, string>();
  let section = "";
  for (const [, header, key, value = ""] of text.replace(/^[ \t]*[#;].*/gm, "").matchAll(INI)) {
    if (header) section = header;
    else options.set(`${section}.${key?.toLowerCase()}`, value.trim());
  }
  return options;
}

function commandsOf(source: Source, toml: Table | undefined, listed: string): EntryPoint[] {
  const scripts = [
    ...SCRIPT_TABLES.flatMap((key) => Object.entries(tableAt(toml, key))),
    ...Array.from(listed.matchAll(SCRIPT), ([, command = "", target]) => [command, target] as const),
  ];
  return scripts.flatMap(([command, target]) => {
    const [module = "", name] = stringsIn(target)[0]?.split(":") ?? [];
    const file = name ? source.resolve("python", module) : undefined;
    const line = file && source.view.definitions(file).find(({ qualifiedName }) => qualifiedName === name)?.line;
    return entryAt("command", command, file, line);
  });
}

function testCommand(source: Source): string | undefined {
  const configuration = source.matching(/^(?:setup\.py|[^/]+\.(?:toml|cfg|ini)|requirements[^/]*\.txt|Pipfile)$/);
  const tests = source.matching(/(?:^|\/)(?:test\w*|\w+_test|conftest)\.py$/);
  const says = (files: typeof tests, word: string) => files.some((file) => source.view.text(file).includes(word));
  if (tests.length === 0) return undefined;
  if (says(configuration, "pytest")) return "pytest";
  if (source.beside("manage.py")) return "python manage.py test";
  return says(tests, "unittest") && !says(tests, "pytest") ? "python -m unittest" : "pytest";
}
