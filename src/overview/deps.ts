import { type Cycle, cyclesAmong } from "./cycles.js";
import { packagesOf } from "./imports.js";
import { type Module, modulesIn, tally } from "./modules.js";
import type { Project } from "./project.js";

export interface Dependencies {
  modules: Module[];
  /** What is imported from outside the repository and the standard library, and by how many files. */
  packages: { name: string; files: number }[];
  cycles: Cycle[];
}

export function dependenciesOf(project: Project, folder: string): Dependencies {
  const source = project.sourceIn(folder);
  return {
    modules: modulesIn(project, folder),
    packages: tally(source.flatMap((file) => packagesOf(project, file))).map(([name, files]) => ({ name, files })),
    cycles: cyclesAmong(project, source),
  };
}
