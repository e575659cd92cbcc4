import { matchesIn, type Span, spanOf } from "../spans.js";
import { isPlaceholder, writtenParts } from "./values.js";

// Only what can stand between the lines of a key, so that a lone marker in code takes nothing with it.
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:(?:\\[nr]?|\/\/|[\s"',+.#*>]|[A-Z][\w-]+: .*\n){1,80}(?:[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]{2,15}(?=(?:\\[nr]?|[\s"',+.#*>]){1,80}-----END)))+/g;
const KEY_MATERIAL = /(?<!\\)[A-Za-z0-9+/=]{16,}|(?<!\\)[A-Za-z0-9+/=]+$/g;
const KEY_MARKER = /-----BEGIN .*?-----/;

const ISSUED_TOKEN = new RegExp(
  String.raw`(?:\b|\\[nrt])(${[
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "gh[pousr]_[A-Za-z0-9]{30,}",
    String.raw`github_pat_\w{30,}`,
    String.raw`gl(?:pat|rt|dt|ptt)-[\w-]{20,}`,
    // Not a name in camel case.
    String.raw`(?:npm|hf)_(?![a-z]+(?:[A-Z][a-z]{1,15}){3,20}\b)[A-Za-z0-9]{34,}`,
    String.raw`sk-(?=[\w-]{0,60}[A-Za-z0-9]{20})[\w-]{20,}`,
    "(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}",
    String.raw`(?:xox[abeprs]|xapp-\d)-[\w-]{10,}`,
    String.raw`AIza[\w-]{35}`,
    String.raw`(?:GOCSPX-|ya29\.|pypi-AgE|dckr_pat_|hvs\.(?=\w{0,40}\d))[\w-]{24,}`,
    String.raw`SG\.[\w-]{22}\.[\w-]{43}`,
    "(?:shp(?:at|ss|ca|pa)_|do[opr]_v1_|dapi)[a-f0-9]{32,}",
    "AGE-SECRET-KEY-1[A-Z0-9]{50,}",
    String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}`,
  ].join("|")})`,
  "g",
);

/**
 * Places where whatever follows is a secret. Each pattern's group is that. None starts with an assertion, or V8 would
 * try all of them at every character.
 */
const MARKED_VALUE = new RegExp(
  [
    String.raw`:\/\/[^\s:/@'"\x60]{0,100}:([^\s/'"\x60]{1,200})(?=@)`,
    // A token in place of a user's name, and the addresses of Go's MySQL driver and of Oracle's.
    String.raw`http(?<!\whttp)s?:\/\/((?=[A-Za-z]{0,60}\d)[A-Za-z\d]{24,200})(?=@)`,
    String.raw`:(?<=\w:)([^\s:'"\x60]{1,200})(?=@(?:tcp|unix)\()`,
    String.raw`jdbc:oracle:\w+:\w+\/([^\s@'"\x60]{1,200})(?=@)`,
    String.raw`(?:B(?<!\wB)(?:earer|asic) |"auth": ?"|Authorization: [Tt]oken )((?=[\w.~+/-]{0,60}\d)[\w.~+/-]{16,}=*)`,
    String.raw`Authorization["']?[:,] ?["']?(?:Bearer|Basic|[Tt]oken) ((?=[\w.~+/-]{0,60}[\d=])[\w.~+/-]{8,}=*)`,
    // To know a webhook's address is to be able to post to it.
    String.raw`hooks\.slack\.com\/(?:services|workflows|triggers)\/\w+\/\w+\/([\w/-]{8,})`,
    String.raw`discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/\d+\/([\w-]{8,})`,
    String.raw`\.office\.com\/webhook(?:b2)?\/([\w@/-]{16,})`,
    String.raw`hooks\.zapier\.com\/hooks\/catch\/\d+\/(\w+)`,
    String.raw`api\.telegram\.org\/bot\d+:([\w-]{16,})`,
    // A signed address.
    String.raw`[?&;](?:sig|Signature|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{16,})`,
  ].join("|"),
  "g",
);

/** The secrets that can be told by their own form, wherever they stand. */
export function shapedSecrets(text: string): Span[] {
  const keys = [...text.matchAll(PRIVATE_KEY)].flatMap((key) => {
    const { start, end } = spanOf(key);
    return matchesIn(text, { start: start + (KEY_MARKER.exec(key[0])?.[0].length ?? 0), end }, KEY_MATERIAL);
  });
  const marked = [...text.matchAll(ISSUED_TOKEN), ...text.matchAll(MARKED_VALUE)].flatMap((match) => {
    const { end } = spanOf(match);
    const value = match.slice(1).find(Boolean) ?? "";
    return isPlaceholder(value) ? [] : writtenParts(text, { start: end - value.length, end });
  });
  return [...keys, ...marked];
}
