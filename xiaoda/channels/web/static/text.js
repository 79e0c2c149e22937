// Finding the links and the options in a reply's plain text.

import { link } from "./dom.js";

// A link ends where Chinese begins, and leaves out the punctuation that closes its sentence.
const URL_IN_TEXT = /(https?:\/\/[\w\-.~:/?#@!$&*+,;=%]*[\w\-~/#=%&])/i;

export function withLinks(text) {
  return text.split(URL_IN_TEXT).map((part, index) => (index % 2 ? link(part) : part));
}

/** Numbered lines that have buttons become cards, between the text `before` and `after` them. */
export function withoutOptions(text, buttons) {
  const rows = text.split("\n");
  const buttonFor = (title, number) =>
    buttons.find((each) => each.title === title || each.title === `第${number}个`);
  const first = rows.findIndex((row) => row.startsWith("1. ") && buttonFor(row.slice(3), 1));
  if (first < 0) return { before: text, cards: [], after: "", chips: buttons };
  const cards = [];
  for (const row of rows.slice(first)) {
    const number = cards.length + 1;
    if (!row.startsWith(`${number}. `)) break;
    const title = row.slice(`${number}. `.length);
    const own = buttonFor(title, number);
    cards.push({ number, title, own, payload: own?.payload ?? `第${number}个` });
  }
  return {
    before: rows.slice(0, first).join("\n"),
    cards,
    after: rows.slice(first + cards.length).join("\n").trim(),
    chips: buttons.filter((each) => !cards.some((card) => card.own === each)),
  };
}

export function clockTime(seconds) {
  const moment = new Date(seconds * 1000);
  const isToday = moment.toDateString() === new Date().toDateString();
  const day = isToday ? "今天" : `${moment.getMonth() + 1}月${moment.getDate()}日`;
  return `${day} ${moment.toTimeString().slice(0, 5)}`;
}
