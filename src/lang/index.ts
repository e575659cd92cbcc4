import { posix } from "node:path";
import { javascript, tsx, typescript } from "./javascript/index.js";
import type { Language } from "./language.js";
import { python } from "./python/index.js";

const LANGUAGES: readonly Language[] = [typescript, tsx, javascript, python];

const byId = new Map(LANGUAGES.map((language) => [language.id, language]));
const byExtension = new Map(LANGUAGES.flatMap(({ id, extensions }) => extensions.map((extension) => [extension, id])));

export const LANGUAGE_IDS: readonly string[] = [...byId.keys()];

export const languageById = (id: string): Language | undefined => byId.get(id);

export const languageOf = (path: string): string | undefined => byExtension.get(posix.extname(path));

export const moduleKeyOf = (path: string, language: string): string => byId.get(language)?.moduleKey(path) ?? path;
