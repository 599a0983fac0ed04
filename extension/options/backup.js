/** Export and import of the settings. A bad file changes nothing, and a good one can be undone. */

import { download } from "../shared/views/download.js";
import { build, button, byId, inputById } from "../shared/views/elements.js";
import { exportSettings, importSettings } from "../shared/settings.js";

/** @import { Settings } from "../shared/settings.js" */
/** @import { Save } from "./main.js" */

/** Browsers store no more than 10 MB for an extension. */
const LARGEST_FILE_BYTES = 10_000_000;

/**
 * @param {() => Promise<Settings>} load
 * @param {Save} save
 */
export function setUpBackup(load, save) {
  const picker = inputById("import-file");
  byId("export").addEventListener("click", async () => {
    download("unbarb-settings.json", "application/json", exportSettings(await load()));
  });
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    // Otherwise choosing the same file again, once corrected, would do nothing.
    picker.value = "";
    if (file) await importFile(file, await load(), save);
  });
}

/**
 * @param {File} file
 * @param {Settings} before
 * @param {Save} save
 */
async function importFile(file, before, save) {
  let imported;
  try {
    if (file.size > LARGEST_FILE_BYTES) throw new Error("This file is too large. Choose a file made by Export.");
    imported = importSettings(await file.text());
  } catch (error) {
    return report("bad", `${file.name} was not imported`, /** @type {Error} */ (error).message);
  }
  const { settings, unknown } = imported;
  if (!(await save(() => settings))) return;

  const undo = async () => {
    byId("import").focus();
    if (await save(() => before)) report("good", "Your earlier settings are back");
  };
  const leftOut = unknown.length > 0 ? `Left out, as this version has no such settings: ${unknown.join(", ")}.` : "";
  report(leftOut ? "warning" : "good", `Imported ${file.name}`, leftOut, button({ class: "small" }, undo, "Undo"));
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} [detail]
 * @param {Node[]} actions
 */
function report(tone, title, detail, ...actions) {
  const notice = build("div", { class: "notice", "data-tone": tone }, build("strong", {}, title));
  if (detail) notice.append(build("p", {}, detail));
  notice.append(...actions);
  byId("import-result").replaceChildren(notice);
}
