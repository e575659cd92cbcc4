// The large bundle's entry. Its parts run only when imported, and a hook has no time for the command line's.
export const main = async (args: string[]) => (await import("./main.js")).main(args);

export const alone = () => import("../hooks/alone.js");
