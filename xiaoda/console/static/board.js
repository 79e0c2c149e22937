// What the desk knows, which card is open, and the news by which its parts hear of changes.

import { $ } from "./dom.js";

export const me = Number($("#desk").dataset.me);

export const board = {
  cards: new Map(),
  /** By conversation. */
  tails: new Map(),
  staff: [],
  /** It stays open, with the state "closed", after it has left the lists. */
  open: null,
  /** Seconds by which the server's clock is ahead. */
  skew: 0,
};

const news = new EventTarget();
export const on = (type, listener) => news.addEventListener(type, ({ detail }) => listener(detail));
export const emit = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

/** A JSON value in a browser's storage, for this account. The desk works without it. */
export function stored(storage, name, initial) {
  const key = `${name} ${me}`;
  const read = () => JSON.parse(storage.getItem(key)) ?? initial;
  const write = (value) => {
    try {
      storage.setItem(key, JSON.stringify(value));
    } catch (error) {
      console.warn(`${name} will not survive a reload.`, error);
    }
  };
  return { read, write };
}

export const now = () => Date.now() / 1000 + board.skew;
export const isMine = (card) => card?.state === "agent" && card.agent === me;
export const isQueued = (card) =>
  card.kind === "handoff" && card.state === "waiting" && !card.is_message;
export const holderOf = (card) => board.staff.find(({ id }) => id === card.agent)?.name ?? "同事";

export function listOf(card) {
  if (card.state === "waiting") return "queue";
  return isMine(card) ? "mine" : "others";
}

/** Customers who are waiting now come before messages and requests; one's own chats stay put. */
export function listed(name) {
  const cards = [...board.cards.values()].filter((card) => listOf(card) === name);
  return cards.sort((a, b) => isQueued(b) - isQueued(a) || a.asked_at - b.asked_at);
}

export function open(key) {
  const card = board.cards.get(key) ?? null;
  if (card && card.key === board.open?.key) return;
  board.open = card;
  emit("opened");
  changed();
}

const marks = stored(localStorage, "read", {});
let readUpTo = marks.read();

export function unread(card) {
  const mark = readUpTo[card.conversation] ?? 0;
  return board.tails.get(card.conversation).unanswered.filter((id) => id > mark).length;
}

function markAsRead() {
  const card = board.open;
  if (document.hidden || !isMine(card) || !unread(card)) return;
  const kept = Object.entries(marks.read()).filter(([each]) => board.tails.has(each));
  const { last_id } = board.tails.get(card.conversation);
  readUpTo = { ...Object.fromEntries(kept), [card.conversation]: last_id };
  marks.write(readUpTo);
}

export function changed() {
  if (board.open) {
    board.open = board.cards.get(board.open.key) ?? { ...board.open, state: "closed" };
  }
  markAsRead();
  emit("changed");
}

document.addEventListener("visibilitychange", changed);
addEventListener("storage", () => {
  readUpTo = marks.read();
  emit("changed");
});
