/** Runs jobs in slices too short to be felt, and not at all while the tab is hidden. */

import { afterNextFrame, runDueCallbacks } from "./next-frame.js";

const SLICE_MS = 8;
const LONG_SLICE_MS = 20;
const HURRY_MS = 12;
/** A slow server must not stop the search. */
const LONGEST_WAIT_MS = 250;

/** A job yields this when the rest of its work may give way to what is on screen. */
export const CAN_WAIT = Symbol("can wait");
/** A job yields this for a longer slice, when a frame in the middle of its next steps would keep the reader waiting. */
export const PRESSING = Symbol("pressing");

export class SlicedWorker {
  /** The newest job is last, and runs first: what the page has just shown matters more than the backlog. */
  /** @type {Iterator<unknown>[]} */
  #jobs = [];
  /** @type {Iterator<unknown>[]} */
  #arriving = [];
  #running = false;
  /** Time left for hurried jobs before the next frame. Undefined when none has been spent. */
  /** @type {number | undefined} */
  #hurryMs;
  /** @type {WeakSet<Iterator<unknown>>} */
  #canWait = new WeakSet();
  /** @type {number | undefined} */
  #waitingSince;
  /** @type {ResizeObserver | undefined} */
  #layout;
  #isScreenWaiting;
  #signal;

  /**
   * @param {() => boolean} isScreenWaiting Whether comments on screen are waiting for the server.
   * @param {AbortSignal} signal
   */
  constructor(isScreenWaiting, signal) {
    this.#isScreenWaiting = isScreenWaiting;
    this.#signal = signal;
    document.addEventListener("visibilitychange", () => this.#resume(), { signal });
  }

  get busy() {
    return this.#jobs.length + this.#arriving.length > 0;
  }

  /** @param {Iterator<unknown>} job A generator that yields wherever it may be paused. */
  add(job) {
    if (this.#arriving.push(job) > 1) return;
    afterNextFrame(() => {
      this.#jobs.push(...this.#arriving.splice(0).reverse());
      this.#resume();
    });
  }

  /**
   * Start a job at once, as far as this frame has time for it.
   * @param {Iterator<unknown>} job
   */
  hurry(job) {
    const deadline = performance.now() + (this.#hurryMs ?? HURRY_MS);
    let done = false;
    while (!done && !document.hidden && performance.now() < deadline) done = Boolean(job.next().done);
    this.#leaveForHurrying(deadline - performance.now());
    if (!done) this.add(job);
  }

  /**
   * For a job on much new content. Hurrying any other meanwhile would force the browser to style all of that.
   * @param {Iterator<unknown>} job
   */
  addAfterLayout(job) {
    this.#leaveForHurrying(0);
    this.add(job);
  }

  /**
   * Start a job once the next frame is laid out, but before it is painted. Only the last one asked for is run.
   * @param {Iterator<unknown>} job
   */
  beforePaint(job) {
    this.#layout?.disconnect();
    this.#layout = new ResizeObserver((_, observer) => {
      observer.disconnect();
      if (this.#signal.aborted) return;
      this.#leaveForHurrying(LONG_SLICE_MS);
      this.hurry(job);
    });
    this.#layout.observe(document.documentElement);
  }

  /** @param {number} milliseconds */
  #leaveForHurrying(milliseconds) {
    if (this.#hurryMs === undefined) afterNextFrame(() => (this.#hurryMs = undefined));
    this.#hurryMs = milliseconds;
  }

  #resume() {
    if (!this.#running) this.#runSlice();
  }

  #runSlice() {
    this.#running = this.#jobs.length > 0 && !document.hidden && !this.#signal.aborted;
    if (!this.#running) return;
    // Booked first, so that a job that throws on some odd page costs only itself.
    setTimeout(() => this.#runSlice());
    const start = performance.now();
    let length = SLICE_MS;
    runDueCallbacks();
    for (let job; (job = this.#nextJob()); ) {
      const { done, value } = job.next();
      if (done) this.#jobs.splice(this.#jobs.lastIndexOf(job), 1);
      if (value === CAN_WAIT) this.#canWait.add(job);
      if (value === PRESSING) length = LONG_SLICE_MS;
      if (performance.now() - start >= length) break;
    }
  }

  #nextJob() {
    return this.#givesWay() ? this.#jobs.findLast((job) => !this.#canWait.has(job)) : this.#jobs.at(-1);
  }

  /** A long search takes the processor from the server, and each comment that it veils makes the next frame slow. */
  #givesWay() {
    this.#waitingSince = this.#isScreenWaiting() ? (this.#waitingSince ?? performance.now()) : undefined;
    return this.#waitingSince !== undefined && performance.now() - this.#waitingSince < LONGEST_WAIT_MS;
  }
}
