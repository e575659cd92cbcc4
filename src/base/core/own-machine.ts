/** Whether what is sent to this host stays on the machine, and so needs no encryption. */
export const isOwnMachine = (hostname: string): boolean => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
