import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";

import { readPlain } from "../../../../extension/content/writing/read-plain.js";

test("a forum's quotations and code are left out, nested or not", () => {
  assert.equal(readPlain('[QUOTE="Al, post: 4"]a [quote=Bo]b[/quote] c[/QUOTE]Mine').text, "\nMine");
  assert.equal(readPlain("A [code]x[/code] B <blockquote cite=z>y</blockquote> C").text, "A \n B \n C");
});

test("tags that are never closed, and Markdown, are sent as they are", () => {
  for (const value of ["[quote]you idiot", "a[/quote]", "> quoted\n`code`", "[quoted]a[/quoted]"]) {
    assert.equal(readPlain(value).text, value);
  }
});

test("every piece of prose points at the same text in the value", () => {
  const parts = fc.constantFrom("[quote]", "[/quote]", "[code]", "[/code]", "<pre>", "</pre>", "idiot", " 🎉", "\n");
  const property = fc.property(fc.array(parts, { maxLength: 20 }), (list) => {
    const value = list.join("");
    const draft = readPlain(value);
    let previousEnd = 0;
    for (const { start, end, offset } of draft.pieces.filter(({ kind }) => kind === "prose")) {
      assert.ok(offset >= previousEnd);
      previousEnd = offset + end - start;
      assert.equal(value.slice(offset, previousEnd), draft.text.slice(start, end));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});
