import { ecmascript } from "./ecmascript.js";

export const suite = {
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
};
