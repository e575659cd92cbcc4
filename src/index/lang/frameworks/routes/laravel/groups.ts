import type { Form } from "../../../forms/form.js";
import { member } from "../../../term.js";
import { callsAfter, callsBefore } from "../chains.js";
import { inFile, ownFile, routerAt } from "../routers.js";
import { mount } from "../vocabulary.js";

/** What a call is told by the calls chained before and after it, and by a table among its arguments. */
export function settingsOf(form: Form, ...names: string[]): Form[] {
  const given = [...callsBefore(form), ...callsAfter(form)].flatMap((it) => (names.includes(it.name) ? it.args : []));
  return [...given, form.option(...names) ?? []].flat().flatMap(({ each }) => each);
}

export const textsOf = (form: Form, ...names: string[]) => settingsOf(form, ...names).flatMap(({ text }) => text ?? []);

/** `auth:sanctum`, or the class of `Authenticate::class`. */
export const guardIn = (form: Form) => (form.name === "class" ? form.on : form);

const blockAround = (form: Form) => form.within(({ is, parent }) => is === "function" && parent?.name === "group");

/** The groups around a call in its own file, the outermost first. */
export function groupsAround(form: Form): Form[] {
  const group = blockAround(form)?.parent;
  return group ? [...groupsAround(group), group] : [];
}

function routerAround(form: Form) {
  const block = blockAround(form);
  return block ? routerAt(block) : ownFile(form);
}

/** What every route has from its own chain and its groups. `name` is the end of its name. */
export const surroundingsOf = (form: Form, name: string | undefined) => ({
  on: routerAround(form),
  guards: settingsOf(form, "middleware").map(guardIn),
  name:
    name &&
    groupsAround(form)
      .flatMap((it) => textsOf(it, "name", "as"))
      .join("") + name,
});

/** The handler for a method of `Orders::class`, or of a class that a string names. */
export function methodOf(type: Form | undefined, action: string) {
  if (type?.name === "class" && type.on) return { symbol: member(type.on.term, action) };
  return type?.text ? { handler: `${type.text.split("\\").at(-1)}.${action}` } : {};
}

/** The file of `base_path('routes/api.php')` or `__DIR__.'/auth.php'`. */
const fileIn = (form: Form) =>
  inFile((form.is === "call" ? form.args[0] : form)?.template.text.replace(/.*\uE000/, ".") ?? "");

export function readGroup(form: Form) {
  const { on, guards } = surroundingsOf(form, undefined);
  const routes = form.args.at(-1);
  const child = routes && (routes.is === "function" ? routerAt(routes) : fileIn(routes));
  return child && mount(form, { on, child, prefix: settingsOf(form, "prefix")[0], guards });
}

export const readRouting = (form: Form) =>
  ["web", "api"].flatMap((group) => {
    const prefix = group === "api" ? (form.option("apiPrefix") ?? "api") : "";
    return form.option(group)?.each.map((it) => mount(form, { child: fileIn(it), prefix, guards: [group] })) ?? [];
  });

export function readRequired(path: Form) {
  const whole = path.parent?.is === "call" ? path.parent : path;
  const isRequired = /^(?:require|include)/.test(whole.node.parent?.type ?? "");
  return isRequired && mount(path, { on: routerAround(path), child: fileIn(whole) });
}
