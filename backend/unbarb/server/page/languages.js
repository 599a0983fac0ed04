const NAMES = new Intl.DisplayNames("en", { type: "language" });

export const UNCHECKED = "Some or all of this is in a language that unbarb does not read, so abuse there may go unmarked.";

/**
 * Empty when it is not known.
 * @param {string} code
 */
export const languageName = (code) => (code === "und" ? "" : (NAMES.of(code) ?? code));

/** @param {string[]} codes */
export const languageList = (codes) => new Intl.ListFormat("en-GB").format(codes.map(languageName));
