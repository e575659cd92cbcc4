const blank = (text: string): string => " ".repeat(text.length);

/** Respells what the grammar lacks. None of it changes what a name stands for. */
export const prepare = (text: string): string =>
  text
    .replace(/\bfun(?= interface )|\bdata(?= object )/g, blank)
    .replace(/\.\.</g, ".. ")
    // A dotted receiver of a function type becomes one name.
    .replace(/\b[A-Z][\w.]{0,200}(?=\.\()/g, (type) => type.replaceAll(".", "_"));
