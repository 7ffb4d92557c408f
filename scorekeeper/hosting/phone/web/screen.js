// The loading screen, which also says what went wrong before Python could.

export const settings = JSON.parse(document.getElementById("settings").textContent);

const preferred = navigator.languages.map((tag) => tag.split("-")[0]);
export const language = preferred.find((code) => settings.texts[code]) ?? "en";
const texts = settings.texts[language];
const screen = document.getElementById("loading");
const bar = screen.querySelector("progress");
screen.lang = language;

export function say(key) {
  screen.querySelector("p").textContent = texts[key];
}

export function showProgress(share) {
  bar.value = share;
}

/** Stop at a message, with a button if there is something to do about it. */
export function stopAt(key, label, action) {
  say(key);
  bar.remove();
  if (!label) return;
  const button = screen.appendChild(document.createElement("button"));
  button.textContent = texts[label];
  button.onclick = action;
}
