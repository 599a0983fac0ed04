import { build } from "./elements.js";

/**
 * Saves text through a link, which needs no permission. Its address lives until the page closes, because the
 * browser may first ask where to put the file.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  build("a", { download: name, href: URL.createObjectURL(new Blob([text], { type })) }).click();
}
