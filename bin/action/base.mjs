// Finds the commit that an event's change is compared with. Its shared lessons judge the change, so it is never one
// that the change's author wrote.
import { annotate, Refusal } from "./runner.mjs";

const branch = (name) => (name ? [`refs/heads/${name}`] : []);

/** What may be the base, the best first. None if the event has no change. */
function candidatesOf(event, checkout) {
  const { pull_request: pull, merge_group: group, repository, ref, before } = event;
  if (pull) {
    // The merge commit may be of a later base than the event names, and what that gained is no part of the change.
    const [first, second] = checkout.parents;
    return second === pull.head.sha ? [first] : [...branch(pull.base.ref), pull.base.sha];
  }
  if (group) return [group.base_sha];
  const [trunk] = branch(repository?.default_branch);
  // On any other branch, one push could weaken a lesson for the next.
  if (before !== undefined && ref === trunk) return /^0+$/.test(before) ? [] : [before];
  // The event of a schedule names no repository.
  return [trunk ?? "HEAD"];
}

/** Fetches the base and the history. `commits` is how much of that, and `given` is the user's own choice of a base. */
export function baseOf(event, checkout, { given, commits }) {
  const isDeep = checkout.deepen(commits);
  if (!isDeep)
    annotate("warning", `The history could not be fetched, so reverts may be missed.\n${checkout.fetchError}`);

  // A shallow checkout has no `origin/main`, and the remote calls that branch `main`.
  const candidates = given ? [given, ...branch(/^origin\/(.+)/.exec(given)?.[1])] : candidatesOf(event, checkout);
  if (candidates.length === 0) return undefined;
  const base = candidates.reduce((found, it) => found ?? checkout.find(it, commits), undefined);
  if (!base)
    throw new Refusal(
      `Nothing was checked, because the base ${candidates[0]} could not be fetched.\n${checkout.fetchError}`,
    );

  // Only the whole history shows that two commits share none.
  if (!checkout.mergeBase(base) && isDeep) checkout.deepen("all");
  if (!checkout.mergeBase(base)) {
    const why = checkout.fetchError || "They have no history in common.";
    throw new Refusal(`Nothing was checked, because no merge base of HEAD and ${candidates[0]} was found.\n${why}`);
  }
  // With `pull_request_target` the default checkout is the base, in which all would seem well.
  const head = event.pull_request?.head.sha;
  if (head && !checkout.contains(head))
    throw new Refusal(`Nothing was checked, because the checkout lacks the pull request's commit ${head}.`);
  checkout.fetchFiles(base);
  return base;
}
