/** The look shared by everything that unbarb draws over a page. Colours are `--` variables on `.layer`. */

export const THEME = `
/* Important rules in a shadow tree beat the page's, even its important ones. */
:host { all: initial !important; display: contents !important; }
:host::before, :host::after { content: none !important; }
*, *::before, *::after { box-sizing: border-box; }
[hidden] { display: none !important; }

.layer {
  color-scheme: light;
  --surface: #ffffff;
  --sunken: #f4f5f7;
  --line: #d5d9e0;
  --text: #1c2128;
  --muted: #59626e;
  --accent: #0b6b63;
  --on-accent: #ffffff;
  --alert: #a8321f;
  --alert-wash: #fde9e4;
  --added: #0c5a33;
  --added-wash: #d9f4e3;
  --shadow: 0 1px 2px rgb(20 26 36 / 0.12), 0 8px 28px rgb(20 26 36 / 0.18);

  position: absolute; inset: 0 auto auto 0; width: 0; height: 0; overflow: visible;
  margin: 0; padding: 0; border: 0; background: none;
  color: var(--text); direction: ltr; pointer-events: auto;
  font: 14px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
}
.layer[popover] { position: fixed; }
.layer.dark {
  color-scheme: dark;
  --surface: #22262d;
  --sunken: #181b20;
  --line: #434a55;
  --text: #e9ecf1;
  --muted: #a5aebb;
  --accent: #5fd3c4;
  --on-accent: #06231f;
  --alert: #ffa593;
  --alert-wash: #4a241d;
  --added: #9be8b9;
  --added-wash: #173f2a;
  --shadow: 0 1px 2px rgb(0 0 0 / 0.5), 0 8px 28px rgb(0 0 0 / 0.55);
}

.panel {
  position: fixed; display: flex; flex-direction: column; gap: 10px;
  width: min(400px, 100vw - 16px); max-height: calc(100vh - 16px); overflow: auto;
  overscroll-behavior: contain; padding: 12px 14px;
  background: var(--surface); border: 1px solid var(--line); border-radius: 12px; box-shadow: var(--shadow);
}
.panel > * { flex: none; }
.panel:focus-visible { outline: none; }
.row { display: flex; align-items: center; gap: 8px; }
.row.wrap { flex-wrap: wrap; }
.push { margin-left: auto; }
.title { margin: 0; font: inherit; font-weight: 600; }
.note { margin: 0; color: var(--muted); }
.note.alert { color: var(--alert); }
.clipped { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.spoken { position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.tag {
  flex: none; padding: 1px 9px; border-radius: 999px; font-size: 12.5px; font-weight: 600;
  color: var(--alert); background: var(--alert-wash);
}

button {
  flex: none; min-height: 30px; padding: 4px 12px; font: inherit; font-weight: 500; color: inherit;
  background: var(--surface); border: 1px solid var(--line); border-radius: 8px; cursor: pointer;
}
button:hover { background: var(--sunken); }
button.primary { color: var(--on-accent); background: var(--accent); border-color: var(--accent); }
button.primary:hover { filter: brightness(1.1); }
button.quiet {
  min-height: 26px; padding: 2px 6px; font-size: 13px; font-weight: 400;
  color: var(--muted); background: none; border-color: transparent;
}
button.quiet:hover { color: var(--text); background: var(--sunken); }
button.symbol { width: 26px; padding: 0; font-size: 17px; line-height: 1; }
button:disabled { opacity: 0.45; cursor: default; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }

@media print { .layer[popover] { display: none; } }
`;

/**
 * Dark when the system asks for it, or when the page is dark around `near`: light text gives that away
 * even where the background is an image.
 * @param {Element} near
 */
export function wantsDark(near) {
  return matchMedia("(prefers-color-scheme: dark)").matches || hasLightText(near);
}

/** @param {Element} element */
export function hasLightText(element) {
  // A canvas turns any CSS colour (oklch, color-mix, ...) into plain channels.
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return false;
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.299 * red + 0.587 * green + 0.114 * blue > 150;
}
