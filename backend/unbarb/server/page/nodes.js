/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * `text` as nodes, with each range drawn by `draw`.
 * @template {{start: number, end: number}} Range
 * @param {string} text
 * @param {Range[]} ranges in order
 * @param {(piece: string, range: Range) => Node[]} draw
 */
export function decorated(text, ranges, draw) {
  const nodes = new DocumentFragment();
  let position = 0;
  for (const range of ranges) {
    nodes.append(text.slice(position, range.start), ...draw(text.slice(range.start, range.end), range));
    position = range.end;
  }
  nodes.append(text.slice(position));
  return nodes;
}
