// Ends the process with a word on stderr if it ever held more memory than a test allows.
const { writeSync } = require("node:fs");

process.on("exit", () => {
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  if (megabytes <= Number(process.env.MOST_MEGABYTES)) return;
  writeSync(2, `It took ${megabytes} MB.\n`);
  process.exitCode = 1;
});
