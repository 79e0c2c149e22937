// Beside the transcript: the customer, their task, and texts to put in the reply box.

import { api } from "./api.js";
import { board, emit, on, open } from "./board.js";
import { $, fill, h, telling } from "./dom.js";
import { channelOf, day, moment, RATINGS, REASONS } from "./words.js";

/** Customers often write in bursts, and searching is the action server's work. */
const SETTLE_MS = 400;

const query = $("#faq input");
let ratings = [];
let drawn = "";

const fact = (label, value) => (value ? [h("dt", {}, label), h("dd", {}, value)] : []);

function choice(title, text, mark) {
  const onclick = () => {
    showSide(false);
    emit("chosen", text);
  };
  const heading = title && h("strong", {}, title, mark && h("span.tag.amber", {}, mark));
  return h("button", { onclick, title: text }, heading, h("span.text", {}, text));
}

function showSide(isShown) {
  $("#desk").classList.toggle("has-side", isShown);
}

function drawFacts() {
  const card = board.open;
  if (!card) return;
  const isRelated = ({ key, conversation }) =>
    conversation === card.conversation && key !== card.key;
  const related = [...board.cards.values()].filter(isRelated);
  const looks = JSON.stringify([card, ratings, related]);
  if (looks === drawn) return;
  drawn = looks;
  const rated = ({ rating, agent, closed_at }) =>
    `${RATINGS[rating]}（${agent}，${day(closed_at)}）`;
  const isRequest = card.kind === "request";
  $("#faq").hidden = $("#canned").hidden = isRequest;
  fill(
    $("#facts"),
    fact("转人工原因", REASONS[card.reason]),
    fact(isRequest ? "申请" : "问题", card.topic || "还没说"),
    fact("身份", card.customer ? `已验证：${card.customer}` : "未验证的访客"),
    fact("注意", card.is_unverified && "还没有核实是不是本人"),
    fact("联系方式", card.contact),
    fact("渠道", channelOf(card)),
    fact(isRequest ? "提交时间" : "请求时间", moment(card.asked_at)),
    fact("以往评价", ratings.map(rated).join("\n")),
  );
  const link = ({ key, title, topic }) =>
    h(
      "button",
      { onclick: () => open(key) },
      h("strong", {}, title ?? "人工会话"),
      h("span.text", {}, topic),
    );
  fill($("#related .choices"), related.map(link));
  $("#related").hidden = !related.length;
}

function drawTask(task) {
  $("#task").hidden = !task;
  if (!task) return;
  const slots = task.slots.flatMap(({ label, value }) =>
    fact(label, value ?? h("span.muted", {}, "未填")),
  );
  const status = task.status && h("span.tag.blue", {}, task.status);
  fill($("#task"), h("h3", {}, task.title, status), h("dl.facts", {}, slots));
}

function drawSuggestions(suggestions) {
  fill(
    $("#suggestions .choices"),
    suggestions.map((text) => choice("", text)),
  );
  $("#suggestions").hidden = !suggestions.length;
}

/** Loads after a delay, and drops an answer that a later call has overtaken. */
function latest(load, draw, fail = () => {}) {
  let timer;
  return (delay = 0) => {
    clearTimeout(timer);
    const mine = (timer = setTimeout(async () => {
      if (!board.open) return;
      const answer = await load(board.open).catch((error) => error);
      if (mine === timer) (answer instanceof Error ? fail : draw)(answer);
    }, delay));
  };
}

const loadBackground = latest(
  (card) => api("GET", `cards/${card.key}/background`),
  (background) => {
    ratings = background.ratings;
    drawFacts();
    drawTask(background.task);
  },
);

const loadSuggestions = latest(
  async (card) =>
    card.kind === "handoff" ? (await api("GET", `cards/${card.key}/suggestions`)).suggestions : [],
  drawSuggestions,
  () => drawSuggestions([]),
);

const search = latest(
  async () =>
    query.value.trim() && (await api("POST", "faq/search", { text: query.value })).entries,
  (entries) => {
    const found = ({ question, answer, is_demo }) => choice(question, answer, is_demo && "演示");
    const nothing = h("small", {}, "没有找到，换个说法试试。");
    fill($("#faq .choices"), entries && (entries.length ? entries.map(found) : nothing));
  },
  ({ message }) => fill($("#faq .choices"), h("small", {}, message)),
);

const loadCanned = telling(async () => {
  const { replies } = await api("GET", "canned");
  emit("canned", replies);
  fill(
    $("#canned .choices"),
    replies.map(({ title, filled }) => choice(title, filled)),
  );
}, console.warn);

query.oninput = (event) => event.isComposing || search(SETTLE_MS);
query.addEventListener("compositionend", () => search(SETTLE_MS));
$("#faq form").onsubmit = (event) => {
  event.preventDefault();
  search();
};
$("#show-side").onclick = () => {
  showSide(true);
  $("#hide-side").focus();
};
$("#hide-side").onclick = () => {
  showSide(false);
  $("#show-side").focus();
};
$("#side").onkeydown = ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing) $("#hide-side").click();
};

on("opened", () => {
  ratings = [];
  query.value = "";
  showSide(false);
  drawTask(null);
  drawSuggestions([]);
  for (const refresh of [loadBackground, loadSuggestions, search]) refresh();
  if (board.open) loadCanned();
});
on("connected", () => {
  for (const refresh of [loadBackground, loadSuggestions]) refresh();
});
on("changed", drawFacts);
on("line", ({ conversation, author, source }) => {
  if (conversation !== board.open?.conversation) return;
  if (source === "task") loadBackground();
  if (author !== "assistant") loadSuggestions(SETTLE_MS);
});
