/** A tab as a whole. Each of its frames knows only its own comments, so they are asked in turn. */

import { askFrame } from "./messages.js";

/** @import { Fields, ToFrame } from "./protocol.js" */
/** @import { CommentSummary, FrameCounts } from "./types.js" */

/** @typedef {CommentSummary & {frameId: number}} TabComment */

/** Kept in memory (storage.session), because the background worker may be ended at any time. */
const framesKey = (/** @type {number} */ tabId) => `frames-${tabId}`;

/**
 * The frames, other than the top one, that have had comments.
 * @param {number} tabId
 * @returns {Promise<number[]>}
 */
export async function innerFrames(tabId) {
  const stored = await chrome.storage.session.get(framesKey(tabId));
  return /** @type {number[] | undefined} */ (stored[framesKey(tabId)]) ?? [];
}

/**
 * @param {number} tabId
 * @param {number[]} frameIds
 */
export function setInnerFrames(tabId, frameIds) {
  const { session } = chrome.storage;
  return frameIds.length > 0 ? session.set({ [framesKey(tabId)]: frameIds }) : session.remove(framesKey(tabId));
}

/**
 * The replies of the frames that are still there, top frame first.
 * @template {"counts" | "toxic-comments" | "rows"} Type
 * @param {number} tabId
 * @param {Type} type
 * @returns {Promise<{frameId: number, reply: NonNullable<ToFrame[Type]["reply"]>}[]>}
 */
export async function askFrames(tabId, type) {
  const frameIds = [0, ...(await innerFrames(tabId))];
  const noFields = /** @type {Fields<ToFrame[Type]["request"]>} */ ([]);
  const replies = await Promise.all(frameIds.map((frameId) => askFrame(tabId, frameId, type, ...noFields)));
  return replies.flatMap((reply, index) => (reply ? [{ frameId: frameIds[index], reply }] : []));
}

/**
 * @param {FrameCounts[]} frames
 * @returns {FrameCounts}
 */
export function sumCounts(frames) {
  /** @param {"found" | "checked" | "toxic" | "unread"} name */
  const total = (name) => frames.reduce((sum, frame) => sum + frame[name], 0);
  const problem = frames.find((frame) => frame.problem)?.problem ?? null;
  return { found: total("found"), checked: total("checked"), toxic: total("toxic"), unread: total("unread"), problem };
}

/** @param {number} tabId */
export async function tabCounts(tabId) {
  return sumCounts((await askFrames(tabId, "counts")).map(({ reply }) => reply));
}

/**
 * A tab's toxic comments, in reading order.
 * @param {number} tabId
 * @returns {Promise<TabComment[]>}
 */
export async function toxicComments(tabId) {
  const frames = await askFrames(tabId, "toxic-comments");
  return frames.flatMap(({ frameId, reply }) => reply.map((one) => ({ ...one, frameId })));
}

/**
 * @param {number} tabId
 * @param {TabComment} comment
 */
export const jumpTo = (tabId, { frameId, id }) => askFrame(tabId, frameId, "jump", { id });

/**
 * The comment after or before the one last jumped to, or, once that is scrolled away, the nearest one that way.
 * @template {Pick<CommentSummary, "visitedAt" | "above">} Comment
 * @param {Comment[]} comments
 * @param {1 | -1} direction
 * @returns {Comment | undefined}
 */
export function neighbour(comments, direction) {
  const latest = Math.max(0, ...comments.map((comment) => comment.visitedAt));
  if (latest > 0) {
    const current = comments.findIndex((comment) => comment.visitedAt === latest);
    return comments.at((current + direction) % comments.length);
  }
  return direction > 0
    ? (comments.find((comment) => !comment.above) ?? comments[0])
    : (comments.findLast((comment) => comment.above) ?? comments.at(-1));
}

/**
 * @param {number} tabId
 * @param {1 | -1} direction
 */
export async function step(tabId, direction) {
  const comment = neighbour(await toxicComments(tabId), direction);
  if (comment) await jumpTo(tabId, comment);
}
