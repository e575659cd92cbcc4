import { json, markdown, toml, yaml } from "./data/index.js";
import { go } from "./go/index.js";
import { javascript, tsx, typescript } from "./javascript/index.js";
import type { Language } from "./language.js";
import { python } from "./python/index.js";

export const LANGUAGES: readonly Language[] = [go, javascript, json, markdown, python, toml, tsx, typescript, yaml];
