import { describe, expect, test } from "vitest";
import { LANGUAGE_IDS } from "../../src/lang/index.js";
import { Resolver } from "../../src/resolve/resolver.js";
import { checkEdges } from "../support/fixture.js";
import { viewOf } from "../support/memory-view.js";

const CASES = [
  "an import finds its symbol, not a namesake",
  "a parameter shadows a function",
  "a constructed receiver finds an inherited method",
  "an annotated receiver finds its method",
  "an untyped receiver is possible, and a library's is nothing",
  "cyclic inheritance ends",
] as const;

/** Every language answers every case. Where it falls short, the fixture pins what happens instead, and says why. */
type Suite = Record<(typeof CASES)[number], string | { gap: string; instead: string }>;

const ecmascript = (ext: string): Suite => ({
  "an import finds its symbol, not a namesake": `
    // file: a.${ext}
    export function f() {}
    // file: b.${ext}
    export function f() {}
    // file: c.${ext}
    import { f } from "./b.js";
    //       ^ imports resolved b.${ext}
    f();
    // ^ resolved b.${ext}#f`,
  "a parameter shadows a function": `
    // file: a.${ext}
    function f() {}
    function g(f) { f(); }
    //              ^ unknown`,
  "a constructed receiver finds an inherited method": `
    // file: a.${ext}
    class A { m() {} }
    class B extends A {}
    //              ^ inherits resolved a.${ext}#A
    new B().m();
    //  ^ resolved a.${ext}#B
    //      ^ resolved a.${ext}#A.m`,
  "an annotated receiver finds its method": `
    // file: a.${ext}
    class A { m() {} }
    function f(a: A | undefined) { a?.m(); }
    //                                ^ resolved a.${ext}#A.m`,
  "an untyped receiver is possible, and a library's is nothing": `
    // file: a.${ext}
    import lib from "lib";
    class A { m() {} }
    function f(x) { x.m(); }
    //                ^ possible a.${ext}#A.m
    function g() { lib.m(); }
    //                 ^ library`,
  "cyclic inheritance ends": `
    // file: a.${ext}
    class A extends B { m() { this.absent(); } }
    //              ^ inherits resolved a.${ext}#B
    class B extends A {}
    //              ^ inherits resolved a.${ext}#A`,
});

const SUITES: Record<string, Suite> = {
  typescript: ecmascript("ts"),
  tsx: ecmascript("tsx"),
  javascript: {
    ...ecmascript("js"),
    "an annotated receiver finds its method": {
      gap: "JSDoc types are not read",
      instead: `
    // file: a.js
    class A { m() {} }
    /** @param {A} a */
    function f(a) { a.m(); }
    //                ^ possible a.js#A.m`,
    },
  },
  python: {
    "an import finds its symbol, not a namesake": `
      # file: a.py
      def f(): pass
      # file: b.py
      def f(): pass
      # file: c.py
      from b import f
      #    ^ imports resolved b.py
      f()
      # ^ resolved b.py#f`,
    "a parameter shadows a function": `
      # file: a.py
      def f(): pass
      def g(f): f()
      #         ^ unknown`,
    "a constructed receiver finds an inherited method": `
      # file: a.py
      class A:
          def m(self): pass
      class B(A): pass
      #       ^ inherits resolved a.py#A
      B().m()
      # ^ resolved a.py#B
      #   ^ resolved a.py#A.m`,
    "an annotated receiver finds its method": `
      # file: a.py
      class A:
          def m(self): pass
      def f(a: A | None): a.m()
      #                     ^ resolved a.py#A.m`,
    "an untyped receiver is possible, and a library's is nothing": `
      # file: a.py
      import lib
      class A:
          def m(self): pass
      def f(x): x.m()
      #           ^ possible a.py#A.m
      def g(): lib.m()
      #            ^ library`,
    "cyclic inheritance ends": `
      # file: a.py
      class A(B):
      #       ^ inherits resolved a.py#B
          def m(self): self.absent()
      class B(A): pass
      #       ^ inherits resolved a.py#A`,
  },
};

describe.each(LANGUAGE_IDS)("%s", (language) => {
  for (const name of CASES) {
    const fixture = (SUITES[language] as Suite)[name];
    if (typeof fixture === "string") test(name, () => checkEdges(fixture));
    else test(`gap: ${name} (${fixture.gap})`, () => checkEdges(fixture.instead));
  }
});

test("counts the calls that might be to a symbol, but not a library's or a local's", async () => {
  const view = await viewOf({
    "a.py": "class A:\n    def m(self): pass\n",
    "b.py": "import lib\ndef f(x, m):\n    x.m()\n    lib.m()\n    m()\n",
  });
  expect(new Resolver(view).edgesTo("a.py", "A.m")).toEqual({ edges: [], unknown: 1 });
});

test("gives the same edges in any order, through cycles and chains too long to follow", async () => {
  const files: Record<string, string> = {
    "m0.py": "from m3 import f3\nclass A:\n    def m(self): pass\ndef f0(x): return A() if x else f3()\n",
  };
  for (let n = 1; n < 150; n++) {
    files[`m${n}.py`] = `from m${n - 1} import f${n - 1}\ndef f${n}(): return f${n - 1}()\nf${n}().m()\n`;
  }
  const view = await viewOf(files);
  const shared = new Resolver(view);
  const paths = Object.keys(files);
  expect(paths.map((path) => shared.edgesFrom(path))).toEqual(paths.map((path) => new Resolver(view).edgesFrom(path)));
  expect(shared.edgesFrom("m5.py").map((edge) => edge.to)).toContain("m0.py#A.m");
});
