import type { ContractReader } from "../contract.js";

export const contracts: ContractReader = { declared: () => undefined, invocation: () => undefined };
