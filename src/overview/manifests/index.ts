import { posix } from "node:path";
import { groupBy } from "../../core/collections.js";
import type { View, ViewFile } from "../../core/view.js";
import type { Modules } from "../../resolve/modules.js";
import { readCargoToml } from "./cargo.js";
import { type Manifest, Source } from "./manifest.js";
import { readPackageJson } from "./npm.js";
import { readPythonProject } from "./python.js";

type Reader = (source: Source) => Manifest;

/** For a manifest that tells no more than a name, a description and the way to run tests. */
const plain =
  (
    languages: string[],
    test: string | ((source: Source) => string | undefined),
    name?: RegExp,
    about?: RegExp,
  ): Reader =>
  (source) => {
    const command = typeof test === "string" ? test : test(source);
    return {
      path: source.file.path,
      languages,
      name: name?.exec(source.text)?.[1],
      description: about?.exec(source.text)?.[1],
      isApplication: false,
      entryPoints: [],
      test: command === undefined ? undefined : { command },
    };
  };

const JVM = ["java", "kotlin"];
const wrapped = (wrapper: string, tool: string) => (source: Source) =>
  `${source.beside(wrapper) ? `./${wrapper}` : tool} test`;
const mentioning = (sign: RegExp, command: string) => (source: Source) =>
  sign.test(source.text) ? command : undefined;

const READERS: readonly [name: RegExp, Reader][] = [
  [/^package\.json$/, readPackageJson],
  [/^(?:pyproject\.toml|setup\.cfg|setup\.py)$/, readPythonProject],
  [/^Cargo\.toml$/, readCargoToml],
  [/^go\.mod$/, plain(["go"], "go test ./...", /^module\s+"?([^\s"]+)/m)],
  [/^pom\.xml$/, plain(JVM, wrapped("mvnw", "mvn"), /^\s{1,4}<artifactId>([^<]+)/m, /<description>([^<]+)/)],
  [/^build\.gradle(?:\.kts)?$/, plain(JVM, wrapped("gradlew", "gradle"))],
  [/\.(?:csproj|slnx?)$/, plain(["csharp"], "dotnet test", undefined, /<Description>([^<]+)/)],
  [/^Gemfile$/, plain(["ruby"], (source) => `bundle exec ${source.matching(/^spec\//)[0] ? "rspec" : "rake test"}`)],
  [
    /^composer\.json$/,
    plain(["php"], mentioning(/phpunit/, "vendor/bin/phpunit"), /"name":\s*"([^"]+)/, /"description":\s*"([^"]+)/),
  ],
  [/^mix\.exs$/, plain(["elixir"], "mix test", /\bapp:\s*:(\w+)/, /\bdescription:\s*"([^"]+)/)],
  [/^Package\.swift$/, plain(["swift"], "swift test", /\bname:\s*"([^"]+)/)],
  [/^CMakeLists\.txt$/, plain([], mentioning(/enable_testing|CTest/, "ctest"), /^project\(\s*([\w.-]+)/im)],
  [/^(?:GNUm|M)akefile$/, plain([], ({ text }) => /^(?:test|check)(?=\s*:)/m.exec(text)?.[0].replace(/^/, "make "))],
];

/** Every manifest, shallowest first. */
export function readManifests(view: View, modules: Modules): Manifest[] {
  const resolveFrom = (file: ViewFile) => (language: string, specifier: string) => {
    const found = modules.resolve({ ...file, language }, specifier);
    return found.kind === "module" ? found.module.files[0] : undefined;
  };
  const named = [...view.files.values()].map((file) => ({ file, name: posix.basename(file.path) }));
  return READERS.flatMap(([pattern, read]) => {
    const files = named.flatMap(({ file, name }) => (pattern.test(name) ? file : []));
    return [...groupBy(files, ({ path }) => posix.dirname(path)).values()].flatMap(([file]) =>
      file ? read(new Source(view, file, resolveFrom(file))) : [],
    );
  }).sort((a, b) => a.path.split("/").length - b.path.split("/").length);
}
