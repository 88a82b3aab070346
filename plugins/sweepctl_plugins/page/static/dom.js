// Small helpers for the page. All text goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function listTexts(list, texts) {
  list.replaceChildren(...texts.map((text) => element("li", {}, text)));
}

export const nameSpot = ([row, column]) => `row ${row + 1}, column ${column + 1}`;

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** Show one of the sections `start`, `study` and `review`. */
export function showSection(name) {
  for (const id of ["start", "study", "review"]) byId(id).hidden = id !== name;
  byId("home").hidden = name === "start";
}

let fading;

/** Say what is going on. News that needs no answer goes away by itself. */
export function announce(text, { brief = false } = {}) {
  clearTimeout(fading);
  byId("status").textContent = text;
  if (brief) fading = setTimeout(() => announce(""), 2500);
}

/** Do something that may fail, and say why if it does. */
export async function attempt(doing, work) {
  byId("failure").hidden = true;
  announce(doing);
  try {
    announce((await work()) ?? "", { brief: true });
  } catch (error) {
    announce("");
    byId("failure-text").textContent = capital(error.message).replace(/\.?$/, ".");
    byId("failure").hidden = false;
    byId("failure").scrollIntoView({ block: "nearest" });
  }
}
