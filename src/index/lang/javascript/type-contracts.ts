import { setOf } from "../spelling.js";
import type { SyntaxNode } from "../syntax.js";
import {
  type Base,
  enclosing,
  hasError,
  namedType,
  type Range,
  type TypeReader,
  type TypeReading,
  UNKNOWN_TYPE,
  type Written,
} from "../type-contract.js";
import { spelling } from "../world.js";
import { hasStaticName, nameOf } from "./names.js";
import { bodyOf, isRest, lastName, parametersOf, textOf, writtenOf } from "./written-types.js";
import { declaredResult, holderOf, keysBehind, keysHeldBy, typeOfValue } from "./written-values.js";

const FUNCTION = /^(?:arrow_function|method_definition|(?:generator_)?function(?:_declaration|_expression)?)$/;
const COMPONENT = /^(?:React\.)?(?:FC|VFC|FunctionComponent)$/;

function typeParametersOf(node: SyntaxNode): Range {
  const all = node.field("type_parameters")?.children ?? [];
  return { fewest: all.filter((it) => !it.field("value")).length, most: all.length };
}

function basesOf(node: SyntaxNode, reading: TypeReading): Base[] {
  const clauses = node.child("class_heritage")?.children ?? node.childrenOf("extends_type_clause");
  return clauses.flatMap((clause): Base[] => {
    if (clause.type === "extends_clause")
      return [{ type: namedType(lastName(clause.field("value")), reading), role: "class" }];
    const role = clause.type === "implements_clause" ? "promise" : "class";
    return clause.children.map((type) => ({ type: writtenOf(type, reading), role }));
  });
}

function readType(node: SyntaxNode, reading: TypeReading): void {
  const name = node.field("name");
  const isInterface = node.type === "interface_declaration";
  const place = name ? reading.mention(name) : { name: "class", line: reading.mention(node).line };
  // An interface of its name declares more members of a class.
  const isMerged = name !== undefined && spelling(name.text, String.raw`\binterface `).test(node.source);
  const isExcused = node.type.includes("class") && (isMerged || isExpectedToFail(node));
  const body = bodyOf(node.field("body"), reading);
  reading.types.push({
    ...place,
    ...body,
    form: isInterface ? "record" : "class",
    bases: isExcused ? [{ type: UNKNOWN_TYPE, role: "class" }] : basesOf(node, reading),
    isAbstract: node.type === "abstract_class_declaration" || enclosing(node, /^ambient_declaration$/) !== undefined,
    typeParameters: typeParametersOf(node),
  });
  const [first, ...others] =
    node.field("body")?.children.filter((it) => it.field("name")?.text === "constructor") ?? [];
  // The props of a class component are not its constructor's to declare.
  if (name && first && others.length === 0 && !/Component\b/.test(node.child("class_heritage")?.text ?? ""))
    readFunction(first, name, reading);
}

function readFunction(node: SyntaxNode, name: SyntaxNode | undefined, reading: TypeReading): void {
  // Defaults that are set beside a component make its props optional.
  if (!name || node.child("get") || node.child("set") || node.source.includes(`${name.text}.defaultProps`)) return;
  const parameters = parametersOf(node).map((it) => (isRest(it) ? UNKNOWN_TYPE : writtenOf(it.field("type"), reading)));
  reading.values.push({ ...reading.mention(name), parameters, results: [declaredResult(node, reading)] });
}

function readPattern(pattern: SyntaxNode, type: Written, reading: TypeReading): void {
  if (type.kind === "unknown" || isExpectedToFail(pattern)) return;
  for (const entry of pattern.children) {
    const key = entry.field("key") ?? entry.field("left") ?? entry;
    if (!/^(?:shorthand_)?property_identifier/.test(key.type)) continue;
    reading.uses.push({ kind: "read", ...reading.mention(key), type });
    const inner = entry.field("value");
    if (inner?.type === "object_pattern") readPattern(inner, { kind: "member", of: type, key: key.text }, reading);
  }
}

/** A variable, a field or a parameter. */
function readHolder(node: SyntaxNode, reading: TypeReading): void {
  const [name, annotation, value] = [node.field("name"), node.field("type"), node.field("value")];
  const type = annotation?.children[0];
  if (annotation && (name ?? node.field("pattern"))?.type.endsWith("identifier"))
    expect(value, () => writtenOf(annotation, reading), reading);
  const pattern = name ?? node.field("pattern");
  if (pattern?.type === "object_pattern")
    readPattern(pattern, annotation ? writtenOf(annotation, reading) : typeOfValue(value, reading), reading);
  if (!name?.type.endsWith("identifier")) return;
  if (type?.type === "function_type") readFunction(type, name, reading);
  else if (type && COMPONENT.test(type.field("name")?.text ?? "") && !node.source.includes(".defaultProps")) {
    const props = writtenOf(type.field("type_arguments")?.children[0], reading);
    reading.values.push({ ...reading.mention(name), parameters: [props] });
  } else if (!type && value && FUNCTION.test(value.type)) readFunction(value, name, reading);
  else if (/^(?:program|export_statement)$/.test(node.parent?.parent?.type ?? "")) {
    const keys = keysHeldBy(node);
    if (keys) reading.values.push({ ...reading.mention(name), keys });
  }
}

