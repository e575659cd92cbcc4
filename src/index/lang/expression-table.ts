import { type Expression, type Ref, UNKNOWN_REF } from "../../base/core/expression.js";
import type { NameTable } from "../../base/core/facts.js";
import { operandsOf } from "../../base/core/naming.js";
import type { Term } from "./term.js";

const DEEPEST_TERM = 400;

/** Of an unknown first operand, these are unknown too. A member is not: its name still counts. */
const STRICT: ReadonlySet<Expression[0]> = new Set(["call", "instance", "super", "await", "parameter", "value"]);

const NAMED: ReadonlySet<Expression[0]> = new Set(["definition", "free", "member", "module"]);

/** Turns terms into a table in which equal expressions are stored once. Terms that nothing uses never get here. */
export class ExpressionTable {
  readonly expressions: Expression[] = [["unknown", 0]];
  /** The last expression with each hash, and for each expression the one before it with the same. */
  readonly #byHash = new Map<number, Ref>();
  readonly #sameHash: (Ref | undefined)[] = [undefined];
  readonly #byTerm = new Map<Term, Ref>();
  #depth = 0;

  add(term: Term): Ref {
    if (typeof term !== "function") {
      if (term[0] === "unknown") return UNKNOWN_REF;
      // With no operand, it is found as quickly by what it is.
      if (term.length === 2) return this.#addCompound(term as Expression<Term>);
    }
    const known = this.#byTerm.get(term);
    if (known !== undefined) return known;
    if (this.#depth > DEEPEST_TERM) return UNKNOWN_REF;

    this.#depth++;
    let ref: Ref;
    if (typeof term === "function") {
      // A name may be defined in terms of itself.
      this.#byTerm.set(term, UNKNOWN_REF);
      ref = this.add(term());
    } else {
      ref = this.#addCompound(term as Expression<Term>);
    }
    this.#depth--;
    this.#byTerm.set(term, ref);
    return ref;
  }

  addAll(terms: Iterable<readonly [string, Term]>): NameTable {
    // With a prototype, V8 would make a new hidden class for each name.
    const table: Record<string, Ref> = Object.create(null);
    for (const [name, term] of terms) table[name] = this.add(term);
    return table;
  }

  at(ref: Ref): Expression {
    return this.expressions[ref] as Expression;
  }

  /** Whether nothing is known of what it evaluates to, whatever the other blobs hold. */
  isUnknown(ref: Ref): boolean {
    const expression = this.at(ref);
    return ref === UNKNOWN_REF || (expression[0] === "member" && expression[2] === UNKNOWN_REF);
  }

  /** Whether `endNames` gives any, without the lists that it makes. */
  isNamed(ref: Ref): boolean {
    const expression = this.at(ref);
    if (expression[0] !== "union" && expression[0] !== "first") return NAMED.has(expression[0]);
    for (let at = 2; at < expression.length; at++) if (this.isNamed(expression[at] as Ref)) return true;
    return false;
  }

  #addCompound(term: Expression<Term>): Ref {
    const operator = term[0];
    if (operator === "member") {
      const owner = this.add(term[2]);
      return this.#intern([operator, term[1], this.isUnknown(owner) ? UNKNOWN_REF : owner]);
    }
    if (operator === "union") return this.#addUnion(operandsOf(term));
    if (operator === "first") {
      const known = operandsOf(term)
        .map((operand) => this.add(operand))
        .filter((ref) => !this.isUnknown(ref));
      return known.length === 0 ? UNKNOWN_REF : this.#intern([operator, 0, ...known]);
    }

    const expression: unknown[] = term.slice();
    for (let at = 2; at < term.length; at++) {
      const ref = this.add(term[at] as Term);
      if (at === 2 && this.isUnknown(ref) && STRICT.has(operator)) return UNKNOWN_REF;
      expression[at] = ref;
    }
    return this.#intern(expression as unknown as Expression);
  }

  #addUnion(operands: readonly Term[]): Ref {
    const alternatives = new Set<Ref>();
    for (const operand of operands) {
      const ref = this.add(operand);
      const expression = this.at(ref);
      if (expression[0] === "union") for (const inner of operandsOf(expression)) alternatives.add(inner);
      else alternatives.add(ref);
    }
    const refs = [...alternatives];
    return refs.length === 1 ? (refs[0] as Ref) : this.#intern(["union", 0, ...refs]);
  }

  #intern(expression: Expression): Ref {
    const hash = hashOf(expression);
    const last = this.#byHash.get(hash);
    for (let ref = last; ref !== undefined; ref = this.#sameHash[ref]) if (isSame(this.at(ref), expression)) return ref;
    this.#sameHash.push(last);
    this.#byHash.set(hash, this.expressions.length);
    return this.expressions.push(expression) - 1;
  }
}

type Part = Expression[number];

/** So that no text can be written to make its names collide. It decides nothing but the time that a search takes. */
const SEED = (Math.random() * 2 ** 32) | 0;

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x5bd1e995);
  return product ^ (product >>> 15);
}

function hashOf(parts: readonly Part[]): number {
  let hash = SEED;
  for (const part of parts) {
    if (typeof part === "string") for (let at = 0; at < part.length; at++) hash = mixed(hash, part.charCodeAt(at));
    hash = mixed(hash, typeof part === "number" ? part : typeof part === "string" ? -1 : hashOf(part));
  }
  return hash;
}

function isSame(some: readonly Part[], others: readonly Part[]): boolean {
  if (some.length !== others.length) return false;
  for (let at = 0; at < some.length; at++) {
    const one = some[at];
    const other = others[at];
    if (one !== other && !(typeof one === "object" && typeof other === "object" && isSame(one, other))) return false;
  }
  return true;
}
