/**
 * Every command, under its heading and with its one line, in the order of `synap --help` and of docs/commands.md.
 * A line has room for 63 characters. The command's own `--help` gives its whole description.
 */
export const CONTENTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "Start here": {
    init: "Index a repository, so that Synap can answer about it",
    install: "Connect your coding agents to Synap",
    context: "Get the code, tests and lessons for a task",
    review: "See what a change breaks, and which tests to run",
    lessons: "Approve what agents should learn from reverted changes",
  },
  "Ask about the code": {
    search: "Find symbols and lines of text",
    symbol: "Show a symbol's source, callers and tests",
    trace: "Follow calls, or match a stack trace to today's code",
    overview: "Sum up the whole repository: a map, a tour, licences and more",
    map: "Show how the parts of one folder depend on each other",
    wiki: "Read a page about a file, a module or the project",
    export: "Print every file, symbol and edge as JSON Lines",
  },
  Remember: {
    recall: "Search lessons, decisions, notes and history",
    why: "Show the history behind a file or a symbol",
    reverts: "List the changes that were tried and undone",
    remember: "Save a decision, checkpoint, note or comment, or a lesson",
    checkpoint: "Save where unfinished work stands, or resume it",
    decisions: "List, add or replace the choices that agents should follow",
    notes: "List, add or approve longer texts that agents look up",
    reviews: "Read saved reviews, and comment on lines of code",
    import: "Bring in old chats and documents",
    imports: "List or delete what `import` brought in",
    memory: "Count what is remembered, check it and prune it",
  },
  "Work with others": {
    whatsup: "Show what other agents and teammates are changing",
    collisions: "See where your work conflicts with theirs, and settle it",
    team: "Exchange work in progress with other machines",
    github: "Read pull requests, reviews and comments from GitHub",
  },
  "See what Synap does": {
    run: "Serve the dashboard, for your browser",
    status: "Show what is indexed, and what was skipped",
    activity: "Read the warnings and answers that agents were sent",
    usage: "See what hooks caught, count tokens and costs, cap the spending",
    log: "Read Synap's own log, to find out why something failed",
    demo: "Watch Synap work in a small repository of its own",
  },
  "Set up": {
    start: "Start the background process, for quicker answers",
    stop: "Stop the background process",
    setup: "Choose a language model, for the few features that use one",
    embed: "Prepare for searching by meaning",
    mcp: "Serve agents over the Model Context Protocol",
    hook: "Answer an agent's event, or preview what it would be told",
    repos: "List your repositories, let agents search one, or forget one",
    uninstall: "Disconnect your coding agents",
  },
  Maintain: {
    doctor: "Check the installation, and name each fix",
    backup: "Write all that is remembered to one file",
    restore: "Bring back what is remembered, from a backup",
    recover: "Rebuild a damaged index, and keep what is remembered",
    rollback: "Make Synap answer as of an earlier commit",
    cache: "Carry the index to another clone",
  },
};
