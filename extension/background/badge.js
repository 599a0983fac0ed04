/** The toolbar badge: how many toxic comments a tab has, or that they cannot be checked. */

import { askFrame } from "../shared/messages.js";
import { askFrames, innerFrames, setInnerFrames, sumCounts } from "../shared/tab.js";

/** @import { FrameCounts } from "../shared/types.js" */

const COLOURS = { toxic: "#c2410c", unchecked: "#59626e" };

/** @param {FrameCounts} counts */
export function badgeFor({ toxic, checked, unread, problem }) {
  if (problem) return { text: "!", color: COLOURS.unchecked, title: problem };
  if (toxic > 0) {
    const title = `unbarb: ${toxic} toxic ${toxic === 1 ? "comment" : "comments"}`;
    return { text: toxic > 999 ? "999+" : String(toxic), color: COLOURS.toxic, title };
  }
  if (unread > checked / 2) {
    return { text: "?", color: COLOURS.unchecked, title: "unbarb does not read the language of these comments" };
  }
  return { text: "", color: COLOURS.toxic, title: "unbarb" };
}

/**
 * A frame's counts have changed. Calls for one tab take turns, so an older count never lands last.
 * @param {number} tabId
 * @param {number} frameId
 */
export function updateBadge(tabId, frameId) {
  return navigator.locks.request(`badge-${tabId}`, async () => {
    const known = await innerFrames(tabId);
    if (frameId !== 0 && !known.includes(frameId)) await setInnerFrames(tabId, [...known, frameId]);
    const frames = await askFrames(tabId, "counts");
    const remaining = frames.map((frame) => frame.frameId).filter((id) => id !== 0);
    if (frameId !== 0 || known.length > 0) await setInnerFrames(tabId, remaining);

    const counts = sumCounts(frames.map((frame) => frame.reply));
    const { text, color, title } = badgeFor(counts);
    // These reject only when the tab has been closed meanwhile.
    await Promise.allSettled([
      chrome.action.setBadgeText({ tabId, text }),
      chrome.action.setBadgeBackgroundColor({ tabId, color }),
      chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
      chrome.action.setTitle({ tabId, title }),
    ]);
    void askFrame(tabId, undefined, "tab-counts-changed", { counts });
  });
}
