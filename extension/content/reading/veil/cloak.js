/** Makes elements invisible where they are. An animation does that with no change to their markup or their size. */

const INVISIBLE = { opacity: [0, 0] };
/**
 * When an element gains or loses a clip or an opacity, Chrome goes through everything in it again. So one that may be
 * opened has both all along: closed, a clip that cuts nothing off, and open, 99.9% of the page's own opacity.
 */
const CLOSED = { ...INVISIBLE, clipPath: ["inset(-1000000px)", "inset(-1000000px)"] };
const BARELY_BEGUN = 0.001;

export class Cloak {
  /** @type {Map<Element, Animation>} */
  #hidden = new Map();

  /**
   * @param {Element} element It must have a box of its own.
   * @param {Element} [owner] The element on whose behalf it is hidden.
   */
  add(element, owner = element) {
    if (this.#hidden.has(owner)) return;
    const animation = element.animate(INVISIBLE, { fill: "forwards", iterations: BARELY_BEGUN });
    animation.persist(); // Otherwise a later animation of the same element would end this one.
    this.#hidden.set(owner, animation);
  }

  /**
   * Shows a band of a hidden element, in pixels from its top, or with no band hides all of it, ready to be opened.
   * @param {Element} owner
   * @param {{top: number, bottom: number}} [band]
   */
  open(owner, band) {
    const effect = /** @type {KeyframeEffect | undefined} */ (this.#hidden.get(owner)?.effect);
    if (effect?.target !== owner) return;
    if (!band) return effect.setKeyframes(CLOSED);
    const { top, bottom } = band;
    const shape = `polygon(-100vw ${top}px, 200vw ${top}px, 200vw ${bottom}px, -100vw ${bottom}px)`;
    effect.setKeyframes([{ clipPath: shape }, { clipPath: shape, opacity: 0 }]);
  }

  /** @param {Element} owner */
  delete(owner) {
    this.#hidden.get(owner)?.cancel();
    this.#hidden.delete(owner);
  }

  clear() {
    for (const owner of this.#hidden.keys()) this.delete(owner);
  }

  get size() {
    return this.#hidden.size;
  }
}

/** @param {Element} element */
export const hasNoBox = (element) => getComputedStyle(element).display === "contents";
