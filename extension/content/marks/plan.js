/** What each mode does to a text that was found toxic. */

import { CATEGORIES, mainCategory } from "../../shared/categories.js";

/** @import { Settings } from "../../shared/settings.js" */
/** @import { Analysis, Span } from "../../shared/types.js" */

/**
 * @param {Analysis | null} analysis
 * @param {object} how
 * @param {Settings["mode"]} how.mode
 * @param {boolean} how.quoted A quotation or a signature: hidden like the rest, but never held against anyone.
 * @returns {{look: string, span: Span | null}[]} A null span stands for the whole text.
 */
export function planMarks(analysis, { mode, quoted }) {
  if (!analysis?.toxic || (quoted && mode === "highlight")) return [];
  const swearsAtNoOne = mainCategory(analysis) === "profanity";
  if (mode === "cover" && !quoted && !swearsAtNoOne) return [{ look: "covered", span: null }];
  if (analysis.spans.length === 0) {
    // Blurring a whole comment would cover it.
    if (swearsAtNoOne || mode === "highlight") return quoted ? [] : [{ look: "whole", span: null }];
    return [{ look: "blurred", span: null }];
  }
  return analysis.spans.map((span) => {
    const category = CATEGORIES.find((name) => name === span.category) ?? "other";
    return { look: mode === "highlight" ? category : "blurred", span };
  });
}

/** @param {{look: string}} mark */
export const conceals = ({ look }) => look === "blurred" || look === "covered";
