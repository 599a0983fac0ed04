/** Words for the languages that the server reads, and for text in any other. */

export const UNCHECKED = "Not checked: some or all of this is in a language that unbarb does not read.";

/** @param {string[]} codes */
export function languageList(codes) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  return new Intl.ListFormat("en-GB").format(codes.map((code) => names.of(code) ?? code));
}
