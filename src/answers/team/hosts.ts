import { BlockList, isIP } from "node:net";
import { usageError } from "../../base/core/errors.js";
import { isOwnMachine } from "../../base/core/own-machine.js";

/** The URL is never repeated, since it may hold a password. */
export function checkedServer(given: string): string {
  const text = given.replace(/^valkey(s?):/i, "redis$1:");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^rediss?:$/.test(url.protocol) || url.hostname === "" || !/^\/?\d*$/.test(url.pathname)) {
    throw usageError(
      "That is no URL of a Valkey or Redis server.",
      "Give one such as rediss://alice@host:6379, or none to meet on the Git remote.",
    );
  }
  if (url.password !== "" || url.search !== "") {
    throw usageError(
      "The URL may hold no password and no options.",
      "Leave them out. Set SYNAP_TEAM_PASSWORD, or run this in a terminal to be asked.",
    );
  }
  if (url.protocol === "redis:" && !isOwnMachine(url.hostname)) {
    throw usageError(
      "redis:// would send the password and the team's work in the clear.",
      "Use rediss://, or a tunnel to this machine's loopback.",
    );
  }
  return url.href;
}

/** Where a server is, whoever logs in there. */
export function serverPlace(server: string): string {
  const { protocol, hostname, port, pathname } = new URL(server);
  const database = Number(pathname.slice(1));
  return `${protocol}//${hostname.toLowerCase()}:${port || 6379}${database ? `/${database}` : ""}`;
}

/** Link-local, unspecified and multicast addresses, and those at which clouds give a machine its credentials. */
const RESERVED = `169.254.0.0/16 0.0.0.0/8 224.0.0.0/3 100.100.100.200/32 168.63.129.16/32 192.0.0.192/32
  fe80::/10 ff00::/8 fd00:ec2::/32 fd20:ce::254/128 64:ff9b::a9fe:0/112 ::a9fe:0/112 ::/128`.split(/\s+/);
/** Their names, and those of the services that turn an address into a name. */
const RESERVED_NAME = /^(?:metadata|instance-data)(?:$|\.(?:.*\.)?(?:internal|goog)$)|(?:^|[.-])169[.-]254[.-]\d/;

function isReserved(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, "");
  if (!isIP(address)) return RESERVED_NAME.test(address);
  const familyOf = (it: string) => (isIP(it) === 4 ? "ipv4" : "ipv6");
  const reserved = new BlockList();
  for (const [network = "", bits] of RESERVED.map((it) => it.split("/")))
    reserved.addSubnet(network, Number(bits), familyOf(network));
  return reserved.check(address, familyOf(address));
}

/** Why no file may name this host, as a clause. It goes by the spelling, since even to look a name up tells its owner. */
export function hostFault(given: string): string | undefined {
  const spelled = given.toLowerCase();
  if (/(?:^|\.)xn--|[^!-~]/.test(spelled)) return "has letters that could pass for those of another host";
  // As a browser reads it, which is how the system does: 0xa9fea9fe is 169.254.169.254.
  const meant = URL.canParse(`http://${spelled}`) ? new URL(`http://${spelled}`).hostname : undefined;
  if (meant === undefined || !/^(?:\w[\w.-]*|\[[\da-f:]+\])$/.test(meant)) return "names no host";
  if (isReserved(meant.replace(/\.$/, ""))) return "is a link-local, metadata or reserved address";
  return meant === spelled ? undefined : `is a disguised spelling of ${meant}`;
}
