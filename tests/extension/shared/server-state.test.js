import assert from "node:assert/strict";
import { test } from "node:test";

import { describeServer } from "../../../extension/shared/server-state.js";

test("the fix for a stopped or old server starts it on the port in use", () => {
  assert.equal(describeServer({ status: "down", port: 8642 }).command, "unbarb serve");
  const { title, fix, command } = describeServer({ status: "too_old", port: 9000, version: "0.0.3" });
  assert.match(`${title} ${fix}`, /0\.0\.3.*too old.*Update/);
  assert.equal(command, "unbarb serve --port 9000");
});

test("the fallback is explained, whether it was forced or asked for", () => {
  const up = { status: "up", port: 8642 };
  assert.equal(describeServer({ ...up, engine: "onnx", fallbackReason: null }).fix, "");
  assert.match(describeServer({ ...up, engine: "lime", fallbackReason: null }).fix, /--engine lime/);
  const forced = describeServer({ ...up, engine: "lime", fallbackReason: "No module named 'onnxruntime'" });
  assert.match(forced.fix, /No module named 'onnxruntime'\. /);
  assert.equal(forced.command, "unbarb doctor");
});
