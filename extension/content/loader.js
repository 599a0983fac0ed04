// A content script cannot be a module, so this one imports the rest.
{
  const load = () => import(chrome.runtime.getURL("content/main.js")).then(({ start }) => start());
  // Pages hold many frames that are never shown. Blank ones cannot wait: writing into them drops our listener.
  const isUnseenFrame = window !== top && innerWidth <= 1 && innerHeight <= 1 && location.protocol !== "about:";
  if (isUnseenFrame) addEventListener("resize", load, { once: true });
  else load();
}
