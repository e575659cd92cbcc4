import { usageError } from "../core/errors.js";
import { isOwnMachine } from "../core/own-machine.js";

/** A repository on a GitHub host. It is fixed when the user connects, so no later change of a remote can move it. */
export interface Address {
  /** As `gh` names it, with its port if it has one. */
  host: string;
  api: string;
  owner: string;
  repo: string;
}

const PUBLIC_HOST = "github.com";
const NAME = /^(?!\.+$)[\w.-]{1,100}$/;

/** `remote` is spelled as `github.com/acme/shop`. Any other host is used only if the user names it. */
export function addressOf(remote: string, given: string | undefined): Address {
  const [host = "", owner = "", repo = "", ...rest] = remote.split("/");
  // The URL is never repeated, since it may hold a password.
  if (host === "" || !NAME.test(owner) || !NAME.test(repo) || rest.length > 0)
    throw usageError("The remote's address names no repository on GitHub.", "Choose another with `--remote <name>`.");
  if (given === undefined && host !== PUBLIC_HOST)
    throw usageError(
      `The remote is not on ${PUBLIC_HOST}.`,
      "If it is on GitHub Enterprise, or behind an SSH alias, name the host with `--host <host>`.",
    );
  return { ...apiAt(given ?? PUBLIC_HOST), owner, repo };
}

function apiAt(given: string): Pick<Address, "host" | "api"> {
  const spelled = given.includes("://") ? given : `https://${given}`;
  const url = URL.canParse(spelled) ? new URL(spelled) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/` || !/^[\w[][\w.:\]-]*$/.test(url.host))
    throw usageError("That is no name of a host.", "Give one such as github.example.com, with no login and no path.");
  if (url.protocol === "http:" && !isOwnMachine(url.hostname))
    throw usageError(
      "http:// would send the token in the clear.",
      "Use https://, or a tunnel to this machine's loopback.",
    );
  const isCloud = url.host === PUBLIC_HOST || url.host.endsWith(".ghe.com");
  return { host: url.host, api: isCloud ? `https://api.${url.host}` : `${url.origin}/api/v3` };
}

export const nameOf = ({ host, owner, repo }: Address): string => `${host}/${owner}/${repo}`;
