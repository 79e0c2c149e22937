// The open conversation's lines and notes, and the replies that have not reached the server.

import { api } from "./api.js";
import { board, emit, on } from "./board.js";
import { $, arrange, h, memoized, telling } from "./dom.js";
import { forget, unsentTo } from "./outbox.js";
import { moment } from "./words.js";

const NEAR_THE_END_PIXELS = 80;
const DELIVERIES = { waiting: "等待送达", delivered: "已送达", undelivered: "没有送达" };

const scroller = $("#scroller");
const assistantName = $("#desk").dataset.assistant;
let view = null;
let followsTheEnd = true;

function picture(name) {
  const href = `/api/pictures/${encodeURIComponent(name)}`;
  return h("a.picture", { href, target: "_blank" }, h("img", { src: href, alt: "图片" }));
}

function bubble({ text, picture: name, image }) {
  // A FAQ answer's picture is on another site, which need not learn that staff have read it.
  const link = /^https?:/.test(image) && h("a", { href: image, target: "_blank" }, "［配图］");
  return h("div.bubble", {}, name && picture(name), text, link);
}

function delivery({ author, delivery: state, problem }) {
  if (!state || (state === "delivered" && author !== "agent")) return null;
  return h(`span.${state}`, {}, DELIVERIES[state], problem && `：${problem}`);
}

const entries = memoized((entry) => {
  if (entry.written_at) {
    const about = `${entry.author}的备注 · 顾客看不到 · ${moment(entry.written_at)}`;
    return h("div.line.note", {}, bubble(entry), h("small", {}, about));
  }
  if (entry.source === "handoff") {
    return h("div.line.notice", {}, h("small", {}, entry.text, delivery(entry)));
  }
  const name = { agent: entry.agent, assistant: `${assistantName}（机器人）` }[entry.author];
  const about = h("small", {}, name && `${name} · `, moment(entry.sent_at), delivery(entry));
  return h(`div.line.${entry.author}`, {}, bubble(entry), about);
});

const unsent = memoized((reply) => {
  const takeBack = () => {
    forget(reply.key);
    emit("chosen", reply.text);
  };
  const state = reply.problem
    ? [
        h("span.undelivered", {}, `没有发出：${reply.problem}`),
        h("button", { onclick: takeBack }, "放回输入框"),
      ]
    : "发送中…";
  return h("div.line.agent.unsent", {}, bubble(reply), h("small", {}, state));
});

function draw() {
  if (!view) return;
  const lines = [...view.lines.values()].sort((a, b) => a.id - b.id);
  const since = view.hasOlder ? lines[0].sent_at : 0;
  const notes = [...view.notes.values()].filter((note) => note.written_at >= since);
  const all = lines.map((line) => [line.id, line]);
  for (const note of notes.sort((a, b) => a.id - b.id)) {
    const later = all.findIndex(([, { sent_at }]) => sent_at > note.written_at);
    all.splice(later < 0 ? all.length : later, 0, [`note ${note.id}`, note]);
  }
  arrange($("#lines"), entries(all));

  arrange($("#unsent"), unsent(unsentTo(view.card).map((reply) => [reply.key, reply])));
  $("#older").hidden = !view.hasOlder;
  keepTheEnd();
}

function keepTheEnd() {
  if (followsTheEnd) scroller.scrollTop = scroller.scrollHeight;
}

/** The feed and a request race, but a line only ever leaves the outbox. */
function take(line) {
  if (line.conversation !== view?.card.conversation) return;
  if (line.delivery !== "waiting" || !view.lines.has(line.id)) view.lines.set(line.id, line);
  if (unsentTo(view.card).some(({ key }) => key === line.key)) forget(line.key);
}

async function load(query = "") {
  const asked = view;
  const page = await api("GET", `cards/${view.card.key}/transcript${query}`);
  if (asked !== view) return;
  const fromTheEnd = scroller.scrollHeight - scroller.scrollTop;
  page.lines.forEach(take);
  for (const note of page.notes) view.notes.set(note.id, note);
  view.hasOlder = page.has_older;
  draw();
  if (query) scroller.scrollTop = scroller.scrollHeight - fromTheEnd;
}

function begin() {
  view = board.open && { card: board.open, lines: new Map(), notes: new Map(), hasOlder: false };
  followsTheEnd = true;
  draw();
  if (view) telling(load)();
}

$("#older").onclick = telling(() => load(`?before=${Math.min(...view.lines.keys())}`));

let lastTop = 0;
scroller.onscroll = () => {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  // Only scrolling up leaves the end; a picture that loads pushes it away too.
  if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PIXELS) followsTheEnd = true;
  else if (scrollTop < lastTop) followsTheEnd = false;
  lastTop = scrollTop;
};
const resizes = new ResizeObserver(keepTheEnd);
for (const element of [scroller, $("#lines"), $("#unsent")]) resizes.observe(element);

on("opened", begin);
on("connected", begin);
on("unsent", draw);
on("written", () => {
  followsTheEnd = true;
  keepTheEnd();
});
for (const type of ["line", "delivery", "acknowledged"]) {
  on(type, (line) => {
    take(line);
    if (line.conversation === view?.card.conversation) draw();
  });
}
on("note", (note) => {
  if (note.conversation !== view?.card.conversation) return;
  view.notes.set(note.id, note);
  draw();
});
