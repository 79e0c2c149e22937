// The canned replies that a slash in the reply box calls up.

import { on } from "./board.js";
import { $, fill, h } from "./dom.js";

const picker = $("#picker");
let canned = [];
let current = 0;

/** 、 is what the slash key types in most Chinese input methods. */
export function offerCanned(typed, choose) {
  const wanted = /^[/／、](.*)$/.exec(typed)?.[1].toLowerCase();
  const fits = ({ title, filled }) => `${title} ${filled}`.toLowerCase().includes(wanted);
  const option = ({ id, title, filled }) =>
    h(
      "div",
      { id: `canned-${id}`, role: "option", onclick: () => choose(filled) },
      h("strong", {}, title),
      h("span", {}, filled),
    );
  fill(picker, wanted === undefined ? [] : canned.filter(fits).map(option));
  picker.hidden = !picker.children.length;
  mark(0);
}

/** Whether this key was meant for the list. */
export function pickerTakes({ key }) {
  if (picker.hidden) return false;
  const count = picker.children.length;
  if (key === "ArrowDown") mark((current + 1) % count);
  else if (key === "ArrowUp") mark((current + count - 1) % count);
  else if (key === "Enter" || key === "Tab") picker.children[current].click();
  else if (key === "Escape") picker.hidden = true;
  else return false;
  return true;
}

function mark(index) {
  current = index;
  const chosen = picker.children[index];
  for (const option of picker.children) option.ariaSelected = option === chosen;
  $("#text").setAttribute("aria-activedescendant", chosen?.id ?? "");
  chosen?.scrollIntoView({ block: "nearest" });
}

picker.onmousedown = (event) => event.preventDefault(); // The reply box keeps the focus.

on("canned", (replies) => (canned = replies));
