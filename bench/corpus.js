import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";

/**
 * The repositories that are measured. `symbol` is asked for its callers, `edit` is the file that is edited, and
 * `back` is how many commits away the other end of a checkout is. The calls in the folders of `callers` are scored,
 * and `flags` are what libclang needs to read them.
 * One with no `symbol` serves only for checking a change.
 * For that, `check` gives the language, and the files that its compiler judges. Nothing is tuned on what is held out.
 */
export const CORPUS = [
  {
    name: "hono",
    url: "honojs/hono",
    commit: "28a9c128",
    symbol: "compose",
    edit: "src/compose.ts",
    back: 400,
    callers: ["src"],
    check: { language: "TypeScript", sources: /^src\/(?!.*\.test\.).*\.tsx?$/ },
  },
  {
    name: "vite",
    url: "vitejs/vite",
    commit: "a98c8d95",
    symbol: "resolveConfig",
    edit: "packages/vite/src/node/config.ts",
    back: 400,
    callers: ["packages/vite/src"],
    check: { language: "TypeScript", sources: /^packages\/vite\/src\/(?!.*__tests).*\.ts$/, isHeldOut: true },
  },
  {
    name: "flask",
    url: "pallets/flask",
    commit: "2ac89889",
    symbol: "render_template",
    edit: "src/flask/app.py",
    back: 400,
    callers: ["src", "tests"],
    check: { language: "Python", sources: /^(?:src\/)?flask\/.*\.py$/ },
  },
  {
    name: "pytest",
    url: "pytest-dev/pytest",
    commit: "df87db7b",
    symbol: "getfslineno",
    edit: "src/_pytest/fixtures.py",
    back: 400,
    callers: ["src"],
    check: { language: "Python", sources: /^src\/.*\.py$/, isHeldOut: true },
  },
  { name: "sympy", url: "sympy/sympy", commit: "e950d313", symbol: "trigsimp", edit: "sympy/core/expr.py", back: 200 },
  {
    name: "gin",
    url: "gin-gonic/gin",
    commit: "dcaa4296",
    symbol: "cleanPath",
    edit: "gin.go",
    back: 400,
    callers: ["."],
    check: { language: "Go", sources: /^(?!examples\/|vendor\/|Godeps\/|testdata\/).*\.go$/ },
  },
  {
    name: "cobra",
    url: "spf13/cobra",
    commit: "adbc8813",
    check: { language: "Go", sources: /\.go$/, isHeldOut: true },
  },
  {
    name: "ripgrep",
    url: "BurntSushi/ripgrep",
    commit: "3fce3b5b",
    callers: ["crates", "tests"],
    check: { language: "Rust", sources: /(?:^|\/)src\/.*\.rs$|^crates\/core\/.*\.rs$/ },
  },
  {
    name: "clap",
    url: "clap-rs/clap",
    commit: "6982fb1c",
    callers: ["clap_builder", "clap_complete", "clap_derive", "clap_lex", "clap_mangen", "tests/builder"],
    check: { language: "Rust", sources: /^(?:clap_\w+\/)?src\/(?!_).*\.rs$/, isHeldOut: true },
  },
  {
    name: "gson",
    url: "google/gson",
    commit: "9835b6f9",
    // Some of its commits hold a copy of Maven, which a clone without large blobs cannot check out.
    leftOut: "*.tar.gz",
    callers: ["gson/src", "extras/src"],
    check: { language: "Java", sources: /^gson\/src\/main\/java\/com\/.*\.java$/ },
  },
  {
    name: "jackson-core",
    url: "FasterXML/jackson-core",
    commit: "b367da1c",
    callers: ["src/main/java", "src/test/java"],
    check: { language: "Java", sources: /^src\/main\/java\/com\/.*\.java$/, isHeldOut: true },
  },
  {
    name: "jq",
    url: "jqlang/jq",
    commit: "579e6f76",
    // Its parser and lexer are marked as generated, so Synap skips them.
    callers: ["src/*.[ch]", ":!src/parser.*", ":!src/lexer.*"],
    flags: ["-I.", "-Isrc", "-Ivendor", "-D_GNU_SOURCE", "-DUSE_DECNUM", "-DIEEE_8087"],
  },
  {
    name: "libuv",
    url: "libuv/libuv",
    commit: "6179e7af",
    // What it builds on Linux, with its tests.
    callers: [
      "include",
      ":(glob)src/*",
      "test/*.[ch]",
      ":!test/runner-win.*",
      ...`async core dl fs getaddrinfo getnameinfo internal linux loop loop-watcher pipe poll process procfs-exepath proctitle
        random-devurandom random-getrandom random-sysctl-linux signal stream tcp thread tty udp`
        .split(/\s+/)
        .map((name) => `src/unix/${name}.[ch]`),
    ],
    flags: ["-Iinclude", "-Isrc", "-D_GNU_SOURCE"],
  },
  {
    name: "leveldb",
    url: "google/leveldb",
    commit: "78a352f4",
    callers: ["db", "helpers", "include", "port", "table", "util", ":!*windows*"],
    flags: ["-std=c++17", "-I.", "-Iinclude", "-DLEVELDB_PLATFORM_POSIX"],
  },
  {
    name: "yaml-cpp",
    url: "jbeder/yaml-cpp",
    commit: "c3f81127",
    callers: ["include", "src", "util", "test", ":!test/googletest-*", ":!test/cmake", ":!test/integration/gen_*"],
    flags: [
      "-std=c++17",
      "-Iinclude",
      "-Isrc",
      "-Itest",
      ...["googletest", "googlemock"].map((it) => `-isystemtest/googletest-1.16.0/${it}/include`),
    ],
  },
];

