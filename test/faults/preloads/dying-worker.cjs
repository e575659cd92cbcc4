// Ends each worker thread at the blob that a test names. A signal cannot be aimed at one thread.
const { appendFileSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

if (!isMainThread) {
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (...args) {
    const text = decode.apply(this, args);
    if (!text.includes(process.env.FATAL_TEXT)) return text;
    appendFileSync(process.env.DEATHS_FILE, "died\n");
    process.exit(1);
  };
}
