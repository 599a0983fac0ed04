/** The vectors that hold the extension's word lists and the Python package's to one meaning. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { remainderFor, verdictFor } from "../../../../extension/content/check/verdict.js";
import { DEFAULTS } from "../../../../extension/shared/settings.js";

const VECTORS = JSON.parse(readFileSync(new URL("../../../vectors/word-lists.json", import.meta.url), "utf8"));

for (const { name, text, settings, found, rest = text, foundInRest = found, changedSeverity, expected } of VECTORS) {
  test(name, () => {
    const toSpan = ([word, category]) => {
      const start = text.indexOf(word);
      return { start, end: start + word.length, text: word, score: 0.9, category };
    };
    const toMark = ({ start, end, category }) => [text.slice(start, end), category];
    const toAnalysis = (one) => ({ ...one, score: 0.5, spans: one.spans.map(toSpan), quoted: one.quoted.map(toSpan) });
    assert.equal(remainderFor(settings.allowedWords ?? [])(text, toAnalysis(found)), rest);
    const verdict = verdictFor({ ...DEFAULTS, ...settings })(text, toAnalysis(foundInRest));
    const { toxic, category, spans, quoted } = verdict;
    assert.deepEqual({ toxic, category, spans: spans.map(toMark), quoted: quoted.map(toMark) }, expected);
    if (changedSeverity !== undefined) assert.equal(verdict.severity, changedSeverity);
  });
}
