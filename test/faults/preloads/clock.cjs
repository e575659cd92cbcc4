// Shifts `Date` by the milliseconds in a file, so that a test can set the clock under processes that are running.
const { readFileSync } = require("node:fs");

const Real = Date;
const now = () => Real.now() + Number(readFileSync(process.env.CLOCK_FILE, "utf8"));

globalThis.Date = new Proxy(Real, {
  construct: (target, args) => new target(...(args.length > 0 ? args : [now()])),
  get: (target, key) => (key === "now" ? now : target[key]),
});
