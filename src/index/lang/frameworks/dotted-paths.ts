import type { Form } from "../forms/form.js";
import { type Framework, matches, uses } from "../forms/framework.js";

const NAME = String.raw`[A-Za-z_]\w{0,80}`;
const DOTTED = `${NAME}(?:[.$]${NAME}){0,15}`;
const PATH = `${NAME}(?:(?:[.$]${DOTTED})(?::${DOTTED})?|:${DOTTED})`;

/** The name of a file or of a host. */
const OTHER =
  /\.(?:py[ci]?|html?|txt|json|ya?ml|toml|[cm]?[jt]sx?|css|md|rst|csv|xml|png|svg|jpg|gz|zip|cfg|ini|log|sh|com|org|net|io)$/;

/** The functions that import what their first argument names. */
const LOADER =
  /(?:^|\.)(?:patch(?:\.(?:dict|multiple))?|monkeypatch\.(?:set|del)attr|import_(?:string|module|object|from_string)|__import__|include|from_object|(?:config_from|load)_object|resolve_name|locate|uvicorn\.run)$/;

/** What stands before a path that a program loads, where it could otherwise be any two words. */
const LOADS =
  /(?:\s-m|"-m",|\s-A|--app|_(?:MODULE|APP|CLASS)|\b(?:class|factory|callable|module)["']?|["']\(\)["'])[ \t"'=:]{1,6}$/;

function path(key: string, at: number, isLoaded: boolean) {
  const names = key.split(/[.:$]/);
  return uses("path", key, at, { names, ...(isLoaded && { notes: { isLoaded } }) });
}

/** A name that something is given leads nowhere, and a patch may make what it does not find. */
function isOwnName(form: Form): boolean {
  const { parent } = form;
  if (parent?.is === "pair")
    return parent.value === form && /^(?:name|task)$/.test(parent.name) && !parent.parent?.path.endsWith("patch");
  if (parent?.is !== "call") return false;
  const isLenient = parent.option("create")?.node.type === "true" || parent.option("raising")?.node.type === "false";
  return (
    isLenient ||
    /^(?:send_task|signature|subtask|getLogger|get_logger|assertLogs|has_perm|reverse(?:_lazy)?|redirect)$/.test(
      parent.name,
    )
  );
}

const inPython = matches(new RegExp(`["']${PATH}(?=["'])`, "g"), (match, forms) => {
  const [key, index] = [match[0].slice(1), match.index + 1];
  const form = OTHER.test(key) && key.split(".").length === 2 ? undefined : forms.at(index, "text");
  if (form?.text !== key || isOwnName(form)) return undefined;
  const { parent } = form;
  const isArgument = parent?.is === "call" && parent.args[0] === form && LOADER.test(parent.path);
  const setting = form.within(({ is }) => is !== "list" && is !== "table" && is !== "pair");
  const isSetting =
    setting?.is === "binding" && /^(?:[A-Z][A-Z\d_]+|handler\d+|pytest_plugins|default_app_config)$/.test(setting.name);
  const isKey = parent?.is === "pair" && parent.value !== form;
  const isLoaded =
    isArgument ||
    (isSetting && !isKey) ||
    /_SETTINGS_MODULE["'],\s*["']$/.test(forms.root.source.slice(Math.max(0, index - 40), index));
  return (isLoaded || /[.:].*\.|:/.test(key)) && path(key, index, isLoaded);
});

const inSettings = matches(
  new RegExp(String.raw`(?<![\w.$/@:\\{-])${PATH}(?![\w.$/@:-]|["']?[ \t]*(?::\s|=))`, "g"),
  (match) => {
    const { 0: key, index, input } = match;
    const before =
      input
        .slice(Math.max(0, index - 200), index)
        .split("\n")
        .at(-1) ?? "";
    if (OTHER.test(key) || /(?:^|\s)(?:#|\/\/|;|<!--)|^\s*(?:image:|user:|FROM |USER )|chown/.test(before))
      return undefined;
    const isLoaded = LOADS.test(before) || /:|\.[A-Z]\w*[a-z]\w*$/.test(key);
    return (isLoaded || /\..*\./.test(key)) && path(key, index, isLoaded);
  },
);

export const dottedPaths: Framework[] = [
  {
    languages: ["python"],
    rules: [
      inPython,
      // The entry points of a `setup.py`.
      matches(new RegExp(String.raw`=(?<=["'][\w.-]{1,60} ?=) ?(${DOTTED}:${DOTTED})["' ]`, "g"), (it) =>
        path(it[1] as string, it.index, true),
      ),
    ],
  },
  { languages: ["data", "config", "bash"], rules: [inSettings] },
  // XML, a Procfile, and a list of Java's services.
  {
    languages: ["text"],
    when: /^(?:<\?xml|<(?:beans|manifest|project|web-app)\b|(?:web|worker|release): |(?:#.*\n|\n){0,40}(?:[a-z]\w*\.){2,}[A-Z][\w$]*\n)/,
    rules: [inSettings],
  },
];
