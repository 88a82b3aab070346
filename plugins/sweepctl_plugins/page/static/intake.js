// The ways in: pasting, dropping and choosing a file.

import { attempt, byId } from "./dom.js";
import { showReview } from "./review.js";
import * as server from "./server.js";
import { study } from "./study.js";

const GAMES = /\.(avf|evf|mvf|rmv|rawvf|jsonl)$/i;

/** `find` gives the file, and may fail or take time as the server may. */
function open(find) {
  attempt("Reading…", async () => {
    const file = await find();
    if (GAMES.test(file.name)) showReview((await server.review(file)).games);
    else study(await server.read(file));
  });
}

const pasted = (content) => new File([content], "what was pasted");

function theOnly(files) {
  const file = files.length === 1 ? files[0] : [...files].find((each) => each.name === "turns.jsonl");
  if (!file) throw new Error("give one file at a time. `sweepctl review DIR` takes a folder of replays");
  return file;
}

function recordingIn(folder) {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Error("that folder is no recording: it has no turns.jsonl"));
    folder.getFile("turns.jsonl", {}, (entry) => entry.file(resolve, refuse), refuse);
  });
}

/** A transfer can be read only during its event, so all is taken from it at once. */
function receive(transfer) {
  const [files, text] = [[...transfer.files], transfer.getData("text/plain")];
  const folder = [...transfer.items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
  open(() => (folder ? recordingIn(folder) : files.length ? theOnly(files) : pasted(text)));
}

async function fromClipboard() {
  const [item] = await navigator.clipboard.read().catch(() => {
    throw new Error("the browser does not let this button read the clipboard. Press Ctrl+V instead");
  });
  const type = ["image/png", "text/plain"].find((each) => item?.types.includes(each));
  if (!type) throw new Error("the clipboard holds no picture and no text");
  return pasted(await item.getType(type));
}

byId("choose").onclick = () => byId("file").click();
byId("paste").onclick = () => open(fromClipboard);
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = ""; // so that the same file can be chosen again
  if (file) open(() => file);
};
document.addEventListener("paste", (event) => {
  if (event.clipboardData.files.length || !(event.target instanceof HTMLInputElement)) receive(event.clipboardData);
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") receive(event.dataTransfer);
  });
}
