// The view of a game's review, to step through click by click.

import { BoardView } from "./board.js";
import { byId, capital, element, nameSpot, showSection } from "./dom.js";
import { study } from "./study.js";

const view = new BoardView(byId("replay"), byId("replay-legend"));

let games;
let game;
let rows;

export function showReview(reviewed) {
  games = reviewed;
  byId("game-choice").hidden = games.length < 2;
  byId("game").replaceChildren(...games.map((each, index) => new Option(`${index + 1}: ${each.result}`, index)));
  showSection("review");
  showGame(games.length - 1);
}

function showGame(index) {
  game = games[index];
  byId("game").value = index;
  byId("summary").textContent = game.summary;
  byId("step").max = game.steps.length - 1;
  byId("figures").replaceChildren(...Object.entries(figures()).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value ?? "unknown"))));
  const fatalFirst = game.guesses.toSorted((one, other) => other.fatal - one.fatal);
  listMoments(byId("guesses"), fatalFirst, (guess) => [
    element("span", { className: `tag ${guess.verdict}` }, guess.verdict),
    `${Math.floor(100 * guess.safety + 1e-6)}% safe${guess.fatal ? ", fatal" : ""}`,
  ]);
  listMoments(byId("pauses"), game.pauses, (pause) => [
    ...(pause.pattern ? [element("span", { className: "tag" }, pause.pattern)] : []),
    `paused ${pause.pause.toFixed(2)} s`,
  ]);
  showStep(fatalFirst[0]?.step ?? 0);
}

function figures() {
  const solved = game.result === "won" || game.bbbv === null ? "" : `${game.bbbv_solved} of `;
  return {
    Result: game.result,
    Board: `${game.width}×${game.height}${game.mines === null ? "" : `, ${game.mines}`}`,
    Time: `${game.seconds.toFixed(2)} s`,
    "3BV": game.bbbv && solved + game.bbbv,
    "3BV/s": game.bbbv_per_second?.toFixed(2),
    Clicks: (game.clicks_estimated ? "about " : "") + game.clicks,
    Efficiency: game.efficiency && `${Math.round(100 * game.efficiency)}%`,
  };
}

function listMoments(list, moments, describe) {
  const buttons = moments.map((moment) => {
    const when = element("span", { className: "aside" }, `at ${moment.seconds.toFixed(1)} s`);
    const button = element("button", { onclick: () => showStep(moment.step) }, ...describe(moment), when);
    button.dataset.step = moment.step;
    return button;
  });
  list.replaceChildren(...(buttons.length ? buttons : [element("p", { className: "aside" }, "None.")]));
}

function rowsAt(step) {
  const cells = Array.from({ length: game.height }, () => Array(game.width).fill("#"));
  for (const { changes } of game.steps.slice(0, step + 1)) {
    for (const [row, column, symbol] of changes) cells[row][column] = symbol;
  }
  return cells.map((symbols) => symbols.join(""));
}

function showStep(wanted) {
  const last = game.steps.length - 1;
  const step = Math.min(Math.max(wanted, 0), last);
  const { seconds, cell } = game.steps[step];
  const guess = game.guesses.find((each) => each.step === step);
  const pause = game.pauses.find((each) => each.step === step);
  const lesson = guess?.better ?? pause;
  rows = rowsAt(step);
  const clicked = guess?.cell ?? cell;
  view.draw(rows, {
    clicked: clicked && [clicked],
    target: lesson && [lesson.cell],
    number: lesson?.numbers,
    known: lesson?.known_mines,
  });
  if (clicked) view.reveal(clicked);

  const where = cell ? `click ${step + 1} of ${last}, on ${nameSpot(cell)}` : "the end";
  byId("moment").textContent = byId("step").ariaValueText = `${seconds.toFixed(2)} s: ${where}`;
  byId("comment").textContent = [
    guess?.text !== game.summary && guess?.text,
    pause && `The player paused ${pause.pause.toFixed(2)} s here.`,
    lesson && `${capital(lesson.why)}.`,
  ].filter(Boolean).join(" ");
  byId("step").value = step;
  byId("study-step").disabled = !cell;
  for (const button of document.querySelectorAll(".moments button")) {
    button.ariaPressed = String(Number(button.dataset.step) === step);
  }
}

const stepBy = (count) => showStep(byId("step").valueAsNumber + count);

byId("game").onchange = ({ target }) => showGame(Number(target.value));
byId("step").oninput = () => stepBy(0);
byId("back").onclick = () => stepBy(-1);
byId("forward").onclick = () => stepBy(1);
byId("study-step").onclick = () => study({ position: { rows, mines: game.mines, cut_off: [] } });
document.addEventListener("keydown", (event) => {
  const count = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (count && !byId("review").hidden && !event.altKey && !event.target.matches("input, select")) stepBy(count);
});
