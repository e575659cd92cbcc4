import { annotate, Refusal, run } from "./runner.mjs";

const isOid = (text) => /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(text);

/** What actions/checkout left, and the fetching of what it left out. Synap itself never fetches. */
export class Checkout {
  #folder;
  #token;
  /** Git's words for the last fetch that failed. */
  fetchError = "";

  constructor(folder, token) {
    this.#folder = folder;
    this.#token = token;
    const { isOk, stdout, stderr } = this.#git(["rev-parse", "--verify", "HEAD"]);
    if (!isOk) throw new Refusal(`No commit is checked out in ${folder}. Run actions/checkout first.\n${stderr}`);
    this.head = stdout.trim();
  }

  #git(args, env) {
    return run("git", ["-C", this.#folder, ...args], { env: { ...process.env, GIT_TERMINAL_PROMPT: "0", ...env } });
  }

  #answer(...args) {
    const { isOk, stdout } = this.#git(args);
    return isOk ? stdout.trim() : undefined;
  }

  /** Runs a command that may reach the remote: with the checkout's own credentials, and failing that with the token. */
  #online(...args) {
    let outcome = this.#git(args);
    if (!outcome.isOk && this.#token) outcome = this.#git(args, this.#withToken());
    if (!outcome.isOk) this.fetchError = outcome.stderr.trim();
    return outcome.isOk;
  }

  /** In the environment it is on no command line and in no file, and Git sends it only to the workflow's own server. */
  #withToken() {
    const key = `http.${process.env.GITHUB_SERVER_URL}/.extraheader`;
    const count = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${this.#token}`).toString("base64")}`;
    // An empty value drops the checkout's own header, since GitHub refuses two.
    const settings = ["", header].flatMap((value, at) => [
      [`GIT_CONFIG_KEY_${count + at}`, key],
      [`GIT_CONFIG_VALUE_${count + at}`, value],
    ]);
    return { ...Object.fromEntries(settings), GIT_CONFIG_COUNT: String(count + 2) };
  }

  #fetch(source, ...options) {
    return this.#online("fetch", "-q", "--no-tags", "--no-recurse-submodules", ...options, "--", "origin", source);
  }

  #commit(revision) {
    return this.#answer("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
  }

  get #isShallow() {
    return this.#answer("rev-parse", "--is-shallow-repository") === "true";
  }

  /** As the commit was made. Where a shallow clone ends, `HEAD^` finds none. */
  get parents() {
    const [header] = this.#answer("cat-file", "commit", this.head).split("\n\n", 1);
    return header.match(/(?<=^parent )\w+/gm) ?? [];
  }

  contains(commit) {
    return commit === this.head || this.parents.includes(commit) || this.mergeBase(commit) === commit;
  }

  mergeBase(commit) {
    return this.#answer("merge-base", "--end-of-options", commit, this.head);
  }

  /** Fetches so many more commits of a shallow checkout, or "all". Whether the history is now as deep as that. */
  deepen(commits) {
    const depth = commits === "all" ? "--unshallow" : `--deepen=${commits}`;
    // An earlier step may have made a commit that the remote lacks.
    return !this.#isShallow || this.#fetch(this.head, depth) || this.#fetch("HEAD", depth);
  }

  /** The commit that an OID or a name on the remote stands for, or else a name that only this clone knows. */
  find(revision, commits) {
    if (isOid(revision) && this.#commit(revision)) return revision;
    const depth = this.#isShallow && commits !== "all" ? [`--depth=${commits}`] : [];
    if (this.#fetch(revision, ...depth)) return this.#commit("FETCH_HEAD");
    return this.#commit(revision.replace(/^refs\/heads\//, "refs/remotes/origin/"));
  }

  /** A partial clone, as `filter` and `sparse-checkout` make, fetches a file when Git is asked to read it. */
  fetchFiles(base) {
    if (!this.#answer("config", "--get-regexp", String.raw`^remote\..*\.promisor$`)) return;
    const nothing = this.#answer("hash-object", "-t", "tree", "--stdin");
    const read = (...range) => this.#online("diff", "--shortstat", "--no-renames", ...range);
    if (!read(`${base}...${this.head}`, "--") || !read(nothing, base, "--", ":/.synap-lessons"))
      throw new Refusal(`This checkout is partial, and the base's files could not be fetched.\n${this.fetchError}`);
    annotate("warning", "This checkout is partial, so it lacks older files, and repeats of reverts may be missed.");
  }
}
