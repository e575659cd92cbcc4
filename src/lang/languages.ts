import { javascript, tsx, typescript } from "./javascript/index.js";
import type { Language } from "./language.js";
import { python } from "./python/index.js";

export const LANGUAGES: readonly Language[] = [javascript, python, tsx, typescript];
