import { expect, test } from "vitest";
import { symbolsMeant } from "../../../src/answers/grep/meant.js";
import { missesOf, missLine } from "../../../src/answers/grep/missed.js";
import { soughtIn } from "../../../src/answers/grep/sought.js";
import { grepsIn } from "../../../src/doors/hooks/greps.js";
import { Graph } from "../../../src/index/graph/graph.js";
import { viewOf } from "../../support/memory-view.js";

/** Gives what a command missed in these files. */
async function searching(files: Record<string, string>) {
  const graph = new Graph(await viewOf(files));
  return (line: string) =>
    grepsIn({ tool: "bash", input: {}, line }).flatMap((grep) =>
      soughtIn(grep).flatMap((sought) =>
        symbolsMeant(graph, sought).flatMap((symbol) => missesOf(graph, grep, sought, symbol).map(missLine)),
      ),
    );
}

const TAX = {
  "tax.ts": "export function addTax() {}\nexport default addTax;\n",
  "index.ts": "export { addTax as gross } from './tax';\n",
  "app/cart.ts": "import { addTax as vat } from '../tax';\nvat();\nvat();\n",
  "app/order.ts": "import { gross } from '../index';\ngross();\n",
  "app/plain.ts": "import { addTax } from '../tax';\nconst pay = [addTax];\nfunction f(vat) { vat(); }\n",
  "test/pay.ts": "import levy from '../tax';\nlevy();\n",
};
const [CART, ORDER, PAY] = [
  "app/cart.ts:2,3 (imported as `vat`)  vat();",
  "app/order.ts:1,2 (under the name `gross`)  import { gross } from '../index';",
  "test/pay.ts:1,2 (as the default import `levy`)  import levy from '../tax';",
];

test("uses under another name are missed, and those that spell it never are", async () => {
  const missed = await searching(TAX);
  for (const pattern of ["addTax", "addTax\\(", "function addTax"])
    expect(missed(`rg '${pattern}'`)).toEqual([CART, ORDER, PAY]);
});

test("what the search showed or left out by choice is no miss", async () => {
  const missed = await searching(TAX);
  expect(missed("rg 'addTax|gross|import l.vy'")).toEqual([
    CART,
    "test/pay.ts:2 (as the default import `levy`)  levy();",
  ]);
  expect(missed("rg addTax test")).toEqual([PAY]);
  expect(missed("rg addTax | grep -v test/ | head")).toEqual([CART, ORDER]);
  expect(missed("rg addTax | grep cart")).toEqual([CART]);
  expect(missed("rg 'addTax|.*'")).toEqual([]);
});

test("an alias that holds the name is missed only by a search for the word in that case", async () => {
  const missed = await searching({
    "tax.py": "def add_tax(): pass\n",
    "cart.py": "from tax import add_tax as old_add_tax\nfrom tax import add_tax as ADD_TAX\nold_add_tax()\nADD_TAX()\n",
  });
  expect(missed("rg -i add_tax")).toEqual([]);
  expect(missed("rg add_tax")).toEqual(["cart.py:4 (imported as `ADD_TAX`)  ADD_TAX()"]);
  expect(missed("rg -iw add_tax")).toEqual(["cart.py:3 (imported as `old_add_tax`)  old_add_tax()"]);
});

const SHAPES = {
  "shape.py": "class Shape:\n  def __init__(self): pass\n  def area(self): pass\n",
  "kinds.py": `from shape import Shape
class Box(Shape):
  def __init__(self):
    super().__init__()
  def area(self): pass
class Dot(Shape): pass
class Cube(Box): pass
Shape().area()
Dot()
Cube()
`,
};
const SUPER = "kinds.py:4 (a subclass calls its constructor)  super().__init__()";
const DOT = "kinds.py:9 (constructs the subclass `Dot`)  Dot()";

test("a class is used by what builds on it, as far as the form of the search asks", async () => {
  const missed = await searching(SHAPES);
  expect(missed("rg Shape")).toEqual([SUPER, "kinds.py:7 (inherits through `Box`)  class Cube(Box): pass"]);
  expect(missed("rg 'Shape\\('")).toEqual([SUPER, DOT]);
  expect(missed("rg Shape.__init__")).toEqual([SUPER, "kinds.py:8 (constructs `Shape`)  Shape().area()", DOT]);
  expect(missed("rg 'class Shape'")).toEqual([]);
});

test("a qualified name misses the overrides and the calls on a value", async () => {
  const missed = await searching(SHAPES);
  expect(missed("rg Shape.area")).toEqual([
    "kinds.py:5 (overrides it)  def area(self): pass",
    "kinds.py:8 (without `Shape`)  Shape().area()",
  ]);
  expect(missed("rg area")).toEqual([]);
  expect(missed("rg math.area")).toEqual([]);
});

test("a key leads to a symbol, unless the search showed it on a later line", async () => {
  const missed = await searching({
    "api.py": `from flask import Flask
app = Flask(__name__)
@app.get("/orders")
def list_orders(): pass
@app.get("/login")
def login(): pass
`,
    "test_api.py": `from api import app
def test_it():
  client = app.test_client()
  client.get("/orders")
  client.get(
    "/login")
`,
  });
  expect(missed("rg 'def list_orders'")).toEqual(['test_api.py:4 (by route GET /orders)  client.get("/orders")']);
  expect(missed("rg login")).toEqual([]);
});

test("an ordinary word with a namesake is nobody's name", async () => {
  const files = { "a.ts": "export function load() {}\n", "b.ts": "import { load as get } from './a';\nget();\n" };
  expect((await searching(files))("rg load")).toHaveLength(1);
  expect((await searching({ ...files, "c.ts": "export function load() {}\n" }))("rg load")).toEqual([]);
});

test("a local variable is no other name, and another module's default is no use", async () => {
  const missed = await searching({
    "tax.js": "exports.addTax = function () {};\n",
    "cart.js": `const { addTax: vat } = require("./tax");
const levy = require("./tax").addTax;
const other = require("./other");
vat();
levy();
other();
function f() {
  const own = require("./tax");
  const local = own.addTax;
  local();
}
`,
  });
  expect(missed("rg addTax").map((line) => line.split(" ")[0])).toEqual(["cart.js:4", "cart.js:5"]);
});

test("a constructor with the name of its class is no namesake of it", async () => {
  const missed = await searching({
    "Shape.java": "class Shape {\n  Shape() { this(1); }\n  Shape(int sides) {}\n}\n",
    "Box.java": "class Box extends Shape {\n  Box() { super(4); }\n}\n",
  });
  expect(missed("rg Shape")).toEqual(["Box.java:2 (a subclass calls its constructor)  Box() { super(4); }"]);
});

test("a type may fit an interface that it never names", async () => {
  const missed = await searching({
    "go.mod": "module shop\n",
    "shape.go": "package shop\ntype Shape interface { Area() int }\n",
    "box.go": "package shop\ntype Box struct{}\nfunc (Box) Area() int { return 1 }\ntype Dot struct{}\n",
  });
  expect(missed("rg Shape")).toEqual(["box.go:2 (has its methods)  type Box struct{}"]);
});
