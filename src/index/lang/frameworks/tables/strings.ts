import type { EndDraft } from "../../ends.js";
import type { Form } from "../../forms/form.js";
import type { Forms } from "../../forms/forms.js";
import { type Framework, matches } from "../../forms/framework.js";
import { wordPlacer } from "../../scan.js";
import { readStatement } from "../../sql/statements.js";
import { isName, scanSql, statementsOf, wordOf } from "../../sql/tokens.js";
import type { SyntaxNode } from "../../syntax.js";
import { CODE, isUndoing } from "./common.js";

const STATEMENT =
  /\b(?:select(?=\s)|(?:insert|replace|merge)\s+(?:\w+\s+){0,2}into|update\s[^;]{1,120}?\bset|delete\s+from|(?:create|alter|drop|rename|truncate)\s+(?:\w+\s+){0,3}(?:table|view))\b/gi;
const OPENING =
  /^(?:SELECT|INSERT|REPLACE|MERGE|UPDATE|DELETE|WITH|CREATE|ALTER|DROP|RENAME|TRUNCATE|BEGIN|DO|PRAGMA|SET|EXPLAIN)$/;
const RUNS_SQL = /exec|query|sql|prepare|raw|fetch|statement|^(?:run|all)$/i;

/** No statement has three plain words in a row, and most sentences do. */
const isProse = (nodes: readonly SyntaxNode[]) =>
  /^(?:SELECT|UPDATE|DELETE|INSERT|REPLACE|MERGE)$/.test(wordOf(nodes[0])) &&
  nodes.some(
    (_, at) =>
      [0, 1, 2].every((it) => isName(nodes[at + it]) && /^[a-z]+$/.test(nodes[at + it]?.text ?? "")) &&
      !/\b[A-Z]{4}|[=*]/.test(nodes[at]?.source ?? ""),
  );

/** "select one from orders" could be either, so small letters need a further sign. */
function isSql(form: Form, first: SyntaxNode | undefined): boolean {
  if (!first || !OPENING.test(wordOf(first))) return false;
  const isRun = () => RUNS_SQL.test(form.parent?.name ?? "");
  return (
    first.text === wordOf(first) || /[*=]|[a-z]_[a-z]|\bvalues\s*\(|\btable\s+\S+\s*\(/i.test(first.source) || isRun()
  );
}

const read = new WeakSet<Form>();

function endsIn({ index, input }: RegExpExecArray, forms: Forms): EndDraft[] {
  const form = forms.at(index, "text");
  if (!form || read.has(form)) return [];
  read.add(form);
  const text = form.template.text.replace(/\\[nrt\n]/g, " \n").replace(/\\(["'`])/g, "$1");
  // Most are documentation, which its first word tells without a scan of the rest.
  const word = /^\s*([a-z]{3,}) /i.exec(text)?.[1];
  if (word !== undefined && !OPENING.test(word.toUpperCase())) return [];
  const statements = statementsOf(scanSql(text).root);
  if (!isSql(form, statements[0]?.[0]) || isUndoing(form)) return [];
  // The text of a heredoc lies after the line of its node.
  const start = input.indexOf("\n", form.node.end);
  const place = wordPlacer(
    text,
    index < form.node.end ? form.node : { start, text: input.slice(start, index + 2 * text.length) },
  );
  const ends = statements.flatMap((nodes) => (isProse(nodes) ? [] : readStatement(nodes).ends));
  return ends.map((end) => ({ ...end, at: place(end.at) }));
}

export const strings: Framework[] = [{ languages: CODE, rules: [matches(STATEMENT, endsIn)] }];
