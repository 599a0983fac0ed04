/** Requests between the extension's contexts: `{type, ...fields}` out, `{value}` or `{error}` back. */

/** @import { Fields, Handlers, ToBackground, ToFrame } from "./protocol.js" */

/** A failure with a message for the user: its cause and the next step. */
export class ServerError extends Error {
  /**
   * @param {string} code "down", "foreign", "interrupted", or the server's own error code.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @typedef {{value?: any, error?: {code: string, message: string}}} Reply */

/** @param {Reply | undefined} reply */
function unwrap(reply) {
  if (!reply) throw new ServerError("interrupted", "unbarb was interrupted. Try again.");
  if (reply.error) throw new ServerError(reply.error.code, reply.error.message);
  return reply.value;
}

/**
 * Ask the background worker.
 * @template {keyof ToBackground} Type
 * @param {Type} type
 * @param {Fields<ToBackground[Type]["request"]>} fields
 * @returns {Promise<ToBackground[Type]["reply"]>}
 */
export async function askBackground(type, ...fields) {
  if (!chrome.runtime?.id) throw new ServerError("unloaded", "unbarb was updated. Reload this page.");
  // The browser may end the worker at any moment, which rejects whatever it was answering.
  return unwrap(await chrome.runtime.sendMessage(Object.assign({ type }, ...fields)).catch(() => undefined));
}

/**
 * Ask the content script of one frame. Resolves to undefined when the frame has none, or is gone.
 * @template {keyof ToFrame} Type
 * @param {number} tabId
 * @param {number | undefined} frameId Undefined tells every frame of the tab.
 * @param {Type} type
 * @param {Fields<ToFrame[Type]["request"]>} fields
 * @returns {Promise<ToFrame[Type]["reply"] | undefined>}
 */
export async function askFrame(tabId, frameId, type, ...fields) {
  const target = frameId === undefined ? {} : { frameId };
  const reply = await chrome.tabs.sendMessage(tabId, Object.assign({ type }, ...fields), target).catch(() => undefined);
  return reply && unwrap(reply);
}

/**
 * Answer the requests named in `handlers`, and leave all others to whoever else listens.
 * @param {Record<string, (request: any, sender: chrome.runtime.MessageSender) => unknown>} handlers
 */
function answer(handlers) {
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    if (!Object.hasOwn(handlers, message?.type)) return false;
    Promise.resolve()
      .then(() => handlers[message.type](message, sender))
      .then(
        (value) => respond({ value }),
        (error) => respond({ error: { code: String(error.code ?? "failed"), message: error.message } }),
      );
    return true;
  });
}

/** @type {(handlers: Handlers<ToBackground>) => void} */
export const answerAsBackground = answer;

/** @type {(handlers: Handlers<ToFrame>) => void} */
export const answerAsFrame = answer;
