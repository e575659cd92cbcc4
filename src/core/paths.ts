const TEST_PATH =
  /(?:^|\/)(?:tests?|__tests__|spec|e2e|runtime-tests)\/|[._-](?:test|spec)\.[^/]+$|(?:^|\/)(?:test_[^/]+|tests|conftest)\.py$/;

/** Whether a file holds tests or their support, by the conventions of the common test runners. */
export const isTestPath = (path: string): boolean => TEST_PATH.test(path);
