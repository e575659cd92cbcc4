import { expect, test } from "vitest";
import { useOf } from "../../../src/answers/review/impact.js";
import { graphOf } from "../../../src/index/graph/graph.js";
import { symbolById } from "../../../src/index/graph/symbols.js";
import { viewOf } from "../../support/memory-view.js";
import { fn } from "../../support/repo.js";
import { overviewOf } from "./support.js";

const PAY = {
  "src/index.ts": 'export {\n  charge,\n  refund,\n} from "./pay.js";\n',
  "src/pay.ts": `import { execSync } from "node:child_process";
export function charge() { return round(); }
export function round() {}
export function refund() { audit(); plain(); }
export function cancel() { refund(); }
export function expire() { refund(); }
function audit() { execSync("logger"); }
function plain() {}
`,
  "test/pay.test.ts": 'import { charge } from "../src/index.js";\ntest("charges", () => charge());\n',
};

test("public and risky functions that no test reaches are listed, the most central first, as review judges them", async () => {
  const view = await viewOf(PAY);
  const { text, symbols } = await overviewOf(view, { topic: "untested" });
  expect(text).toMatchInlineSnapshot(`
    "no test reaches these 4 of 7 functions (the most central first):
      audit  src/pay.ts:7  reached from 3, security (execution)
      refund  src/pay.ts:4  reached from 2, exported
      cancel  src/pay.ts:5  exported
      expire  src/pay.ts:6  exported
    This is read from the code, and is not coverage. A function that a test only may reach is left out.
    "
  `);
  for (const { id } of symbols) expect(useOf(graphOf(view), symbolById(view, id)).signs, id).toEqual([]);
});

test("a repository with no tests is told so", async () => {
  const { text } = await overviewOf({ "a.ts": fn("alone") }, { topic: "untested" });
  expect(text).toMatch(/^No tests were found.*\n.*1 of 1 function.*\n {2}alone /);
});

/** In each, only the function `lonely` may be listed. */
const HIDDEN_CALLS: Record<string, Record<string, string>> = {
  "an untyped receiver, an operator, a built name and a library's base": {
    "app/shapes.py": `import json
class Shape:
    def area(self): pass
    def __add__(self, other): return self.merge(other)
    def merge(self, other): pass
    def visit(self, kind): return getattr(self, "visit_" + kind)()
    def visit_circle(self): pass
    def lonely(self): pass
class Drawn:
    def draw(self): raise NotImplementedError
class Encoder(json.JSONEncoder):
    def default(self, it): pass
`,
    "tests/test_shapes.py":
      "from app.shapes import Shape, Encoder\ndef test_it(make):\n    make(Shape, Encoder).area().visit(1)\n",
  },
  "a decorator, a table at the top level and a module that is loaded by name": {
    "app/jobs.py": `import importlib, celery
@celery.task
def nightly(): pass
def hourly(): pass
celery.schedule(hourly)
def load(): return importlib.import_module("app.extra")
def lonely(): pass
`,
    "app/extra.py": "def setup(): pass\n",
    "tests/test_jobs.py": "from app import jobs\ndef test_it():\n    jobs.load()\n",
  },
  "a module that is indexed, and a function that is handed on": {
    "src/tags.ts": fn("link"),
    "src/render.ts": `import * as tags from "./tags.js";
export function render(tag: string) { return [tags[tag], { done() { finish(); } }]; }
${fn("finish")}${fn("lonely")}`,
    "src/render.test.ts": 'import { render } from "./render.js";\ntest("renders", () => render("a"));\n',
  },
  "a class that generated code makes, and a method that a test's template calls": {
    "app/run.py": `__all__ = ["be_lonely"]
class Loop:
    def cycle(self): pass
def render(source): exec(source, {name: globals()[name] for name in ["Loop"]})
def be_lonely(): pass
`,
    "tests/test_run.py": 'from app.run import render\ndef test_it():\n    render("{{ loop.cycle() }}")\n',
  },
  "a property that is read on an untyped value": {
    "app/report.py": `class Report:
    @property
    def head_line(self): pass
    @property
    def lonely(self): pass
def title(report): return report.head_line
`,
    "tests/test_report.py": "from app.report import Report, title\ndef test_it():\n    title(Report())\n",
  },
  "a route that a test requests": {
    "app.py": `from flask import Flask
app = Flask(__name__)
@app.get("/orders")
def orders(): return total()
def total(): pass
@app.get("/admin")
def lonely(): pass
`,
    "test_app.py": 'from app import app\ndef test_it():\n    app.test_client().get("/orders")\n',
  },
  "a command that a test starts": {
    "package.json": '{ "bin": { "shop": "src/cli.js" } }',
    "src/cli.js": `import { start } from "./start.js";\nstart();\n`,
    "src/start.js": fn("start") + fn("lonely"),
    "test/cli.test.js": 'import { execSync } from "node:child_process";\ntest("runs", () => execSync("shop"));\n',
  },
  "an interface of Go's library": {
    "go.mod": "module shop\n",
    "shop.go":
      'package shop\ntype Fault struct{}\nfunc (Fault) Error() string { return "" }\nfunc (Fault) Lonely() {}\n',
    "shop_test.go": 'package shop\nimport "testing"\nfunc TestIt(t *testing.T) { t.Log(Fault{}) }\n',
  },
};

test.each(Object.entries(HIDDEN_CALLS))("no false alarm for %s", async (_, files) => {
  const { symbols } = await overviewOf(files, { topic: "untested" });
  expect(symbols.map(({ name }) => name)).toEqual([expect.stringMatching(/lonely$/i)]);
});
