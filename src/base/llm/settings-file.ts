import { isAbsolute } from "node:path";
import { stringify } from "smol-toml";
import { userLayout } from "../config/layout.js";
import { readSettings } from "../config/settings-file.js";
import { configHome } from "../config/user.js";
import { SynapError } from "../core/errors.js";
import { showPath } from "../core/text.js";
import { assumedContext, isProvider, PROVIDER_IDS, PROVIDERS } from "./providers.js";
import type { Model } from "./settings.js";
import { parseBaseUrl, parseContextTokens, parseModelName } from "./values.js";

const FIELDS = ["provider", "model", "base_url", "context_tokens", "keyring"];

export const settingsPath = (): string => userLayout(configHome()).model;

const badFile = (problem: string): SynapError =>
  new SynapError("bad-config", `${showPath(settingsPath())}: ${problem}.`, {
    hint: "Correct the file, or run `synap setup` to write it anew.",
  });

/** The model that `synap setup` saved, whatever the environment says. */
export function savedModel(): Model | undefined {
  const path = settingsPath();
  // An empty HOME gives a relative path.
  const fields = isAbsolute(path) ? readSettings(path, badFile) : {};
  const names = Object.keys(fields);
  if (names.length === 0) return undefined;
  if (!names.every((name) => FIELDS.includes(name))) {
    throw badFile(`it may only set ${FIELDS.join(", ")}. A key belongs in the keyring or in SYNAP_LLM_API_KEY`);
  }
  const about = (field: string) => (problem: string) => badFile(`\`${field}\` ${problem}`);
  const { provider, model, base_url, context_tokens, keyring = false } = fields;
  if (!isProvider(provider)) throw about("provider")(`is not one of ${PROVIDER_IDS.join(", ")}`);
  if (typeof keyring !== "boolean") throw about("keyring")("is not true or false");
  const baseUrl = parseBaseUrl(provider, base_url ?? PROVIDERS[provider].baseUrl, about("base_url"));
  return {
    provider,
    name: parseModelName(model, about("model")),
    baseUrl,
    contextTokens: parseContextTokens(context_tokens ?? assumedContext(provider, baseUrl), about("context_tokens")),
    from: "settings",
    hasStoredKey: keyring,
  };
}

export function settingsText({ provider, name, baseUrl, contextTokens, hasStoredKey = false }: Model): string {
  const fields = { provider, model: name, base_url: baseUrl, context_tokens: contextTokens, keyring: hasStoredKey };
  return `# Written by \`synap setup\`. A key is never kept here.\n${stringify(fields).trim()}\n`;
}
