/** Radio buttons that are named after a setting, and so stand for it. */

/** @import { Settings } from "../settings.js" */

const radios = () => /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[type=radio]"));

/** @param {(changes: Partial<Settings>) => void} listener */
export function onChoice(listener) {
  for (const radio of radios()) radio.addEventListener("change", () => listener({ [radio.name]: radio.value }));
}

/** @param {Settings} settings */
export function showChoices(settings) {
  for (const radio of radios()) radio.checked = settings[/** @type {keyof Settings} */ (radio.name)] === radio.value;
}
