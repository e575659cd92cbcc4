// The entry of `synap hook`, which is bundled apart: loading the command line's modules would be most of a hook's time.
import { runHook } from "../hooks/run.js";

const [host = "", event = ""] = process.argv.slice(3);
runHook(host, event, undefined);
