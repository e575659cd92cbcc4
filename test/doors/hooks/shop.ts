import { conversationIn } from "../../support/hook.js";
import { indexedRepo } from "../../support/repo.js";

export const TAX = "export function addTax(net: number) { return net * 1.2; }\n";
export const CART = "import { addTax } from './tax';\nexport function total() { return addTax(1); }\n";

/** Enough to count as an attempt. */
export const CACHE = `const known = new Map<number, number>();
export function cachedTax(net: number) {
  const hit = known.get(net);
  if (hit !== undefined) return hit;
  const gross = Math.round(addTax(net) * 100) / 100;
  known.set(net, gross);
  return gross;
}
`;

/** A command that breaks `CART`. */
export const RENAME = "sed s/addTax/addVat/ tax.ts > new && mv new tax.ts";

/** A repository in which a conversation has just begun. */
export async function shop(files = {}) {
  const repo = await indexedRepo({ "tax.ts": TAX, "cart.ts": CART, ...files });
  const chat = conversationIn(repo);
  await chat.start();
  return { repo, chat };
}
