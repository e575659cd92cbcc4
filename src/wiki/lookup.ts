import { distance } from "fastest-levenshtein";
import { ARCHITECTURE, filePageName, OVERVIEW, type Page, type Site } from "./site.js";

const PROJECT_PAGES = new Map([OVERVIEW, ARCHITECTURE].map((page) => [page.kind as string, page]));

/** The page that has a name, with or without its folder and `.md`, or that is about a file or a folder. */
export function pageNamed(site: Site, given: string): Page | undefined {
  const name = given.replace(/^(?:.*\/)?\.synap\/wiki\//, "").replace(/\/$/, "");
  if (name === "") return OVERVIEW;
  return (
    PROJECT_PAGES.get(name.toLowerCase()) ??
    site.pages.get(filePageName(name)) ??
    site.modules.find(({ of }) => of === name) ??
    site.pages.get(name) ??
    site.pages.get(`${name}.md`)
  );
}

/** The pages that someone may have meant: those in a folder, those whose path ends so, or those a slip away. */
export function pagesNear(site: Site, given: string): Page[] {
  const pages = [...site.pages.values()];
  const tests = [
    ({ of }: Page) => of.startsWith(`${given}/`),
    ({ of }: Page) => `/${of}`.endsWith(`/${given}`) || `/${of}`.replace(/\.\w+$/, "").endsWith(`/${given}`),
    (page: Page) => distance(page.of === "." ? page.kind : page.of, given) <= 2,
  ];
  return tests.map((test) => pages.filter(test)).find(({ length }) => length > 0) ?? [];
}
