import type { TextKind } from "../core/redact.js";
import { languageOf } from "../lang/index.js";

const CONFIG =
  /\.(?:properties|ini|cfg|conf|toml|ya?ml|sh|bash|zsh)$|(?:^|\/)(?:\.env\.[^/]+|\.npmrc|\.yarnrc|Dockerfile[^/]*)$/i;

/** A file with no grammar is `config` or `text`. They differ in what the redactor takes for a secret. */
export const fileLanguage = (path: string): string => languageOf(path) ?? (CONFIG.test(path) ? "config" : "text");

export const hasGrammar = (language: string): boolean => language !== "config" && language !== "text";

export const textKindOf = (language: string): TextKind =>
  hasGrammar(language) ? "code" : language === "config" ? "config" : "prose";
