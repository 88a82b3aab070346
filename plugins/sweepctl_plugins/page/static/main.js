// Starts the page: the theme, the start screen, and the position from last time.

import { byId, showSection } from "./dom.js";
import "./intake.js";
import { covered } from "./position.js";
import * as storage from "./storage.js";
import { hasBoard, study } from "./study.js";

const EXAMPLE = {
  position: {
    rows: ["#10000000", "#31001110", "#F3112F20", "#F4F12F20", "###323231", ...Array(4).fill("#########")],
    mines: 14,
    cut_off: [],
  },
  notes: ["This is an example. There is a pattern in it: can you find it before you ask?"],
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function showTheme(theme = document.documentElement.dataset.theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  const isDark = theme ? theme === "dark" : prefersDark.matches;
  Object.assign(byId("theme"), { value: isDark ? "light" : "dark", textContent: isDark ? "Light" : "Dark" });
  byId("theme").ariaLabel = `Use the ${byId("theme").value} theme`;
}

function showStart() {
  byId("resume").hidden = !hasBoard();
  showSection("start");
}

prefersDark.onchange = () => showTheme();
byId("theme").onclick = ({ target }) => {
  storage.save("theme", target.value);
  showTheme(target.value);
};
byId("home").onclick = () => {
  showStart();
  byId("choose").focus();
};
byId("dismiss").onclick = () => (byId("failure").hidden = true);
byId("example").onclick = () => study(EXAMPLE);
byId("resume").onclick = () => study();
for (const button of document.querySelectorAll("[data-level]")) {
  button.onclick = () => study({ position: covered(...button.dataset.level.split(",").map(Number)) });
}
byId("blank").onsubmit = (event) => {
  event.preventDefault();
  const { width, height } = event.target.elements;
  study({ position: covered(width.valueAsNumber, height.valueAsNumber) });
};

showTheme(storage.load("theme"));
if (hasBoard()) study();
else showStart();