/** Whether a comment in a node, or on the line above it, tells the compiler to pass over an error. */
function isExpectedToFail({ source, start, end }: SyntaxNode): boolean {
  const above = source.lastIndexOf("\n", source.lastIndexOf("\n", start) - 1);
  return source.slice(Math.max(above, start - 400, 0), end).includes("@ts-");
}

/** Whether a literal or an element spreads something that is declared `any`, and so is `any` as a whole. */
function spreadsAny({ children, source }: SyntaxNode): boolean {
  return children.some(({ text }) => {
    const [, operand] = /^\{?\.\.\.(.*)/s.exec(text) ?? [];
    const [name] = /^[\w$]+/.exec(operand ?? "") ?? [];
    return (
      /\bas any\b/.test(operand ?? "") ||
      (name !== undefined && spelling(name, "", String.raw`\??: any\b(?!\[)`).test(source))
    );
  });
}

const MAY_HOLD_LITERAL = setOf("object array string parenthesized_expression jsx_expression ternary_expression");

/** Records the literals in a value that has to be of some type. */
function expect(node: SyntaxNode | undefined, typeOf: () => Written, reading: TypeReading): void {
  const keys = node?.type === "identifier" ? keysBehind(node, reading) : undefined;
  if (!node || !(keys || MAY_HOLD_LITERAL.has(node.type))) return;
  const type = typeOf();
  if (type.kind === "unknown" || isExpectedToFail(node)) return;
  const { line } = reading.mention(node);
  const value = textOf(node);
  if (value !== undefined) reading.uses.push({ kind: "text", line, type, value });
  // A literal that is not written in place may have more fields than are asked for.
  else if (keys) reading.uses.push({ kind: "literal", line, type, given: [], implied: keys, isOpen: false });
  else if (node.type === "array")
    for (const child of node.children) expect(child, () => ({ kind: "element", of: type }), reading);
  else if (node.type === "object") {
    const entries = node.children.map((it) => ({
      key: it.type === "spread_element" ? undefined : (it.field("key") ?? it.field("name") ?? it),
      value: it.field("value"),
    }));
    if (!hasError(node) && !spreadsAny(node)) readLiteral({ line, type, entries }, reading);
  } else for (const child of node.children) if (child.role !== "condition") expect(child, () => type, reading);
}

interface Literal {
  line: number;
  type: Written;
  /** A spread has no key. */
  entries: { key: SyntaxNode | undefined; value: SyntaxNode | undefined }[];
  implied?: string[];
}

function readLiteral({ entries, ...literal }: Literal, reading: TypeReading): void {
  const given = entries.flatMap(({ key, value }) => {
    if (!hasStaticName(key)) return [];
    expect(value, () => ({ kind: "member", of: literal.type, key: nameOf(key) }), reading);
    return { name: nameOf(key), line: reading.mention(key).line };
  });
  reading.uses.push({ kind: "literal", ...literal, given, isOpen: given.length < entries.length });
}

function readElement(node: SyntaxNode, reading: TypeReading): void {
  const written = node.field("name");
  const name = lastName(written);
  if (!name || (name === written && /^[a-z]/.test(name.text)) || isExpectedToFail(node) || hasError(node)) return;
  if (spreadsAny(node)) return;
  const attributes = node.fields("attribute").map((it) => {
    const [key, value] = it.type === "jsx_attribute" ? it.children : [];
    return { key, value };
  });
  // These are the framework's or a styling library's, and a name that is no identifier is never checked.
  const isFree = (key = "") => /^(?:key|ref|children|css|tw)$|[-:]/.test(key);
  const implied = attributes.flatMap(({ key }) => (key && isFree(key.text) ? key.text : []));
  if (node.type === "jsx_opening_element") implied.push("children");
  const { line } = reading.mention(name);
  const type: Written = { kind: "parameter", name: name.text, line, at: 0 };
  readLiteral({ line, type, entries: attributes.filter(({ key }) => !isFree(key?.text)), implied }, reading);
}

function readCall(node: SyntaxNode, reading: TypeReading): void {
  const name = lastName(node.field("function") ?? node.field("constructor"));
  if (!name || /^(?:call|apply|bind)$/.test(name.text)) return;
  for (const [at, argument] of (node.field("arguments")?.children ?? []).entries()) {
    if (argument.type === "spread_element") break;
    expect(argument, () => ({ kind: "parameter", ...reading.mention(name), at }), reading);
  }
}

function resultOf(callable: SyntaxNode | undefined, reading: TypeReading): Written {
  const type = callable?.field("return_type")?.child("generic_type");
  if (!callable || callable.child("*")) return UNKNOWN_TYPE;
  const declared = callable.parent?.type === "variable_declarator" ? callable.parent.field("type") : undefined;
  if (declared && !callable.field("return_type") && !callable.child("async"))
    return { kind: "returned", of: writtenOf(declared, reading) };
  if (!callable.child("async")) return writtenOf(callable.field("return_type"), reading);
  const isPromise = type?.field("name")?.text === "Promise";
  return isPromise ? writtenOf(type.field("type_arguments")?.children[0], reading) : UNKNOWN_TYPE;
}

/** A switch has to cover an enum only if its default takes the value for `never`. */
function readSwitch(node: SyntaxNode, reading: TypeReading): void {
  const fallback = node.child("switch_default")?.text ?? "";
  if (!/(?::|satisfies)\s*never\b|\bassert(?:Never|Unreachable)\(/.test(fallback)) return;
  if (/\bas (?:never|any)\b|@ts-/.test(fallback)) return;
  const names = node.childrenOf("switch_case").map((it) => it.field("value")?.field("property"));
  const cases = names.flatMap((name) => (name ? reading.mention(name) : []));
  const { line } = reading.mention(node.child("switch_default") ?? node);
  if (cases.length === names.length) reading.uses.push({ kind: "match", line, cases, mayBeNarrowed: true });
}

function readTypeArguments(name: SyntaxNode, reading: TypeReading): void {
  const whole = name.parent?.type === "nested_type_identifier" ? name.parent : name;
  const holder = whole.role === "name" ? whole.parent : undefined;
  if ((holder && holder.type !== "generic_type") || isExpectedToFail(name)) return;
  const count = holder?.field("type_arguments")?.children.length ?? 0;
  reading.uses.push({ kind: "arguments", ...reading.mention(name), count });
}

function read(node: SyntaxNode, reading: TypeReading): void {
  const name = node.field("name");
  switch (node.type) {
    case "class":
    case "class_declaration":
    case "abstract_class_declaration":
    case "interface_declaration":
      readType(node, reading);
      break;
    case "type_alias_declaration": {
      const alias = { aliased: writtenOf(node.field("value"), reading), typeParameters: typeParametersOf(node) };
      if (name) reading.types.push({ ...reading.mention(name), form: "alias", members: [], bases: [], ...alias });
      break;
    }
    case "enum_declaration": {
      const members = (node.field("body")?.children ?? []).map((it) => reading.mention(it.field("name") ?? it));
      if (name) reading.types.push({ ...reading.mention(name), form: "enum", members, bases: [], isGuarded: true });
      break;
    }
    case "function_declaration":
    case "function_signature":
    case "method_definition":
    case "method_signature":
    case "abstract_method_signature":
      if (name?.text !== "constructor") readFunction(node, name, reading);
      break;
    case "variable_declarator":
    case "public_field_definition":
    case "property_signature":
    case "required_parameter":
      readHolder(node, reading);
      break;
    case "satisfies_expression":
      expect(node.children[0], () => writtenOf(node.children[1], reading), reading);
      break;
    case "return_statement":
      expect(node.children[0], () => resultOf(enclosing(node, FUNCTION), reading), reading);
      break;
    case "arrow_function":
      expect(node.field("body"), () => resultOf(node, reading), reading);
      break;
    case "call_expression":
    case "new_expression":
      readCall(node, reading);
      break;
    case "jsx_opening_element":
    case "jsx_self_closing_element":
      readElement(node, reading);
      break;
    case "lookup_type": {
      const type = writtenOf(node, reading);
      if (type.kind === "member" && !isExpectedToFail(node))
        reading.uses.push({ kind: "read", line: reading.mention(node).line, type: type.of, name: type.key });
      break;
    }
    case "assignment_expression": {
      const target = node.field("left");
      if (target?.type === "identifier")
        expect(node.field("right"), () => writtenOf(holderOf(target)?.field("type"), reading), reading);
      break;
    }
    case "switch_body":
      readSwitch(node, reading);
      break;
    case "type_identifier":
      readTypeArguments(node, reading);
      break;
    case "extends_clause": {
      // Without type arguments it may be a value of the same name, which needs none.
      const [base, count] = [lastName(node.field("value")), node.field("type_arguments")?.children.length];
      if (base && count) reading.uses.push({ kind: "arguments", ...reading.mention(base), count });
    }
  }
}

export const types: TypeReader = {
  read,
  // No compiler holds plain JavaScript to a type.
  skips: (languageId, text) => !/^(?:typescript|tsx)$/.test(languageId) || /^\/\/\s*@(?:ts-nocheck|flow)/m.test(text),
  hasPromises: true,
  universal: setOf("constructor toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable"),
};
