import Quill from "quill";

export function mountQuill(parent, html) {
  const quill = new Quill(parent.appendChild(document.createElement("div")));
  quill.root.style.whiteSpace = "pre-wrap";
  quill.setContents(quill.clipboard.convert({ html }));
  quill.history.clear();
  return () => quill.getSemanticHTML();
}