/**
 * The applications whose routes are scored. One has its true routes in the file `openapi`, or else in a list that its
 * framework printed. With `within`, only the routes of that folder count, and with `under` only
 * those whose paths start so.
 */
export const APPLICATIONS = [
  {
    name: "full-stack-fastapi-template",
    url: "fastapi/full-stack-fastapi-template",
    commit: "68adb40d",
    framework: "FastAPI",
  },
  { name: "microblog", url: "miguelgrinberg/microblog", commit: "a975ef6", framework: "Flask" },
  { name: "CTFd", url: "CTFd/CTFd", commit: "91ced62d", framework: "Flask, RESTX" },
  { name: "healthchecks", url: "healthchecks/healthchecks", commit: "29b5ec25", framework: "Django" },
  { name: "linkding", url: "sissbruecker/linkding", commit: "65813a7", framework: "Django, REST framework" },
  {
    name: "node-express-boilerplate",
    url: "hagopj13/node-express-boilerplate",
    commit: "179ae84",
    framework: "Express",
  },
  { name: "lobsters", url: "lobsters/lobsters", commit: "57268d76", framework: "Rails" },
  { name: "redmine", url: "redmine/redmine", commit: "890812e49", framework: "Rails", leftOut: "/config/locales/" },
  { name: "rubygems.org", url: "rubygems/rubygems.org", commit: "3c8ea0d4c", framework: "Rails" },
  { name: "BookStack", url: "BookStackApp/BookStack", commit: "6f1c54d01", framework: "Laravel", leftOut: "/lang/" },
  {
    name: "firefly-iii",
    url: "firefly-iii/firefly-iii",
    commit: "a95b82b14c",
    framework: "Laravel",
    leftOut: "/resources/",
  },
  {
    name: "komga",
    url: "gotson/komga",
    commit: "cba53ed3",
    framework: "Spring, Kotlin",
    openapi: "komga/docs/openapi.json",
    under: "/api/",
    leftOut: "/komga-*/",
  },
  {
    name: "Kavita",
    url: "Kareadita/Kavita",
    commit: "ed7e9d4a6",
    framework: "ASP.NET",
    openapi: "openapi.json",
    leftOut: "/UI/",
  },
  { name: "gotify", url: "gotify/server", commit: "d543a8a", framework: "gin", openapi: "docs/spec.json" },
];

/** For a day's work. The files of `sources` are edited, and the prompts are the subjects of the last `back` commits. */
export const LARGE = [
  { name: "babel", url: "babel/babel", commit: "1da3cfa1a2", sources: ":(glob)packages/*/src/**/*.ts", back: 1000 },
];

export const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 }).trim();

/** Clones a repository of the corpus at its pinned commit, so that the user's own clone is never written to. */
export function cloneTo(target, folder, { name, url, commit, leftOut }) {
  const source = join(folder, name);
  if (!existsSync(source)) throw new Error(`Clone https://github.com/${url} into ${source} first.`);
  git(".", "clone", "--quiet", "--shared", "--no-checkout", source, target);
  if (leftOut) git(target, "sparse-checkout", "set", "--no-cone", "/*", `!${leftOut}`);
  git(target, "checkout", "--quiet", "-B", "bench", commit);
  return target;
}

/** A file's text with one more function at its end. */
export function withFunction(path, name) {
  const added = {
    ".py": `\ndef ${name}():\n    pass`,
    ".go": `func ${name}() {}`,
    ".ts": `export function ${name}() {}`,
  };
  return `${readFileSync(path, "utf8")}\n${added[extname(path)]}\n`;
}
