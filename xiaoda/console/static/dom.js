// Building pages. Strings become text nodes, and nothing here ever parses HTML.

import { Failure } from "./api.js";

const TOAST_MS = 5000;

export const $ = (selector, within = document) => within.querySelector(selector);

/** `h("p.muted", { title }, "text", child)`. Children that are false or null are left out. */
export function h(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
}

/** Like `fill`, but what is in its place already stays, and so keeps focus and selection. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** Remembers the element of each key, and makes it anew only when its looks have changed. */
export function memoized(make) {
  let made = new Map();
  return (entries) => {
    const earlier = made;
    made = new Map();
    return entries.map(([key, looks]) => {
      const signature = JSON.stringify(looks);
      const known = earlier.get(key);
      const element = known?.signature === signature ? known.element : make(looks);
      made.set(key, { signature, element });
      return element;
    });
  };
}

export function toast(text) {
  const element = h("p.toast", {}, text);
  $("#toasts").append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Wraps an action, so that a refusal is shown. */
export function telling(action, show = toast) {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      show(error.message);
    }
  };
}

export function onSubmit(form, action) {
  const problem = $(".problem", form);
  const act = telling(action, (text) => (problem.textContent = text));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    problem.textContent = "";
    form.ariaBusy = "true";
    await act(Object.fromEntries(new FormData(form))).finally(() => (form.ariaBusy = null));
  };
}

/** Shows a dialog's form with these values, and closes it once `action` has succeeded. */
export function ask(dialog, title, values, action) {
  const form = $("form", dialog);
  form.reset();
  $("h2", dialog).textContent = title;
  $(".problem", form).textContent = "";
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  onSubmit(form, async (given) => {
    await action(given);
    dialog.close();
  });
  dialog.showModal();
}

export function confirmed(title, consequence, verb) {
  const dialog = $("#confirmation");
  $("h2", dialog).textContent = title;
  $("p", dialog).textContent = consequence;
  $(".primary", dialog).textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** A tab list that arrow keys move through. It returns what marks a tab as the chosen one. */
export function tabs(list, choose) {
  const all = [...list.children];
  for (const tab of all) tab.onclick = () => choose(tab.dataset.tab);
  list.onkeydown = ({ key, target }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const shown = all.filter((tab) => !tab.hidden);
    const next = step && shown.at((shown.indexOf(target) + step) % shown.length);
    next?.click();
    next?.focus();
  };
  return (name) => {
    for (const tab of all) {
      tab.ariaSelected = tab.dataset.tab === name;
      tab.tabIndex = tab.dataset.tab === name ? 0 : -1;
    }
  };
}
