// The puzzle on the page, with a control for each box. Boxes go by their index, and a symbol's repeats share one.

import { html } from "../common/dom.js";
import { say } from "../common/words.js";

const SCHOOL_SIGNS = { "*": "×", "-": "−" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Puzzle {
  /** Called when the player has changed a box. */
  onInput = () => {};
  #root;
  #boxes;
  #base;
  #takesNumbers;
  #controls = []; // in reading order, each with its `box`

  /** Lay out an answer of /api/digits/read. */
  constructor(root, { boxes, lines, in_columns }, { base, numbers }) {
    [this.#root, this.#boxes, this.#base, this.#takesNumbers] = [root, boxes, base, numbers !== null];
    root.className = in_columns ? "puzzle columns" : "puzzle";
    root.style.gridTemplateColumns = in_columns ? columnWidths(lines) : "";
    root.style.setProperty("--breadth", breadth(lines, in_columns));
    root.replaceChildren(...(in_columns ? this.#grid(lines) : lines.map((marks) => this.#equation(marks))));
  }

  /** For each box a number, a sign, or null. */
  get values() {
    return this.#boxes.map((_, box) => this.#valueOf(this.#controls.find((each) => each.box === box)));
  }

  set values(values) {
    for (const { box, control } of this.#controls) {
      const value = values[box] ?? null;
      if (this.#boxes[box].signs) {
        control.selectedIndex = this.#boxes[box].signs.indexOf(value) + 1;
      } else {
        control.value = Number.isInteger(value) ? value.toString(this.#base).toUpperCase() : "";
      }
    }
  }

  set isEditable(isEditable) {
    this.#controls.forEach(({ control }) => (control.disabled = !isEditable));
  }

  /** Whether blanks show the letters by which the reasoning calls them. */
  set isNamed(isNamed) {
    this.#root.classList.toggle("named", isNamed);
  }

  /** Colour some boxes as "lit", "wrong" or "right", and no others. */
  colour(boxes, mood = "lit") {
    this.#controls.forEach(
      ({ box, control }) => (control.parentElement.dataset.mood = boxes.includes(box) ? mood : ""),
    );
  }

  #valueOf({ box, control }) {
    const { signs } = this.#boxes[box];
    if (signs) {
      return signs[control.selectedIndex - 1] ?? null;
    }
    return control.value ? parseInt(control.value, this.#base) : null;
  }

  #grid(lines) {
    return lines.flatMap((marks, row) =>
      marks.map((mark) => {
        const element = this.#mark(mark);
        element.classList.toggle("bracket", mark.text === ")");
        element.style.gridArea = `${row + 1} / ${mark.column + 1} / span 1 / span ${mark.width}`;
        return element;
      }),
    );
  }

  /** Keep the digits of a number together, so that a long equation breaks at an = if it can, or else at a sign. */
  #equation(marks) {
    const line = html("div", { class: "equation" });
    let [side, number] = [null, null];
    for (const mark of marks) {
      if (!side || mark.text === "=") {
        side = line.appendChild(html("span", { class: "side" }));
      }
      const isSign = mark.kind === "box" ? this.#boxes[mark.box].signs : !/[\p{L}\p{N}.]/u.test(mark.text);
      number = isSign ? null : (number ?? side.appendChild(html("span", { class: "number" })));
      (number ?? side).append(this.#mark(mark));
    }
    return line;
  }

  #mark({ kind, text, box }) {
    if (kind !== "box") {
      return html("span", { class: kind }, SCHOOL_SIGNS[text] ?? text);
    }
    const { name, is_blank, signs } = this.#boxes[box];
    const control = signs ? signMenu(signs) : this.#digitField(is_blank ? " " : name);
    control.setAttribute("aria-label", say("box", { name: signs ? box + 1 : name }));
    control.addEventListener("input", (event) => event.isComposing || this.#typed(box, control, event.data));
    control.addEventListener("compositionend", (event) => this.#typed(box, control, event.data));
    this.#controls.push({ box, control });
    const kinds = ["box", is_blank ? "blank" : "symbol", ...(this.#takesNumbers && !signs ? ["wide"] : [])];
    return html("span", { class: kinds.join(" ") }, control, html("i", { "aria-hidden": true }, signs ? "" : name));
  }

  #digitField(placeholder) {
    const field = html("input", { placeholder, inputmode: this.#base > 10 ? "text" : "numeric", autocomplete: "off" });
    field.addEventListener("focus", () => field.select());
    field.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) {
        event.preventDefault();
        this.#neighbour(field, ARROWS[event.key])?.focus();
      }
    });
    return field;
  }

  /** Keep only digits, with the newest in place of an old one, and copy them to the symbol's repeats. */
  #typed(box, control, newest) {
    const digitsOf = (text) =>
      [...text.normalize("NFKC").toUpperCase()].filter((one) => parseInt(one, this.#base) >= 0);
    if (!this.#boxes[box].signs) {
      const digits = digitsOf(control.value);
      const last = digitsOf(newest ?? "").at(-1) ?? digits.at(-1) ?? "";
      const text = this.#takesNumbers ? digits.slice(0, 10).join("") : last;
      this.#controls.filter((each) => each.box === box).forEach((each) => (each.control.value = text));
    }
    this.onInput();
  }

  /** Find the nearest box in a direction, favouring one that is straight ahead. */
  #neighbour(field, [right, down]) {
    const from = field.getBoundingClientRect();
    const ahead = this.#controls.flatMap(({ control }) => {
      const { x, y } = control.getBoundingClientRect();
      const along = (x - from.x) * right + (y - from.y) * down;
      const aside = Math.abs((x - from.x) * down + (y - from.y) * right);
      return along > from.width / 4 ? [{ control, distance: along + 3 * aside }] : [];
    });
    return ahead.sort((one, other) => one.distance - other.distance)[0]?.control;
  }
}

function signMenu(signs) {
  const options = signs.map((sign) => html("option", {}, SCHOOL_SIGNS[sign] ?? (sign || "‿")));
  return html("select", {}, html("option", {}, ""), ...options);
}

/** Give room to each column in which something starts, and only a sliver to the rest. */
function columnWidths(lines) {
  const marks = lines.flat();
  const starts = new Set(marks.filter(({ kind }) => kind !== "rule").map(({ column }) => column));
  const count = Math.max(...marks.map(({ column, width }) => column + width));
  return Array.from({ length: count }, (_, column) => (starts.has(column) ? "auto" : "0.1em")).join(" ");
}

/** Count the marks that should fit side by side. */
function breadth(lines, inColumns) {
  const columns = new Set(lines.flat().map(({ column }) => column));
  return inColumns ? columns.size : Math.min(9, Math.max(...lines.map((marks) => marks.length)));
}
