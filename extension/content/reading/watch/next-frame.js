/** The moment just after a frame, when the page is styled and laid out and looking at it costs nothing. */

/** A frame that is off screen is not drawn, so waiting for its next picture needs a limit. */
const FRAME_WAIT_MS = 250;

/** @type {(() => void)[]} */
const due = [];

/** @param {() => void} callback */
export function afterNextFrame(callback) {
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    callback();
  }, FRAME_WAIT_MS);
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    due.push(callback);
    setTimeout(runDueCallbacks);
  });
}

/** An older timer fires before theirs. If its work restyles the page, it calls this first. */
export function runDueCallbacks() {
  while (due.length > 0) due.shift()?.();
}
