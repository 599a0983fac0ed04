/** Adds styles as adopted sheets, since in Firefox a page's security policy can block a `<style>` of ours. */

/** @type {Map<string, CSSStyleSheet>} */
const parsed = new Map();

/**
 * Adding the same rules to a root again changes nothing.
 * @param {Document | ShadowRoot} root
 * @param {string} css
 */
export function addStyles(root, css) {
  let sheet = parsed.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    parsed.set(css, sheet);
  }
  // Firefox lets a content script at adopted sheets only through the page's own view of the root.
  /** @type {CSSStyleSheet[]} */
  const sheets = (/** @type {any} */ (root).wrappedJSObject ?? root).adoptedStyleSheets;
  if (!sheets.includes(sheet)) sheets.push(sheet);
}
