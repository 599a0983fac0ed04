/** Decides what is checked next: what is on screen, then the rest, and nothing while the tab is hidden. */

import { lineage } from "../ui/ancestry.js";

/** Small batches, so that a comment scrolled into view never waits long behind the backlog. */
const BATCH = { passages: 12, characters: 6000 };
/** A busy page hears an answer only between frames, so a screenful does not go a batch at a time. */
const BATCHES_ON_SCREEN = 3;
const RETRY_MS = { first: 500, longest: 4000 };
const PATIENCE_MS = 3000;
const SLOW = "The unbarb server is slow to answer. If this goes on, start it again.";
/** A frame that is off screen never hears where its comments are. */
const PLACEMENT_WAIT_MS = 500;

/** @template {{element: Element, length: number}} Passage */
export class CheckQueue {
  /** @type {Error | null} */
  #lastError = null;
  /** @type {Map<Element, Passage>} */
  #waiting = new Map();
  /** @type {Record<"unplaced" | "onScreen" | "backlog", Set<Passage>>} */
  #lanes = { unplaced: new Set(), onScreen: new Set(), backlog: new Set() };
  #inFlight = { onScreen: 0, backlog: 0 };
  #retryMs = RETRY_MS.first;
  /** @type {number | undefined} */
  #retryTimer;
  /** @type {number | undefined} */
  #placementTimer;
  /** @type {number | undefined} */
  #patienceTimer;
  #screen;
  #check;
  #onProgress;
  #signal;

  /**
   * @param {(passages: Passage[], isOnScreen: boolean) => Promise<void>} check
   * @param {() => void} onProgress
   * @param {AbortSignal} signal
   */
  constructor(check, onProgress, signal) {
    this.#check = check;
    this.#onProgress = onProgress;
    this.#signal = signal;
    this.#screen = new IntersectionObserver((entries) => this.#place(entries), { rootMargin: "0px 0px 25%" });
    document.addEventListener("visibilitychange", () => this.retryNow(), { signal });
    signal.addEventListener("abort", () => this.#screen.disconnect());
  }

  get busy() {
    return this.#waiting.size + this.#inFlight.onScreen + this.#inFlight.backlog > 0;
  }

  get isScreenWaiting() {
    return this.#inFlight.onScreen > 0;
  }

  /** Why passages are being kept waiting, or null when they are not. */
  get problem() {
    return this.busy ? this.#lastError : null;
  }

  /** @param {Passage} passage */
  add(passage) {
    if (this.#waiting.has(passage.element)) return;
    this.#waiting.set(passage.element, passage);
    this.#lanes.unplaced.add(passage);
    this.#screen.observe(passage.element);
    if (this.#placementTimer !== undefined) return;
    this.#placementTimer = setTimeout(() => {
      this.#placementTimer = undefined;
      for (const unplaced of this.#lanes.unplaced) this.#lanes.backlog.add(unplaced);
      this.#lanes.unplaced.clear();
      this.#send();
    }, PLACEMENT_WAIT_MS);
  }

  /** @param {Passage} passage */
  remove(passage) {
    if (!this.#waiting.delete(passage.element)) return;
    for (const lane of Object.values(this.#lanes)) lane.delete(passage);
    this.#screen.unobserve(passage.element);
  }

  /**
   * The observer reports only after the next frame, which on a long page takes as long as the server does.
   * @param {Element[]} onScreen The new passages inside these go at once.
   */
  sendWithin(onScreen) {
    const holders = new Set(onScreen);
    const within = [...this.#lanes.unplaced].filter(({ element }) => lineage(element).some((above) => holders.has(above)));
    this.#place(within.map(({ element }) => ({ target: element, isIntersecting: true })));
  }

  retryNow() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#send();
  }

  /** @param {{target: Element, isIntersecting: boolean}[]} entries */
  #place(entries) {
    for (const { target, isIntersecting } of entries) {
      const passage = this.#waiting.get(target);
      if (!passage) continue;
      this.#lanes.unplaced.delete(passage);
      this.#lanes[isIntersecting ? "backlog" : "onScreen"].delete(passage);
      this.#lanes[isIntersecting ? "onScreen" : "backlog"].add(passage);
    }
    this.#send();
  }

  #send() {
    if (document.hidden || this.#signal.aborted || this.#retryTimer !== undefined) return;
    const [lanes, inFlight] = [this.#lanes, this.#inFlight];
    while (lanes.onScreen.size > 0 && inFlight.onScreen < BATCHES_ON_SCREEN) this.#sendBatch("onScreen");
    // While comments are still being found, the backlog would take the processor from those on screen.
    const calm = this.#placementTimer === undefined && inFlight.onScreen + inFlight.backlog === 0;
    if (calm && lanes.backlog.size > 0) this.#sendBatch("backlog");
  }

  /** @param {"onScreen" | "backlog"} lane */
  async #sendBatch(lane) {
    const batch = [];
    let characters = 0;
    for (const passage of this.#lanes[lane]) {
      characters += passage.length;
      if (batch.length === BATCH.passages || (batch.length > 0 && characters > BATCH.characters)) break;
      batch.push(passage);
      this.remove(passage);
    }
    this.#inFlight[lane]++;
    if (this.#patienceTimer === undefined) this.#awaitAnswer();
    try {
      await this.#check(batch, lane === "onScreen");
      [this.#lastError, this.#retryMs] = [null, RETRY_MS.first];
    } catch (error) {
      this.#failed(batch, /** @type {Error & {code?: string}} */ (error));
    }
    this.#inFlight[lane]--;
    this.#awaitAnswer();
    if (this.#signal.aborted) return;
    this.#onProgress();
    this.#send();
  }

  /** Starts the wait anew for the batches that are still out. */
  #awaitAnswer() {
    clearTimeout(this.#patienceTimer);
    const complain = () => {
      this.#lastError = new Error(SLOW);
      if (!this.#signal.aborted) this.#onProgress();
    };
    this.#patienceTimer = this.#inFlight.onScreen + this.#inFlight.backlog > 0 ? setTimeout(complain, PATIENCE_MS) : undefined;
  }

  /**
   * @param {Passage[]} batch
   * @param {Error & {code?: string}} error
   */
  #failed(batch, error) {
    if (this.#signal.aborted) return;
    // The browser restarts an interrupted worker for the next request; the user need not hear of it.
    if (error.code !== "interrupted") this.#lastError = error;
    for (const passage of batch) if (passage.element.isConnected) this.add(passage);
    clearTimeout(this.#retryTimer);
    // An extension that was updated or removed never answers this page again.
    this.#retryTimer = error.code === "unloaded" ? 0 : setTimeout(() => this.retryNow(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, RETRY_MS.longest);
  }
}
