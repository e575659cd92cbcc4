// Below the root, a folder named `testing` is usually a library of helpers that the project ships.
const TEST_FOLDER = /^testing\/|(?:^|\/)(?:[Tt]ests?|__tests__|spec|e2e|testdata|[\w.-]+[.-][Tt]ests|\w+Tests?)\//;
const TEST_FILE =
  /[._-](?:test|spec)\.[^/]+$|(?:^|\/)(?:test_[^/]+|tests|conftest)\.\w+$|[a-z]Tests?\.(?:java|kt|cs|php|swift)$/;

/** Whether a file holds tests or their support, by the conventions of the common test runners. */
export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path);
