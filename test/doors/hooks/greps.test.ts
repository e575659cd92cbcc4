import { expect, test } from "vitest";
import { isInScope } from "../../../src/answers/grep/grep.js";
import { soughtIn } from "../../../src/answers/grep/sought.js";
import { grepsIn } from "../../../src/doors/hooks/greps.js";

const ofShell = (line: string) => grepsIn({ tool: "bash", input: {}, line });
const soughtBy = (line: string) =>
  ofShell(line)
    .flatMap(soughtIn)
    .map(({ written, form }) => (form === "name" ? written : `${form} ${written}`))
    .join(", ");

test.each([
  ["grep -rn addTax .", "addTax"],
  [String.raw`grep -rnE "\baddTax\b" src 2>/dev/null | head -20`, "addTax"],
  [String.raw`grep -r "addTax\|add_vat\|tax rate" .`, "addTax, add_vat"],
  ["grep -rn -A 3 -e 'addTax(' -e Cart --color .", "call addTax, Cart"],
  [String.raw`rg -nC2 --color never -t ts 'addTax\s*\('`, "call addTax"],
  ["rg -F 'addTax(net'", "call addTax"],
  ["rg 'add(Tax|Vat)s?[(]'", "call addTaxs, call addTax, call addVats, call addVat"],
  [String.raw`rg '^\s*(async )?def total\b'`, "definition total"],
  [String.raw`rg 'func \(c \*Cart\) Total\('`, "definition Total"],
  [String.raw`rg "pub fn total|class Cart\(Base|new Order"`, "definition total, definition Cart, call Order"],
  [String.raw`rg 'import.*addTax|class \w+ extends Cart|<Button'`, "addTax, Cart, Button"],
  [String.raw`rg 'Cart\.total|Cart::new|\.total\(|self.net'`, "Cart.total, Cart::new, member total, member net"],
  ["LC_ALL=C /usr/bin/egrep -R 'Cart|Order'", "Cart, Order"],
  ["git --no-pager grep -nw -- addTax", "addTax"],
  ["npm test; ag addTax && rg \\\n Cart", "addTax, Cart"],
  ["rg '(?i)größeVon'", "größeVon"],
])("%s looks for %s", (line, sought) => expect(soughtBy(line)).toBe(sought));

test.each([
  "rg 'add the tax'",
  `rg '"addTax"'`,
  "rg api/orders",
  "rg tax-rate",
  String.raw`rg 'add\w+'`,
  "rg '[a-z]+Tax'",
  "rg 'addTax('",
  "rg id",
  "rg -v addTax",
  "rg --files addTax",
  "grep -L addTax a.ts",
  "grep -f addTax a.ts",
  "grep addTax",
  "npm test | grep addTax",
  "git diff --name-only | xargs grep addTax",
  "find . -newer a.ts | xargs grep addTax",
  "git log --grep addTax",
  "echo 'rg addTax'",
  "cat > run.sh <<EOF\nrg addTax\nEOF",
  "rg addTax -g '*a*a*a*a*a*a*b'",
  "constructor grep addTax",
])("%s is no search for a symbol", (line) => expect(ofShell(line)).toEqual([]));

const FILES = ["a.ts", "src/b.ts", "src/c.py", "src/deep/d.tsx", "test/e.ts"];

test.each([
  ["rg addTax", "a b c d e"],
  ["rg addTax src/deep a.ts", "a d"],
  ["grep addTax *.ts src/*.py", "a c"],
  [`grep -r addTax --include="*.ts" --exclude-dir={test,dist}`, "a b"],
  ["rg addTax -g '*.{tsx,py}'", "c d"],
  ["rg addTax -tts --glob='!test/**'", "a b d"],
  ["rg addTax -T ts", "c"],
  ["git grep addTax -- '*.ts' ':!test'", "a b"],
  ["git grep addTax -- 'src/*.tsx'", "d"],
  ["git ls-files '*.py' | xargs grep addTax", "c"],
  [String.raw`find src test \( -name '*.ts' -o -name '*.tsx' \) -not -path '*/deep/*' | xargs grep -l addTax`, "b e"],
  [String.raw`find -type f -name '*.py' -exec grep -Hn addTax {} \;`, "c"],
  ["cat a.ts | grep addTax", "a"],
])("%s covers %s", (line, names) => {
  const [grep] = ofShell(line);
  const covered = FILES.filter((path) => isInScope(grep, path));
  expect(covered.map((path) => /(\w)\./.exec(path)?.[1]).join(" ")).toBe(names);
});

test("a search starts where the command has gone", () => {
  const greps = grepsIn({ tool: "bash", input: { workdir: "app" }, line: "cd src && rg Cart; git -C lib grep Cart" });
  expect(greps.map(({ folder }) => folder.replaceAll("\\", "/"))).toEqual(["app/src", "app/src/lib"]);
});

test.each([
  "(a+)+$",
  "(a|b)".repeat(100),
  "(".repeat(500),
  "[[:a:]".repeat(90),
  `${"def ".repeat(140)}-`,
  `abc${".*".repeat(280)}x`,
  "x".repeat(1_000_000),
])("a hostile pattern is only read (%#)", (pattern) => {
  expect(grepsIn({ tool: "grep", input: { pattern, path: 1, glob: {} }, line: "" })).toEqual([]);
});
