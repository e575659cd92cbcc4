import { bounded } from "../builder.js";
import type { Draft } from "../draft.js";
import type { Extractor } from "../language.js";
import type { Scope } from "../scope.js";
import { hashCommentAbove } from "../scripting/comments.js";
import { signatureOf } from "../summary.js";
import type { SyntaxNode } from "../syntax.js";
import { UNKNOWN } from "../term.js";
import { readCommand } from "./commands.js";
import { functionKey } from "./modules.js";
import { Paths } from "./paths.js";

export const extractor: Extractor = {
  tokens: new Set(),
  leaves: new Set(["word", "raw_string", "string_content", "heredoc_content"]),
  branches: new Set([
    "if_statement",
    "elif_clause",
    "for_statement",
    "c_style_for_statement",
    "while_statement",
    "case_item",
    "&&",
    "||",
  ]),
  declarationStart: /^(?:function |@test |[\w:.-]+ ?\(\))/gm,

  extract(root, module) {
    const paths = new Paths();
    let scope = module;
    for (const [at, statement] of root.children.entries()) {
      const name = statement.type === "command" ? statement.field("name")?.text : undefined;
      if (name === "@test") scope = openTest(root.children, at, module, paths);
      else if (name === "}") scope = module;
      else visit(statement, scope, paths);
    }
  },
};

const visit = bounded<Paths>((node, scope, paths = new Paths()) => {
  const name = node.field("name");
  const inner = node.type === "function_definition" && name ? openFunction(node, name, scope) : scope;
  if (node.type === "command" && name) readCommand([name, ...node.fields("argument")], scope, paths);
  for (const child of node.children) visit(child, inner, paths);
  if (node.type === "variable_assignment" && name) paths.assign(name.text, node.field("value"));
  return UNKNOWN;
});

function define(node: SyntaxNode, name: string, headerEnd: number, end: number, { facts, owner }: Scope): Draft {
  const signature = signatureOf(node.source, node.start, headerEnd);
  return facts.define(owner, { name, kind: "function", at: node.start, end, signature, doc: hashCommentAbove(node) });
}

function openFunction(node: SyntaxNode, { text: name }: SyntaxNode, scope: Scope): Scope {
  const { facts, owner } = scope;
  const draft = define(node, name, node.field("body")?.start ?? node.end, node.end, scope);
  scope.declare(name).draft = draft;
  // Once its definition has run, a nested function is as global as any. One in a test is a mock.
  if (!owner || !(owner.definition.isTest || facts.exports.has(name))) {
    facts.exports.set(name, draft.term);
    facts.provides.add(functionKey(name));
  }
  draft.definition.exported = !owner && !name.startsWith("_");
  return scope.child("function", { owner: draft });
}

/** The grammar reads Bats's `@test "title" {` as a command, and the closing brace as another. */
function openTest(statements: SyntaxNode[], at: number, module: Scope, paths: Paths): Scope {
  const header = statements[at] as SyntaxNode;
  const words = header.fields("argument");
  const brace = words.findIndex(({ text }) => text === "{");
  const title = words[0]?.text.replace(/^(["'])(.*)\1$/s, "$2").replace(/\s+/g, " ") ?? "";
  const last = statements.find((next, index) => index > at && next.text.startsWith("}")) ?? header;
  const draft = define(header, `test ${title}`, words[brace]?.start ?? header.end, last.end, module);
  draft.definition.isTest = true;
  const scope = module.child("function", { owner: draft });
  readCommand(words.slice(brace + 1), scope, paths);
  return scope;
}
