import assert from "node:assert/strict";
import { test } from "node:test";

import { joinedAnalysis, partsOf } from "../../../extension/background/long-text.js";

test("parts are within the limit, lose nothing and split no emoji", () => {
  for (const unit of ["word ", "One line.\n", "😀", "a😀", "x", "A sentence. "]) {
    for (const longest of [7, 20, 101]) {
      const text = unit.repeat(90);
      const parts = partsOf(text, longest);
      assert.equal(parts.join(""), text);
      assert.ok(parts.every((part) => part.length <= longest && part.isWellFormed()));
    }
  }
});

test("a cut falls after a line, a sentence or a word", () => {
  assert.deepEqual(partsOf("one two three\nf. o ur five", 20), ["one two three\n", "f. o ur five"]);
  assert.deepEqual(partsOf("one two three. f our five", 20), ["one two three. ", "f our five"]);
  assert.deepEqual(partsOf("one two three fourteen", 20), ["one two three ", "fourteen"]);
  assert.deepEqual(partsOf("", 20), [""]);
});

test("the whole takes its worst part's verdict, and every part's marks", () => {
  const part = (text, category, severity, categories, checked) => {
    const spans = [{ start: 1, end: 3, text: text.slice(1, 3), category }];
    return { text, analysis: { toxic: true, category, severity, categories, checked, spans, quoted: spans } };
  };
  const whole = joinedAnalysis([
    part("abcd", "insult", 0.5, { insult: 0.9, threat: 0.1 }, false),
    part("efgh", "threat", 0.9, { insult: 0.2, threat: 0.8 }, true),
  ]);
  assert.deepEqual([whole.category, whole.checked, whole.categories], ["threat", false, { insult: 0.9, threat: 0.8 }]);
  for (const spans of [whole.spans, whole.quoted]) {
    assert.deepEqual(spans.map(({ start, end }) => "abcdefgh".slice(start, end)), ["bc", "fg"]);
  }
});
