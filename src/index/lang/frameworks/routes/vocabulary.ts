import { HOLE, type Notes } from "../../../../base/core/ends.js";
import { MASK } from "../../../../base/core/redact.js";
import { ANY_METHOD, ROUTES, type RouteNotes } from "../../../../base/core/routes.js";
import { clip, oneLine } from "../../../../base/core/text.js";
import type { Draft } from "../../draft.js";
import type { EndDraft } from "../../ends.js";
import { Form, type Template } from "../../forms/form.js";
import { type Term, UNKNOWN } from "../../term.js";
import { heldBy, type Router, routerAt, scopeOf } from "./routers.js";

/** A path in any framework's syntax: an expression, plain text, or several of them in a row. */
export type Path = Form | string | Template | undefined | readonly Path[];

function templateOf(path: Path): Template {
  if (path === undefined || typeof path === "string") return { text: path ?? "", holes: [] };
  if (path instanceof Form) return path.template;
  if ("holes" in path) return path;
  const parts = path.map(templateOf);
  return { text: parts.map(({ text }) => text).join(""), holes: parts.flatMap(({ holes }) => holes) };
}

type Guards = readonly (Form | string | undefined)[];

/** What to call a guard. Its arguments are left out, since they may hold anything. */
const guardName = (guard: Guards[number]) =>
  (guard instanceof Form ? (guard.is === "text" ? guard.text : guard.path) : guard) || [];

interface Parts extends Omit<RouteNotes, "on" | "child" | "target" | "wrapper" | "guards"> {
  on?: Router | undefined;
  child?: Router | undefined;
  target?: Router | undefined;
  wrapper?: Router | undefined;
  guards?: Guards | undefined;
}

