import { expect, test } from "vitest";
import { checkBroken, contractsOf, file } from "./support.js";

test("keywords, positions and receivers", async () => {
  const review = await checkBroken(
    {
      "lib.py": file(
        "def send(to, retries=1): pass",
        "def only(a, b=1): pass",
        "def loose(a): pass",
        "class Box:",
        "    def __init__(self, size): pass",
        "    def put(self, item): pass",
        "    @classmethod",
        "    def of(cls, item): pass",
        "    @staticmethod",
        "    def check(item): pass",
      ),
      "use.py": file(
        "from lib import send, only, loose, Box",
        'send("a")',
        'send("a", retries=2)  # BROKEN keyword',
        'send("a", 2)',
        'send("a", **options)',
        "only(1, b=2)",
        "only(1, 2)  # BROKEN arity",
        "only(a=1)  # BROKEN keyword",
        "loose(a=1)",
        "box = Box(1)  # BROKEN arity",
        "box.put(1)  # BROKEN arity",
        "Box.put(box, 1)  # BROKEN arity",
        "Box.of(1)",
        "box.check(1)  # BROKEN keyword",
        "class Crate(Box):",
        "    def __init__(self):",
        "        super().__init__(1)  # BROKEN arity",
      ),
    },
    {
      "lib.py": file(
        "def send(to, attempts=1): pass",
        "def only(a, /, *, b=1): pass",
        "def loose(a, *rest, **more): pass",
        "class Box:",
        "    def __init__(self, size, lid): pass",
        "    def put(self, item, where): pass",
        "    @staticmethod",
        "    def of(item): pass",
        "    @staticmethod",
        "    def check(item, *, strict): pass",
      ),
    },
  );
  expect(contractsOf(review)).toMatchObject({
    "lib.py#send": "modified breaking",
    "lib.py#loose": "modified compatible",
    "lib.py#Box.of": "modified compatible",
  });
  expect(contractsOf(review)).not.toHaveProperty(["lib.py#Box"]);
});

test("a dataclass's fields are its constructor", () =>
  checkBroken(
    {
      "lib.py": file("@dataclass", "class P:", "    x: int", "@dataclass", "class Q:", "    x: int"),
      "use.py": file("from lib import P, Q", "P(1)  # BROKEN arity", "Q(x=1)"),
    },
    {
      "lib.py": file(
        "from dataclasses import dataclass, field",
        "from typing import ClassVar",
        "@dataclass",
        "class P:",
        "    x: int",
        "    y: int",
        "@dataclass",
        "class Q:",
        "    x: int",
        "    all: ClassVar[int]",
        "    y: list = field(default_factory=list)",
      ),
    },
  ));

test("new decorators, catch-alls, subclasses and code that expects failure leave it uncertain", () =>
  checkBroken(
    {
      "lib.py": file(
        "def job(a): pass",
        "@logged",
        "def kept(a): pass",
        "def mark(f): pass",
        "def old(): return 1",
        "class Proxy:",
        "    def ping(self): pass",
        "    def __getattr__(self, name): pass",
        "class Base:",
        "    def run(self): pass",
        "    size = 1",
        "class Sub(Base):",
        "    def run(self): pass",
      ),
      "use.py": file(
        "from lib import job, kept, mark, Proxy, Base",
        "kept(1)  # BROKEN arity",
        "job(1)  # UNSURE arity",
        "Proxy().ping()  # UNSURE removed",
        "try:",
        "    from lib import old  # UNSURE removed",
        "except ImportError:",
        "    pass",
        "@mark  # BROKEN arity",
        "def go(it: Base):",
        "    it.run()  # UNSURE removed",
        "    return it.size",
      ),
    },
    {
      "lib.py": file(
        "from di import inject",
        "@inject",
        "def job(a, db): pass",
        "@logged",
        "def kept(a, b): pass",
        "def mark(f, why): pass",
        "class Proxy:",
        "    def __getattr__(self, name): pass",
        "class Base:",
        "    def __init__(self): self.size = 1",
        "class Sub(Base):",
        "    def run(self): pass",
      ),
    },
  ));

test("deleted modules, dropped re-exports and star imports", () =>
  checkBroken(
    {
      "pkg/__init__.py": file("from .core import run, stop"),
      "pkg/core.py": file("import json", "def run(): pass", "def stop(): pass", "def open(): pass", "def wild(): pass"),
      "pkg/extra.py": file("def more(): pass"),
      "util.py": file("def tool(): pass"),
      "use.py": file(
        "import util  # BROKEN removed",
        "from pkg import run",
        "from pkg import stop  # BROKEN unexported",
        "from pkg import extra  # BROKEN removed",
        "from pkg.extra import more  # BROKEN removed",
        "from pkg.core import json  # BROKEN removed",
        "from pkg.core import *",
        "util.tool()  # BROKEN removed",
        "extra.more()  # BROKEN removed",
        "wild()  # BROKEN removed",
        "open()",
      ),
    },
    {
      "pkg/__init__.py": file("from .core import run"),
      "pkg/core.py": file("def run(): pass", "def stop(): pass"),
      "pkg/extra.py": null,
      "util.py": null,
    },
  ));

test("only the attribute that a line assigns is excused, and a doubt names its evidence", async () => {
  const { uncertain } = await checkBroken(
    {
      "lib.py": file("def f(): pass", "class Box:", "    size = 1"),
      "use.py": file(
        "from lib import Box, f",
        "def fill(box: Box):",
        "    box.label = f()  # BROKEN arity",
        "    box.size = 2  # UNSURE removed",
        "    try:",
        "        f()  # UNSURE arity",
        "    except TypeError:",
        "        pass",
      ),
    },
    { "lib.py": file("def f(a): pass", "class Box:", "    pass") },
  );
  expect(uncertain.map(({ doubt }) => doubt)).toEqual(["assigning to it makes it", "the code there catches TypeError"]);
});

test("a module that is passed on under another name is doubted where the old one is imported", () =>
  checkBroken(
    {
      "pkg/__init__.py": file("from . import impl as compat"),
      "pkg/impl.py": file("def go(): pass"),
      "kept.py": file("from pkg import compat  # UNSURE moved"),
      "edited.py": file("x = 1"),
    },
    {
      "pkg/__init__.py": file("from . import impl as legacy"),
      "edited.py": file("from pkg import compat  # UNSURE moved"),
    },
  ));
