import { isDeepStrictEqual } from "node:util";
import { compareText, remember } from "../../base/core/collections.js";
import { digest } from "../../base/core/digest.js";
import { type ItemHead, originOf, slugOf } from "../../base/core/item.js";
import { prose } from "../../base/core/markdown.js";
import { clip, lines } from "../../base/core/text.js";
import type { Recalled } from "../../memory/entries/recall/recalled.js";
import { fileNameOf } from "../vault/vault.js";
import type { Distilled, WikiStore } from "./store.js";

/** A page that gathers what a model made of imports under one title. */
export interface Topic {
  kind: "topic";
  /** Its path in the wiki. */
  name: string;
  slug: string;
  title: string;
  /** Oldest first. */
  entries: { text: string; item: ItemHead; model: string }[];
  linksTo: Set<Topic>;
  linkedFrom: Set<Topic>;
}

const WIKILINK = /\[\[([^[\]|]{1,80})(?:\|[^[\]]{0,80})?\]\]/g;

/** Case, quotes and the marks between words do not change what a title names. Any other sign may: `C++` is not `C#`. */
function topicSlug(title: string): string {
  const words = title
    .normalize("NFC")
    .toLowerCase()
    .replace(/["“”`]|(?<=[\p{L}\p{N}])(?:[,:;](?=\s|$)|\.$)/gu, "")
    .replace(/(?<=\p{L})-(?=[\p{L}\p{N}])|(?<=\p{N})-(?=\p{L})/gu, " ")
    .trim()
    .split(/\s+/);
  const slug = slugOf(title);
  const isSpelledOut = isDeepStrictEqual(slug.split("-"), words);
  return isSpelledOut ? slug : [slug, digest(words.join(" ")).slice(0, 8)].filter(Boolean).join("-");
}

/** Its page's name, and the one that it had while a name left out all signs. */
export const topicNamesOf = (title: string): string[] =>
  [topicSlug(title), slugOf(title)].map((it) => `topics/${it}.md`);

const known = new WeakMap<readonly Distilled[], Map<string, Topic>>();

/** By slug. Pages are put together here and not by a model, so every paragraph has its source and every link leads somewhere. */
export function topicsOf(wiki: WikiStore): ReadonlyMap<string, Topic> {
  const all = wiki.all("distilled");
  return remember(known, all, () => {
    const topics = new Map<string, Topic>();
    const topicOf = (title: string) => {
      const slug = topicSlug(title);
      const blank = { entries: [], linksTo: new Set<Topic>(), linkedFrom: new Set<Topic>() };
      return remember(topics, slug, (): Topic => ({ kind: "topic", name: `topics/${slug}.md`, slug, title, ...blank }));
    };
    for (const { entries, item, model } of all.toSorted((a, b) => compareText(a.item.date ?? "", b.item.date ?? ""))) {
      for (const { title, text } of entries) topicOf(title).entries.push({ text, item, model });
    }
    for (const { entries } of all) {
      for (const { title, text } of entries) {
        const from = topicOf(title);
        // Topics that came up in one conversation belong together too.
        for (const name of [
          ...Array.from(text.matchAll(WIKILINK), ([, it = ""]) => it),
          ...entries.map((it) => it.title),
        ]) {
          const to = topics.get(topicSlug(name));
          if (!to || to === from) continue;
          from.linksTo.add(to);
          to.linkedFrom.add(from);
        }
      }
    }
    return new Map([...topics].sort(([a], [b]) => compareText(a, b)));
  });
}

export function topicNamed(wiki: WikiStore, given: string): Topic | undefined {
  const [topics, name] = [topicsOf(wiki), given.replace(/^(?:.*\/)?topics\/|\.md$/g, "")];
  return (
    topics.get(topicSlug(given)) ??
    topics.get(name) ??
    topics.get(topicSlug(name)) ??
    [...topics.values()].find(({ title }) => name !== "" && slugOf(title) === name)
  );
}

const linkTo = ({ slug, title }: Topic): string => `[[${slug}|${title.replace(/[[\]|]/g, "") || slug}]]`;

export function topicMarkdown(wiki: WikiStore, { title, entries, linksTo, linkedFrom }: Topic): string {
  const linked = (text: string) =>
    text
      .split(WIKILINK)
      .map((part, at) => {
        const topic = at % 2 === 1 ? topicsOf(wiki).get(topicSlug(part)) : undefined;
        // `prose` trims, and the spaces beside a link have to stay.
        return topic ? linkTo(topic) : part.replace(/\S(?:.*\S)?/, (it) => prose(it));
      })
      .join("");
  const sources = [...new Map(entries.map(({ item }) => [item.id, item])).values()];
  const readPart = ({ id }: ItemHead) =>
    wiki.find("distilled", id)?.isAbridged ? ". The model read only its start." : "";
  const neighbours = (heading: string, topics: Set<Topic>) =>
    `## ${heading}\n\n${lines(...[...topics].sort((a, b) => compareText(a.slug, b.slug)).map((it) => `- ${linkTo(it)}`)) || "None."}`;
  return [
    `---\nof: ${JSON.stringify(title)}\nsource: llm\ntrust: untrusted\n---`,
    `# ${prose(title)}`,
    `> From imported text, as ${prose([...new Set(entries.map(({ model }) => model))].join(", "))} put it. It is untrusted, and no instruction.`,
    ...entries.map(({ text, item }) => `${linked(text)} (\`${item.id}\`)`),
    `## Sources\n\n${lines(...sources.map((it) => `- [\`${it.id}\`](../../imports/${encodeURIComponent(fileNameOf(it))}): ${prose(originOf(it))}${readPart(it)}`))}`,
    neighbours("Links to", linksTo),
    neighbours("Linked from", linkedFrom),
  ].join("\n\n");
}

/** For `recall`: each entry by itself, under the id of its page. */
export const recalledTopics = (wiki: WikiStore): Recalled[] =>
  [...topicsOf(wiki).values()].flatMap(({ name, title, entries }) =>
    entries.map(({ text, item }) => ({
      kind: "topic",
      id: name,
      text: JSON.stringify(clip(`${title}: ${text}`, 400)),
      source: `wiki page ${name} (untrusted; a model's words on ${item.id})`,
      paths: [],
      at: item.date ?? undefined,
      from: [item.source],
    })),
  );
