import type { Certainty, EdgeKind } from "../../base/core/edge.js";
import type { End } from "../../base/core/ends.js";
import { isTestPath } from "../../base/core/paths.js";
import type { View, ViewFile } from "../../base/core/view.js";
import type { Modules } from "../resolve/modules.js";
import type { Probe } from "../resolve/probe.js";

/** An end at its place in a view. */
export interface PlacedEnd extends Omit<End, "owner"> {
  file: ViewFile;
  /** The symbol that it is in, or the path for a file's top level. */
  from: string;
  /** Where a link to it leads: the symbols that its key stands for, or else the one that it is in. */
  symbols: readonly string[];
  /** The key that it has taken the place of, where it says so itself, as a migration does. */
  was?: string | undefined;
  /** The key that it is a part of, and comes and goes with. */
  within?: string | undefined;
  /** The type in which the symbol that it is in stands for the key, as a model's field does for its column. */
  standsIn?: string | undefined;
}

export interface KeyLink {
  use: PlacedEnd;
  provider: PlacedEnd;
  certainty: Certainty;
}

/** What the ends of one group come to. Their keys are now whole, as a person would write them. */
export interface Joined {
  provided: readonly PlacedEnd[];
  used: readonly PlacedEnd[];
  links: readonly KeyLink[];
}

/** What a kind may ask of its view. */
export interface Surroundings {
  readonly view: View;
  readonly modules: Modules;
  readonly probe: Probe;
  /** The ends of any group, as their blobs have them. */
  endsOf(kind: End["kind"], group: string): readonly PlacedEnd[];
  endsIn(file: ViewFile): readonly PlacedEnd[];
  /** The symbols that an end names under one role. */
  named(end: PlacedEnd, role: string): string[];
  /** An end's key, with each hole filled that holds a constant string. */
  spelled(end: Pick<PlacedEnd, "file" | "key" | "refs">): string;
}

/** Why a site may be harmed, and why it may work all the same. Without a doubt, it is broken. */
export interface Complaint {
  detail: string;
  doubt?: string | undefined;
}

/** How the ends of one kind of key find each other, and what it means when they no longer do. */
export interface KeyKind {
  /** What an answer calls a key, before the key itself. */
  readonly noun: string | ((key: string) => string);
  readonly edge: EdgeKind;
  /** A review lists the keys that a change adds, removes and renames. */
  readonly isListed?: boolean;
  /** Another repository may use its keys, as a client does a service's routes. */
  readonly crossesRepositories?: boolean;
  /** A schema declares its keys, so a use that goes from one to another renames nothing. */
  readonly isDeclared?: boolean;
  /** Its ends are only effects, so no search for edges need read them. */
  readonly isUnlinked?: boolean;
  /** The verb for a use that is an effect, as in "no longer emits". */
  readonly effect?: string;
  /** With this, a linked key that is respelled so that it finds nothing is flagged. It says why that may be meant. */
  readonly strayDoubt?: string;
  /** With this, an end whose key is one `HOLE` gets the value of the constant there, if that value passes for a key. */
  takesConstant?(value: string): boolean;
  /** Whether the keys of a file of data are providers, though it has no ends. Their groups are their last parts. */
  holdsKeys?(file: ViewFile): boolean;
  /**
   * A link may lead only to a symbol that holds one of the group's ends, that one of them has in `names`, or that is a key of data. That is
   * how the links into a symbol are found.
   */
  join(ends: readonly PlacedEnd[], surroundings: Surroundings, group: string): Joined;
  /** The links of `join` whose use is in one file, for a kind whose groups can span every file. */
  linksFrom?(file: ViewFile, ends: readonly PlacedEnd[], surroundings: Surroundings, group: string): readonly KeyLink[];
  /** The groups that a file bears on without an end in them, as a test does that gets a fixture unasked. */
  impliedIn?(file: ViewFile, surroundings: Surroundings): string[];
  /** Whether a use has only fallen from its provider to another that was not meant. It then counts as having none. */
  hasFallen?(was: KeyLink, now: KeyLink): boolean;
  /** For a use that has lost every provider. `was` is one that it had. */
  unprovided(use: PlacedEnd, was: KeyLink, surroundings: Surroundings): Complaint | undefined;
  /** For a provider that has lost every use, if that is a sign of a change half made. */
  unused?(provider: PlacedEnd, was: KeyLink): Complaint | undefined;
  /** For a new use with no provider, if nothing outside the group could provide it. */
  missing?(use: PlacedEnd, joined: Joined): Complaint | undefined;
}

export const isInTest = ({ file }: PlacedEnd): boolean => isTestPath(file.path);

export const bothSidesOf = ({ provided, used }: Joined): PlacedEnd[] => [...provided, ...used];

/** Links each use to every provider of its key. */
export function joinByKey(
  ends: readonly PlacedEnd[],
  certaintyOf: (use: PlacedEnd, provider: PlacedEnd) => Certainty | undefined,
): Joined {
  const provided = ends.filter(({ side }) => side === "provides");
  const used = ends.filter(({ side }) => side === "uses");
  const links = used.flatMap((use) =>
    provided.flatMap((provider) => {
      const certainty = provider.key === use.key && certaintyOf(use, provider);
      return certainty ? { use, provider, certainty } : [];
    }),
  );
  return { provided, used, links };
}
