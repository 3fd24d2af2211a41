// A square is [row, column], from 1. In the address it is written 3.4, and a list of them 3.4_5.6.

import { fields, numberIn } from "./state.js";

const nameOf = (square) => square.join(".");

export const isAmong = (square, squares) => squares.some((other) => nameOf(other) === nameOf(square));

/** Return the squares of a hidden field that lie on the board. */
export function squaresIn(name) {
  const squares = (fields[name].value.match(/\d+\.\d+/g) ?? []).map((text) => text.split(".").map(Number));
  return squares.filter(([row, col]) => row && col && row <= numberIn("rows") && col <= numberIn("cols"));
}

export function keepSquares(name, squares) {
  fields[name].value = squares.map(nameOf).join("_");
}

export const without = (square, squares) => squares.filter((other) => nameOf(other) !== nameOf(square));

export const toggled = (square, squares) =>
  isAmong(square, squares) ? without(square, squares) : [...squares, square];

/** The board, as the API takes it. */
export const chosenBoard = () => ({ rows: numberIn("rows"), cols: numberIn("cols"), holes: squaresIn("holes") });

export const hasValidSize = () => [fields.rows, fields.cols].every((side) => side.value && side.validity.valid);
