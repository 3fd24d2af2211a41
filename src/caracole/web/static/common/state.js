// A page's state is the values of its form "ask". They are kept in the address, so that a link shows the same thing.

import { language } from "./words.js";

const form = document.getElementById("ask");
let retry;
let remembered = location.search;

/** The form's controls by name. */
export const fields = form.elements;

restore(new URLSearchParams(location.search));
// Leaving a page stops what it was waiting for, so Back must not bring it back as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("popstate", () => location.search !== remembered && location.reload());

function restore(saved) {
  for (const field of fields) {
    const value = saved.get(field.name);
    if (!field.name || value === null) {
      continue;
    }
    if (field.type === "checkbox") {
      field.checked = value === "1";
    } else if (field.type === "radio") {
      field.checked ||= field.value === value;
    } else if (!field.options || [...field.options].some((option) => option.value === value)) {
      field.value = value;
    }
  }
}

export function remember() {
  const saved = new URLSearchParams({ lang: language });
  for (const field of fields) {
    if (isWorthSaving(field)) {
      saved.set(field.name, field.type === "checkbox" ? "1" : field.value);
    }
  }
  try {
    history.replaceState(null, "", `?${saved}`);
    remembered = location.search;
  } catch {
    // Safari refuses many changes in a row, as from an arrow key that is held down.
    clearTimeout(retry);
    retry = setTimeout(remember, 1000);
  }
}

/** Leave the present state in the history, so that Back returns to it from a new puzzle. */
export function turnPage() {
  history.pushState(null, "");
}

function isWorthSaving(field) {
  if (!field.name || field.disabled) {
    return false;
  }
  return ["checkbox", "radio"].includes(field.type) ? field.checked : field.value || field.defaultValue;
}

/** Call `changed` with the name of each control that the user changes, wherever on the page it stands. */
export function onChange(changed) {
  document.addEventListener("change", ({ target }) => target.form === form && changed(target.name));
}

export function onSubmit(submitted) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submitted();
  });
}

/** Return a field's number, or else a text, so that the server can say what is wrong with it. */
export const numberIn = (name) => (fields[name].value === "" ? "" : Number(fields[name].value));

export const textOrNull = (name) => fields[name].value.trim() || null;

export const freshSeed = () => 1 + Math.floor(Math.random() * 999_999);
