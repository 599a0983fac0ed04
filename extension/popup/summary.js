/** What the popup says of a page. A page looks clean only when its comments were really checked. */

import { languageList } from "../shared/languages.js";

/** @import { FrameCounts } from "../shared/types.js" */

/** @typedef {{site: string, isMail: boolean, isBusy?: boolean, counts: FrameCounts}} Page */
/** @typedef {{tone: "plain" | "good" | "warning" | "bad", title: string, detail: string}} Summary */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {Page | null} page Null when unbarb has no script in the tab.
 * @param {{on: boolean, serverUp: boolean, languages?: string[]}} state
 * @returns {Summary}
 */
export function summarize(page, { on, serverUp, languages }) {
  /** @type {(tone: Summary["tone"], title: string, detail: string) => Summary} */
  const say = (tone, title, detail) => ({ tone, title, detail });
  if (!page) {
    const detail = "If it was open before unbarb was installed or updated, reload it. The browser's own pages are closed to extensions.";
    return say("plain", "Not running on this page", detail);
  }
  if (!on) return say("plain", "Off on this site", "Comments and drafts here are not checked.");
  if (page.isMail) return say("plain", "This looks like mail", "unbarb leaves your messages alone.");

  const { found, checked, toxic, unread, problem } = page.counts;
  if (found === 0 && page.isBusy) return say("plain", "Looking for comments…", "");
  if (found === 0) {
    return say("plain", "No comments found", "To check any text, select it, right-click, and choose “Check with unbarb”.");
  }
  const waiting = found - checked;
  const stuck = waiting > 0 && (!serverUp || problem !== null);
  if (toxic > 0) {
    const rest = stuck ? `${waiting} of ${found} not checked` : `checked ${checked} of ${found}…`;
    return say("bad", counted(toxic, "toxic comment"), waiting > 0 ? rest : `of ${found}, worst first`);
  }
  if (stuck) {
    const detail = (serverUp && problem) || "Checking goes on as soon as the server answers.";
    return say("warning", `${counted(waiting, "comment")} not checked`, detail);
  }
  if (waiting > 0) return say("plain", "Checking…", `${checked} of ${counted(found, "comment")}`);
  if (unread > checked / 2) return say("warning", `${counted(unread, "comment")} not checked`, notRead(page.counts, languages));
  if (unread > 0) return say("plain", "Nothing toxic in what was checked", notRead(page.counts, languages));
  return say("good", "Nothing toxic found", `${counted(found, "comment")} checked`);
}

/**
 * @param {FrameCounts} counts
 * @param {string[]} [languages] Unknown while the server does not answer.
 */
export function notRead({ unread, checked }, languages) {
  const share = `${unread} of ${counted(checked, "comment")} ${unread === 1 ? "uses" : "use"}`;
  const read = languages ? ` It reads ${languageList(languages)}.` : "";
  return `${share} a language that unbarb does not read, so abuse there may go unmarked.${read}`;
}
