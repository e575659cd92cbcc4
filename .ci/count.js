// Prints the failures and the closing line from vitest's JSON reports, so that the end of a cut log names them.
// Here a test that did not run counts as failed, as does a missing report.
import { existsSync, readFileSync } from "node:fs";

let [passed, failed] = [0, 0];
for (const path of process.argv.slice(2)) {
  if (!existsSync(path)) {
    failed++;
    continue;
  }
  const { numTotalTests, numPassedTests, testResults } = JSON.parse(readFileSync(path, "utf8"));
  const unloadable = testResults.filter((file) => file.status === "failed" && file.assertionResults.length === 0);
  for (const { name, message, assertionResults } of testResults) {
    if (message) console.log(`${name}: ${message.slice(0, 1000)}`);
    for (const { status, fullName, failureMessages } of assertionResults)
      if (status !== "passed")
        console.log(`${status}: ${name}: ${fullName}\n${failureMessages.join("\n").slice(0, 1000)}`);
  }
  passed += numPassedTests;
  failed += numTotalTests - numPassedTests + unloadable.length;
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
