// The three lists of cards, and who is on duty.

import {
  board,
  holderOf,
  isMine,
  isQueued,
  listed,
  listOf,
  me,
  now,
  on,
  open,
  unread,
} from "./board.js";
import { $, arrange, fill, h, memoized, tabs } from "./dom.js";
import { channelOf, moment, STATUSES, waitOf } from "./words.js";

const EMPTY = {
  queue: "现在没有顾客排队",
  mine: "您还没有接入会话",
  others: "同事们没有正在接待的会话",
};
const LONG_WAIT_SECONDS = 180;
const REDRAW_MS = 10_000;

const list = $("#cards");
const markTab = tabs($("#lists"), show);
let shown = "queue";
let isDue = false;
/** The list in which the open card was last seen. */
let home = null;

function show(name) {
  shown = name;
  draw();
}

function looksOf(card, index) {
  const { preview, said_at } = board.tails.get(card.conversation);
  const waited = now() - card.asked_at;
  const isWaiting = card.state === "waiting";
  const tags = [
    [channelOf(card), "grey"],
    card.kind === "request" && [card.title, "blue"],
    card.is_unverified && ["身份未核实", "red"],
    card.is_message && ["留言", "amber"],
    card.reason === "anger" && ["情绪激动", "red"],
    card.reason === "complaint" && ["投诉", "red"],
    listOf(card) === "others" && [holderOf(card), "blue"],
  ];
  return {
    key: card.key,
    name: card.name,
    place: isQueued(card) && index + 1,
    sign: card.kind === "request" ? "办" : isWaiting ? "留" : card.customer ? "客" : "访",
    when: isWaiting ? waitOf(waited) : moment(said_at || card.asked_at),
    isLate: isQueued(card) && waited > LONG_WAIT_SECONDS,
    text: isWaiting ? card.topic || "还没说是什么问题" : preview,
    tags: tags.filter(Boolean),
    unread: isMine(card) ? unread(card) : 0,
  };
}

const rows = memoized(({ key, name, place, sign, when, isLate, text, tags, unread }) => {
  const row = h(
    "button.card",
    { onclick: () => open(key) },
    place
      ? h("span.avatar.place", { title: `第 ${place} 位` }, String(place))
      : h("span.avatar", { ariaHidden: "true" }, sign),
    h("strong", {}, name),
    h(isLate ? "small.late" : "small", {}, when),
    h("span.text", {}, text),
    unread > 0 && h("span.unread", { title: `${unread} 条未读` }, unread > 9 ? "9+" : `${unread}`),
    h(
      "span.tags",
      {},
      tags.map(([title, colour]) => h(`span.tag.${colour}`, {}, title)),
    ),
  );
  row.dataset.key = key;
  return row;
});

function draw() {
  isDue = false;
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.key;
  const elements = rows(listed(shown).map((card, index) => [card.key, looksOf(card, index)]));
  arrange(list, elements);
  const current = elements.find((row) => row.dataset.key === board.open?.key);
  for (const row of elements) {
    row.ariaCurrent = row === current ? "true" : null;
    row.tabIndex = row === (current ?? elements[0]) ? 0 : -1;
    if (row.dataset.key === focused) row.focus({ preventScroll: true });
  }
  list.dataset.empty = EMPTY[shown];
  markTab(shown);
  for (const tab of $("#lists").children) {
    $(".count", tab).textContent = listed(tab.dataset.tab).length || "";
  }
  $("[data-tab=mine]").classList.toggle("has-unread", listed("mine").some(unread));
  drawStaff();
}

function drawStaff() {
  const present = board.staff.filter(({ id, status }) => id !== me && status !== "offline");
  const colleague = ({ name, status }) => h(`span.${status}`, { title: STATUSES[status] }, name);
  fill($("#staff"), present.length ? present.map(colleague) : "没有其他同事在线");
}

/** Opens the card that is so many places further down the list. */
export function step(by) {
  const keys = listed(shown).map(({ key }) => key);
  if (!keys.length) return;
  const here = keys.indexOf(board.open?.key);
  open(here < 0 ? keys[0] : keys.at((here + by) % keys.length));
  draw();
  $("[aria-current]", list).scrollIntoView({ block: "nearest" });
}

list.onkeydown = (event) => {
  const way = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
  if (!way) return;
  event.preventDefault();
  event.target[way]?.focus();
};

on("opened", () => {
  if (board.open) shown = home = listOf(board.open);
});

on("changed", () => {
  // The list follows a chat that one has just claimed.
  if (isMine(board.open) && home !== "mine") shown = "mine";
  home = board.open && listOf(board.open);
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
});

markTab(shown);
setInterval(draw, REDRAW_MS);
