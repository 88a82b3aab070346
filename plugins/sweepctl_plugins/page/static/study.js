// The view of one position: the reading beside its picture, corrections, and hints by grade.

import { BoardView } from "./board.js";
import { attempt, byId, capital, listTexts, showSection } from "./dom.js";
import { Editor } from "./editor.js";
import { History, asText, findCells, withCell } from "./position.js";
import * as server from "./server.js";
import * as storage from "./storage.js";

const NO_HINT = "Nothing is given away until you ask.";

// Each entry is {position, picture, notes}, so that opening another board can be undone too.
const history = new History(storage.load("study"));
const view = new BoardView(byId("board"), byId("legend"));
const editor = new Editor(view, (spot, symbol) => change(withCell(history.now.position, spot, symbol)), ask);
const gradeButtons = [...byId("grades").children];
const sideBoxes = [...byId("sides").elements];

let grade = 0;
let asked = null;
let answer = null; // the server's advice or Error, or null while it is awaited

export const hasBoard = () => Boolean(history.now);

/** Study another board, or with no argument, the last one. */
export function study(entry) {
  if (entry) history.change({ picture: null, notes: [], ...entry });
  [grade, asked, editor.selected] = [0, null, null];
  showSection("study");
  refresh();
}

function change(position) {
  if (asText(position) === asText(history.now.position)) return;
  history.change({ ...history.now, position });
  refresh();
}

function travel(direction) {
  const { picture, position } = history.now;
  history[direction]();
  const { rows } = history.now.position;
  const isSameSize = rows.length === position.rows.length && rows[0].length === position.rows[0].length;
  if (!isSameSize || picture !== history.now.picture) [grade, asked] = [0, null];
  refresh();
}

function ask(spot) {
  asked = spot;
  refresh();
}

function setGrade(wanted) {
  [grade, asked] = [wanted, null];
  if (answer instanceof Error) refresh();
  draw();
}

const question = () => ({ ...history.now.position, cell: asked, grade });

let latest;

async function refresh() {
  if (!storage.save("study", history.now)) storage.save("study", { ...history.now, picture: null });
  answer = null;
  draw();
  const request = (latest = server.advice(question()).catch((error) => error));
  const reply = await request;
  if (request !== latest) return;
  answer = reply;
  draw();
}

function draw() {
  const { position, picture, notes } = history.now;
  const failure = answer instanceof Error ? answer : null;
  const hint = failure ? null : asked ? answer?.asked : answer?.hints[grade - 1];
  const unread = findCells(position.rows, "x");
  const doubtful = [...unread, ...(failure?.cells ?? [])];
  const marks = { doubtful, target: hint?.cell && [hint.cell], number: hint?.numbers, known: hint?.known_mines };
  view.draw(position.rows, marks, hint?.odds ? answer.p : null);
  editor.follow(position.rows);
  const spot = hint?.cell ?? hint?.numbers[0];
  if (spot) view.reveal(spot);

  byId("shot").hidden = !picture;
  if (picture && byId("picture").src !== picture) byId("picture").src = picture;
  byId("board-title").textContent = picture ? "How it was read" : "Board";
  const advice = `${unread.length} of the cells could not be read. Select each striped one and correct it.`;
  listTexts(byId("notes"), unread.length ? [advice, ...notes] : notes);
  if (document.activeElement !== byId("mines")) byId("mines").value = position.mines ?? "";
  for (const box of sideBoxes) box.checked = position.cut_off.includes(box.value);
  byId("undo").disabled = !history.past.length;
  byId("redo").disabled = !history.future.length;
  gradeButtons.forEach((button, index) => (button.ariaPressed = String(!asked && index + 1 === grade)));
  drawAnswer(hint, failure);
}

function drawAnswer(hint, failure) {
  byId("answer").ariaBusy = String(!answer);
  const idle = grade || asked ? "Thinking…" : NO_HINT;
  byId("advice").textContent = failure ? `${capital(failure.message)}.` : (hint?.text ?? idle);
  byId("advice").className = failure ? "problem" : hint ? "" : "aside";
  byId("pattern").hidden = !hint?.pattern;
  byId("pattern").textContent = hint?.pattern ?? "";
  // A warning can name a safe cell, so it too waits to be asked for.
  listTexts(byId("warnings"), hint ? answer.warnings : []);
}

async function copyPicture() {
  const drawn = server.picture(question());
  await navigator.clipboard.write([new ClipboardItem({ "image/png": drawn })]).catch(async (error) => {
    await drawn; // the server's reason is the more useful
    throw error;
  });
  return "Copied the picture.";
}

async function copyText() {
  await navigator.clipboard.writeText(asText(history.now.position));
  return "Copied the text.";
}

gradeButtons.forEach((button, index) => {
  button.onclick = () => setGrade(button.ariaPressed === "true" ? 0 : index + 1);
});
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");
byId("copy-text").onclick = () => attempt("", copyText);
byId("copy-picture").onclick = () => attempt("", copyPicture);
byId("mines").oninput = ({ target }) => {
  if (target.reportValidity()) change({ ...history.now.position, mines: target.value ? target.valueAsNumber : null });
};
byId("sides").onchange = () => {
  change({ ...history.now.position, cut_off: sideBoxes.filter((box) => box.checked).map((box) => box.value) });
};
document.addEventListener("keydown", (event) => {
  if (byId("study").hidden || event.target === byId("mines") || event.altKey) return;
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (isCommand && (key === "z" || key === "y")) travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (!isCommand && key === "h") setGrade(Math.min(grade + 1, gradeButtons.length));
  else return;
  event.preventDefault();
});
