import * as z from "zod";
import { SynapError } from "../../../base/core/errors.js";
import { clip, counted, lines, showPath } from "../../../base/core/text.js";
import { forgetDeliveries } from "../../../base/usage/activity.js";
import { ownsFiles } from "../../../knowledge/wiki/stamp.js";
import { type Call, defineOperation, queryInput } from "../define.js";
import { requireConsent } from "../input/consent.js";

/** A person's edits that have no page in this state of the code. */
export interface Orphan {
  page: string;
  of: string;
  text: string;
}

export const orphansOf = async (call: Call): Promise<Orphan[]> =>
  (await import("../../../knowledge/wiki/edits/orphans.js")).orphansOf(call);

const indented = (text: string): string => text.replace(/^(?=.)/gm, "    ");

export const orphansText = (orphans: readonly Orphan[]): string =>
  orphans.length === 0
    ? ""
    : lines(
        `Your edits to ${counted(orphans.length, "page")} have no page here. They are kept, and come back if it does:`,
        ...orphans.flatMap(({ page, text }) => [`  ${showPath(page)}`, indented(text)]),
        "`synap wiki forget <page>` deletes them.",
      );

export const wikiForget = defineOperation({
  name: "wiki forget",
  description: "Delete your edits to a page for good, even if it is gone",
  input: z.object({ page: queryInput.trim().min(1).describe("A page, or the path of a source file or a module") }),
  arguments: ["page"],
  async run(call, { page: given }) {
    const [{ editsNamed, editedText }, { forgetEdits }, { writePages }, { findPage }] = await Promise.all([
      import("../../../knowledge/wiki/edits/orphans.js"),
      import("../../../knowledge/wiki/files/erase.js"),
      import("../../../knowledge/wiki/files/write.js"),
      import("./wiki.js"),
    ]);
    const { page, edits } = await editsNamed(call, given, findPage(call, given)?.name);
    if (edits.length === 0) {
      throw new SynapError("not-found", `There are no edits to ${showPath(clip(page, 200))}.`, {
        hint: "`synap wiki list` ends with those whose page is gone.",
      });
    }
    const text = editedText(edits);
    await requireConsent(call, lines(indented(text), `Delete your edits to ${showPath(page)} for good?`), {
      what: "Deleting edits",
      declined: ["Nothing was deleted.", "To delete only some, take them out of the page's file."],
    });
    await forgetEdits(call, edits);
    const own = text
      .split("\n")
      .flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? JSON.stringify(line.trim()).slice(1, -1) : []));
    forgetDeliveries(call.location.layout, (delivery) => own.some((line) => delivery.includes(line)));
    call.location.log.write("wiki", `deleted the edits to ${showPath(page)}`);
    if (ownsFiles(call)) await writePages(call);
    return { page, lines: own.length };
  },
  render: (it) => `Deleted your edits to ${showPath(it.page)}: ${counted(it.lines, "line")}, and all earlier versions.`,
});
