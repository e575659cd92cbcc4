const SETTING =
  /^\[+([^\]\n]+)\]+[ \t]*(?:#.*)?$|^[ \t]*("[^"\n]+"|[\w.-]+)[ \t]*=[ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|(.*))/gm;

/**
 * The one-line settings of a TOML or INI file, by table. A strict parser would not do: the text is redacted, and may be
 * in the middle of an edit.
 */
export function settingsIn(text: string): Map<string, Map<string, string>> {
  let table = new Map<string, string>();
  const tables = new Map([["", table]]);
  for (const [, header, key = "", basic, literal, bare = ""] of text.matchAll(SETTING)) {
    if (header === undefined) {
      table.set(key.replaceAll('"', ""), basic ?? literal ?? bare.trim());
    } else {
      table = new Map();
      // Each table of an array keeps its own place.
      tables.set(tables.has(header) ? `${header} ${tables.size}` : header, table);
    }
  }
  return tables;
}
