// A position is {rows, mines, cut_off}, as `solve --stream` takes it. None is ever changed in place.

export function withCell(position, [row, column], symbol) {
  const old = position.rows[row];
  return { ...position, rows: position.rows.with(row, old.slice(0, column) + symbol + old.slice(column + 1)) };
}

export const findCells = (rows, symbol) =>
  rows.flatMap((symbols, row) => [...symbols].flatMap((each, column) => (each === symbol ? [[row, column]] : [])));

export const covered = (width, height, mines = null) =>
  ({ rows: Array(height).fill("#".repeat(width)), mines, cut_off: [] });

/** The text form, which `sweepctl solve` reads. */
export function asText({ rows, mines, cut_off }) {
  const total = mines === null ? [] : [`mines: ${mines}`];
  const sides = cut_off.length ? [`cut off: ${cut_off.join(", ")}`] : [];
  return [...total, ...sides, ...rows, ""].join("\n");
}

/** A value, with its earlier and undone ones. */
export class History {
  past = [];
  future = [];

  constructor(now) {
    this.now = now;
  }

  change(next) {
    if (this.now) this.past.push(this.now);
    [this.now, this.future] = [next, []];
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = from.pop();
  }
}
