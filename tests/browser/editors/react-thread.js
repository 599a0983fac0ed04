import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

/** Each text is cut into several text nodes, which React keeps its own references to. */
function Comment({ id, text }) {
  const byline = createElement("a", { className: "author", href: `/u/${id}` }, `user${id}`);
  const body = createElement("div", { className: "comment-body" }, ...text.split(/(?<= )/));
  return createElement("div", { className: "comment" }, byline, body);
}

/** Returns a function that renders `{id: text}`. */
export function mountReactThread(parent) {
  const root = createRoot(parent);
  return (comments) => {
    const children = Object.entries(comments).map(([id, text]) => createElement(Comment, { key: id, id, text }));
    flushSync(() => root.render(children));
  };
}
