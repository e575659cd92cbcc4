import { firstOfEach } from "../../base/core/collections.js";
import { BOUND, type Branch, branchesOf, GAP, LETTERS, type Pattern } from "./pattern.js";

/** The symbol that one branch of a pattern looks for. */
export interface Sought {
  name: string;
  /** What stands before the name, as `Cart` does in `Cart.total`, and the two as they are written. */
  qualifier: string | undefined;
  written: string;
  /** As in `def total`, in `total(` or `new Cart`, in `.total`, and in a bare `total`. */
  form: "definition" | "call" | "member" | "name";
  /** The branch does not match inside a longer name, on that side. */
  isBounded: [before: boolean, after: boolean];
}

const DEFINES =
  "def|defp|fn|fun|func|function|class|struct|enum|interface|trait|type|module|record|object|const|let|var|val";
const LEADS =
  "export|default|async|await|pub|crate|public|private|protected|static|abstract|final|override|void|new|return|" +
  "import|use|extends|implements|impl|for";

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const JOINT = String.raw`\.|::|->|#`;
const SPACING = `[\\s${BOUND}${GAP}]`;
/** Only one of these can match at any place, so nothing is tried twice. */
const LEAD = new RegExp(
  `^(?:(?:${DEFINES}|${LEADS})(?=[\\s(${BOUND}${GAP}])|${SPACING}|[(){<@&*]|${LETTERS}(?=[\\s(]))*`,
);
const DEFINITION = new RegExp(`\\b(?:${DEFINES})${SPACING}+$`);
/** A Go method's receiver. */
const RECEIVER = /(?<=\bfunc) ?\([^()]*\)/;
const CHAIN = new RegExp(`^(?:${LETTERS}?(${JOINT}))?(${NAME}(?:(?:${JOINT})${NAME})*)`, "u");
/** More words make it a phrase, unless they are arguments, a value or bases. */
const TAIL = new RegExp(`^${SPACING}*(?:$|[(<={]|(?:extends|implements|struct|interface)\\b|[^\\w"'\`/${LETTERS}-]+$)`);
const OWN = /^(?:self|this|\$this|cls|Self|super)$/;
const SHORTEST = 3;

/** Undefined for a branch that is no symbol's name, such as a phrase, a path, a string or a prefix with a wildcard. */
export function soughtBy(given: Branch): Sought | undefined {
  const branch = given.replace(RECEIVER, " ");
  const [lead = ""] = LEAD.exec(branch) ?? [];
  const [whole = "", joint, chain = ""] = CHAIN.exec(branch.slice(lead.length)) ?? [];
  const tail = branch.slice(lead.length + whole.length);
  const [name = "", owner] = chain.split(new RegExp(JOINT)).reverse();
  if (name.length < SHORTEST || !TAIL.test(tail)) return undefined;

  const qualifier = owner === undefined || OWN.test(owner) ? undefined : owner;
  const isCall = /^\W*\(/.test(tail) || /\bnew\W+$/.test(lead);
  const isMember = !qualifier && (joint ?? owner) !== undefined;
  return {
    name,
    qualifier,
    written: qualifier ? chain.slice(chain.lastIndexOf(qualifier, chain.length - name.length - 1)) : name,
    form: DEFINITION.test(lead) ? "definition" : isMember ? "member" : isCall ? "call" : "name",
    isBounded: [isMember || (lead !== "" && !lead.endsWith(GAP)), tail !== "" && !tail.startsWith(GAP)],
  };
}

const IN_NAME = /[\p{L}\p{N}_]/u;

/** Whether a line has a name, with no more letters on a side that is bounded. */
export function spells(line: string, name: string, [before, after] = [true, true]): boolean {
  for (let at = line.indexOf(name); at >= 0; at = line.indexOf(name, at + 1)) {
    const isInside =
      (before && IN_NAME.test(line.charAt(at - 1))) || (after && IN_NAME.test(line.charAt(at + name.length)));
    if (!isInside) return true;
  }
  return false;
}

export const soughtIn = ({ pattern }: { pattern: Pattern }): Sought[] =>
  firstOfEach(
    branchesOf(pattern).flatMap((it) => soughtBy(it) ?? []),
    ({ written, form }) => `${form} ${written}`,
  );