/** A URL's query and its password bear on no link, and may be secret. So may a long random segment behind a host. */
const withoutSecrets = (url: string): string =>
  url
    .replace(/([?#]).*/s, "$1")
    .replace(/(?<=\/\/)[^/]*@/, (user) => (user.includes(HOLE) ? user.replace(/[^\uE000@]/g, "") : ""))
    .replace(
      /^(https?:\/\/[^/]+)(.*)/s,
      (_, host: string, path: string) =>
        host + path.replace(/[\w:-]{24,}/g, (it) => (/[a-z]\d+[a-z]/i.test(it) ? MASK : it)),
    );

/** An end with no parts left over that say nothing. */
function endOf(place: Form, path: Path, parts: Parts, refs: Record<string, Term[]> = {}): EndDraft {
  const { text, holes } = templateOf(path);
  const notes: Record<string, Notes[string]> = {};
  refs.holes = holes.map(({ held }) => (held.is === "name" || held.is === "call" ? held.term : UNKNOWN));
  for (const [name, value] of Object.entries(parts)) {
    if (value === undefined) continue;
    if (name === "guards") {
      if (value.length > 0) notes.guards = (value as Guards).flatMap(guardName);
    } else if (typeof value === "object" && !Array.isArray(value)) {
      const { name: own, term = UNKNOWN, holder } = value as Router;
      notes[name] = own;
      refs[name] = holder ? [term, holder] : [term];
    } else notes[name] = value;
  }
  const side = parts.is === "request" ? "uses" : "provides";
  const key = parts.is === "request" || parts.is === "client" ? withoutSecrets(text) : text;
  return { kind: ROUTES.kind, group: ROUTES.group, side, key, at: place.at, notes, refs };
}

const METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT|WS)$/;

/** Whatever is no method's name, such as `all` or `route`, stands for any method. */
const methodsOf = (names: string | undefined | readonly (string | undefined)[]): string[] => {
  const methods = [names]
    .flat()
    .map((name = "") => (METHOD.test(name.toUpperCase()) ? name.toUpperCase() : ANY_METHOD));
  return methods.length > 0 ? [...new Set(methods)] : [ANY_METHOD];
};

type Action = Pick<
  Parts,
  "isAction" | "needsPrefix" | "replaces" | "controller" | "action" | "isOperation" | "ignoresCase" | "hasFormat"
>;

interface Route
  extends Action,
    Pick<Parts, "on" | "guards" | "keepsSlash" | "needsHandler" | "needsMount" | "inFile" | "members" | "name"> {
  method?: string | undefined | readonly (string | undefined)[];
  path: Path;
  /** A name, a function written in place or a call that wraps either; or the end of a qualified name, as `Orders.show`. */
  handler?: Form | string | undefined;
  /** It is no route if this turns out to have routes of its own. */
  child?: Router;
  /** The handler, if no form names it. By default it is the definition that `place` decorates. */
  symbol?: Term | undefined;
}

/** What a wrapper such as `catchErrors(show)` or `this.show.bind(this)` runs. */
function unwrapped(handler: Form): Form {
  if (handler.is !== "call") return handler;
  // Texts after it are settings, as in `permit(show, "admin")`.
  const args = handler.args.filter(({ is }, at) => at === 0 || is !== "text");
  const inner = handler.name === "bind" ? handler.on : args.at(-1);
  return inner && (inner.is === "function" || inner.is === "call" || (inner.is === "name" && args.length === 1))
    ? unwrapped(inner)
    : handler;
}

/** A function written in place becomes a symbol, named as its route is written. */
function handlerTerm(handler: Form, name: string): Term {
  const { is, node, forms } = handler;
  if (is !== "function") return handler.term;
  const bodyStart = node.field("body")?.start;
  return forms.facts.enclose(node, { name, kind: "function", at: node.start, bodyStart }).term;
}

export function route(place: Form, { method, path, handler, symbol, ...parts }: Route): EndDraft {
  const owner: Draft | undefined = place.decorated;
  const name = oneLine(`${methodsOf(method).join(",")} ${templateOf(path).text.replaceAll(HOLE, "…") || "/"}`);
  const term = symbol ?? (handler instanceof Form ? handlerTerm(unwrapped(handler), clip(name, 100)) : owner?.term);
  const last = handler instanceof Form ? unwrapped(handler) : undefined;
  const factory = last?.is === "name" && last !== handler && last.parent ? [last.parent.term] : [];
  const spelled = typeof handler === "string" ? { handler } : undefined;
  const scope = scopeOf(parts.on?.origin ?? place);
  const notes = { is: "route", methods: methodsOf(method), scope, ...spelled, ...parts } as const;
  const names =
    spelled?.handler.split(".").slice(-1) ??
    parts.members?.flatMap((it) => it.split(" ")[1] ?? []) ??
    (parts.action ? [parts.action] : []);
  return { ...endOf(place, path, notes, { symbols: term ? [term] : [], factory }), owner, names };
}

interface Mount extends Pick<Parts, "needsMount" | "isFallback" | "on" | "guards" | "replaces" | "inFile"> {
  child: Router;
  prefix?: Path;
  /** What answers the child's routes, where those are only described. */
  handler?: Form | undefined;
}

/** Puts a router's routes under another's. A call that makes a group is a mount whose child is `routerAt(call)`. */
export const mount = (place: Form, { prefix, handler, ...parts }: Mount): EndDraft =>
  endOf(
    place,
    prefix,
    { is: "mount", ...parts },
    { symbols: handler ? [handlerTerm(unwrapped(handler), `handler of ${place.args[0]?.name}`)] : [] },
  );

/** A group has a prefix, even if no mount of it is found. */
export const someGroup = (place: Form, child: Router): EndDraft =>
  mount(place, { child, prefix: HOLE, isFallback: true });

interface Setting extends Pick<Parts, "guards" | "inFile"> {
  on: Router;
  prefix?: Path;
}

/** Gives a router a prefix and guards of its own, wherever it is mounted. */
export const prefixed = (place: Form, { prefix, ...parts }: Setting): EndDraft =>
  endOf(place, prefix, { is: "prefix", ...parts });

/**
 * Guards what is registered on a router from here on, or only what lies under a prefix, or a handler wherever it is
 * registered. It is no guard if `unless` turns out to have routes.
 */
export const guarded = (place: Form, { prefix, unless, ...parts }: Setting & { unless?: Router }): EndDraft =>
  endOf(place, prefix, { is: "guard", child: unless, ...parts });

/** A path that the definition around `place` holds or returns, or that a table in it has under a dotted `name`. */
export const constant = (place: Form, path: Path, name?: string): EndDraft =>
  endOf(place, path, { is: "constant", name });

interface Controller extends Pick<Parts, "guards" | "only" | "except" | "skips" | "area" | "hasOperations"> {
  prefix?: Path;
}

/** Says something of the class that `place` is in or annotates. */
export const controller = (place: Form, { prefix, ...parts }: Controller): EndDraft => ({
  ...endOf(place, prefix, { is: "controller", ...parts }),
  owner: place.decorated,
});

/**
 * The mounts that come of handing a router to functions, as in `users.Register(v1)`. `made` is the call that makes it,
 * or the name of the parameter that it is.
 */
export function passedOn(made: Form, on: Router): EndDraft[] {
  const { parent, forms } = made;
  const name = made.is === "name" ? made : parent?.is === "binding" && parent.value === made ? parent.key : undefined;
  const [binder] = name ? forms.bindersOf(name) : [];
  const isSame = (it: Form) => it.path === name?.path && forms.bindersOf(it)[0] === binder;
  return (name ? forms.named(name.name, "name").filter(isSame) : [made]).flatMap((use) => {
    const call = use.parent;
    const position = call?.is === "call" ? call.args.indexOf(use) : -1;
    return call && position >= 0 ? endOf(call, "", { is: "mount", on, child: heldBy(call.term), position }) : [];
  });
}

export interface Request extends Pick<Parts, "target" | "wrapper" | "needsClient" | "isNamed" | "isWholeName"> {
  method?: string | undefined;
  url: Path;
  /** What it is sent with, if that may have a base URL. One that is not found has an unknown base. */
  client?: Router | undefined;
}

export const request = (place: Form, { method, url, client, ...parts }: Request): EndDraft =>
  endOf(place, url, { is: "request", methods: methodsOf(method), on: client, scope: scopeOf(place), ...parts });

interface Client extends Pick<Parts, "target" | "wrapper" | "needsClient"> {
  /** By default, the result of `place`. */
  self?: Router;
  base?: Path;
  /** The client that it hands its requests to, if it is a wrapper. */
  client?: Router | undefined;
  /** The method that it always uses. */
  method?: string | undefined;
}

/** Makes a client with a base URL, or one that sends its requests straight to an application, as a test's does. */
export const client = (place: Form, { self = routerAt(place), base, client, method, ...parts }: Client): EndDraft =>
  endOf(place, base, {
    is: "client",
    child: self,
    on: client,
    ...(method && { methods: methodsOf(method) }),
    ...parts,
  });
