import { posix } from "node:path";
import { entryAt, type Manifest, type Source } from "./manifest.js";
import { settingsIn } from "./settings.js";

const SCRIPT_TABLES = ["project.scripts", "project.gui-scripts", "tool.poetry.scripts", "options.entry_points"];
const SETUP_SCRIPT = /["']([\w.-]+)\s*=\s*([\w.]+:[\w.]+)["']/g;
const TOOL_FILES = ["pytest.ini", "conftest.py", "tests/conftest.py", "tox.ini", "requirements-dev.txt"];

/** One manifest from whichever of `pyproject.toml`, `setup.cfg` and `setup.py` a folder has. */
export function readPythonProject(source: Source): Manifest {
  const { view } = source;
  const textOf = (name: string) => {
    const file = source.beside(name);
    return file ? view.text(file) : "";
  };
  const settings = `${textOf("pyproject.toml")}\n${textOf("setup.cfg")}`;
  const setup = textOf("setup.py");
  const tables = settingsIn(settings);
  const about = (key: string) =>
    (tables.get("project") ?? tables.get("tool.poetry") ?? tables.get("metadata"))?.get(key) ??
    new RegExp(`\\bsetup\\([^]*?\\b${key}\\s*=\\s*(["'])(.+?)\\1`).exec(setup)?.[2];

  const scripts = [
    ...SCRIPT_TABLES.flatMap((table) => [...(tables.get(table) ?? [])]),
    ...[...setup.matchAll(SETUP_SCRIPT)].map(([, command = "", target = ""]) => [command, target] as const),
  ];
  const commands = scripts.flatMap(([command, target]) => {
    const [module = "", name] = target.split(":");
    const file = name === undefined ? undefined : source.resolve("python", module);
    const line = file && view.definitions(file).find(({ qualifiedName }) => qualifiedName === name)?.line;
    return entryAt("command", command, file, line);
  });
  const isApplication =
    tables.get("tool.poetry")?.get("package-mode") === "false" || tables.get("tool.uv")?.get("package") === "false";
  const name = about("name");
  const module = name?.replaceAll("-", "_").toLowerCase() ?? "";
  const packages = source
    .matching(/^(?:src\/|lib\/)?(?!tests?\/|docs?\/|examples?\/)[a-z]\w*\/__init__\.py$/i)
    .flatMap((file) => entryAt("library", posix.basename(posix.dirname(file.path)), file));
  const single = entryAt("library", module, source.beside(`${module}.py`) ?? source.beside(`src/${module}.py`));
  const usesPytest = TOOL_FILES.some((it) => textOf(it).includes("pytest")) || `${settings}${setup}`.includes("pytest");

  return {
    path: source.file.path,
    languages: ["python"],
    name,
    description: about("description"),
    isApplication,
    entryPoints: isApplication ? commands : [...commands, ...packages, ...single],
    test: usesPytest
      ? { command: "pytest" }
      : source.beside("manage.py")
        ? { command: "python manage.py test" }
        : source.matching(/(?:^|\/)test\w*\.py$/).length > 0
          ? { command: "python -m unittest" }
          : undefined,
  };
}
