import { SynapError } from "../../../base/core/errors.js";
import { redact } from "../../../base/core/redact.js";
import { counted } from "../../../base/core/text.js";
import { configuredEmbedder } from "../../../base/llm/embed.js";
import { destinationOf } from "../../../base/llm/settings.js";
import type { Hit } from "../../../index/search/area.js";
import { type Passage, passagesIn, passagesOfFile } from "../../../knowledge/semantic/passages.js";
import { nearest, vectorsFor } from "../../../knowledge/semantic/vectors.js";
import { cited } from "../../../knowledge/vault/find.js";
import { recallable } from "../../../memory/entries/recall/recall.js";
import { ofItem, type Provenance, type Recalled } from "../../../memory/entries/recall/recalled.js";
import type { Call } from "../define.js";

export { fused } from "../../../knowledge/semantic/vectors.js";

export async function memoryPassages({ memory }: Call): Promise<(Passage & { recalled: Recalled })[]> {
  return (await recallable(memory)).flatMap(({ recalled, text }) =>
    passagesIn(text).map((it) => ({ ...it, recalled })),
  );
}

/** The question goes only to a host that the user has had this repository embedded by. */
async function asked({ wiki, ledger }: Call, query: string) {
  const agreed = wiki.find("embedding", "embedding");
  const model = agreed && configuredEmbedder(agreed.model);
  if (!model || destinationOf(model).host !== agreed.host) {
    throw new SynapError(
      "model",
      agreed?.host
        ? `This repository was embedded at ${agreed.host}, which is no longer the endpoint.`
        : "This repository has no embeddings in use.",
      {
        hint: "Run `synap embed` first, or ask without `semantic`.",
      },
    );
  }
  const [question = new Float32Array()] = await vectorsFor(ledger, model, [redact(query, "prose")], 1);
  return { question, model: model.name };
}

const missingCaveat = (count: number, what: string): string[] =>
  count > 0
    ? [
        `${counted(count, what)} changed or came since \`synap embed\`, and only keywords can find ${count > 1 ? "them" : "it"}.`,
      ]
    : [];

export async function codeLike(
  call: Call,
  query: string,
  includes: (path: string) => boolean,
  limit: number,
): Promise<{ results: Hit[]; caveats: string[] }> {
  const { question, model } = await asked(call, query);
  return call.vault.use((store) => {
    let missing = 0;
    function* candidates() {
      for (const file of call.view.files.values()) {
        for (const { digest, hit } of includes(file.path) ? passagesOfFile(call.view, file) : []) {
          const vector = store.vector(model, digest);
          if (vector) yield { vector, hit };
          else missing += 1;
        }
      }
    }
    return {
      results: nearest(question, candidates(), limit).map(({ hit }) => hit),
      caveats: missingCaveat(missing, "symbol"),
    };
  });
}

export async function memoryLike(
  call: Call,
  query: string,
  limit: number,
  keeps: (found: Provenance) => boolean = () => true,
): Promise<{ results: Recalled[]; caveats: string[] }> {
  const [{ question, model }, passages] = [await asked(call, query), await memoryPassages(call)];
  return call.vault.use((store) => {
    const [embedded, missing] = [new Set<string>(), new Set<string>()];
    const kept = new Set(store.rows().flatMap((row) => (keeps(ofItem(row)) ? row.id : [])));
    function* candidates(): Generator<{ vector: Float32Array; shown(): Recalled | undefined }> {
      for (const { digest, recalled } of passages.filter((it) => keeps(it.recalled))) {
        const vector = store.vector(model, digest);
        if (vector) yield { vector, shown: () => recalled };
        else missing.add(recalled.id);
      }
      for (const { item: id, start, vector } of store.passageVectors(model)) {
        if (!kept.has(id)) continue;
        embedded.add(id);
        const shown = () => {
          const row = store.row(id);
          const item = row && call.vault.journal.read(row);
          return item && cited(item, start + (/^## \w+\n\n/.exec(item.text.slice(start, start + 20))?.[0].length ?? 0));
        };
        yield { vector, shown };
      }
    }
    // A long conversation has many passages, of which only the best counts.
    const found = nearest(question, candidates(), 5 * limit).flatMap(({ shown }) => shown() ?? []);
    const results = found.filter((it, at) => found.findIndex(({ id }) => id === it.id) === at).slice(0, limit);
    return {
      results,
      caveats: missingCaveat(missing.size + kept.size - embedded.size, "text"),
    };
  });
}
