// Prints the closing line from vitest's JSON report. Here a test that did not run counts as failed.
import { readFileSync } from "node:fs";

const { numTotalTests, numPassedTests, testResults } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const unloadable = testResults.filter((file) => file.status === "failed" && file.assertionResults.length === 0);
const failed = numTotalTests - numPassedTests + unloadable.length;

console.log(`${numPassedTests} passed, ${failed} failed`);
process.exitCode = failed > 0 || numPassedTests === 0 ? 1 : 0;
