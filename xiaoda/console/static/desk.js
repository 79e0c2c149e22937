// The desk, put together. Its parts draw themselves when board.js has news.

import "./alerts.js";
import "./side.js";
import "./transcript.js";
import { api } from "./api.js";
import { board, listed, me, on, open, stored } from "./board.js";
import { claim } from "./chat.js";
import { switchMode } from "./composer.js";
import { $, telling, toast } from "./dom.js";
import { connect } from "./feed.js";
import { step } from "./lists.js";

const status = $("#status");
const lastOpen = stored(sessionStorage, "open", null);
let knownStatus;

function claimNext() {
  const card = listed("queue").find(({ kind }) => kind === "handoff");
  if (!card) return toast("现在没有顾客排队。");
  open(card.key);
  claim(card);
}

const SHORTCUTS = { KeyJ: () => step(1), KeyK: () => step(-1), KeyN: claimNext, KeyP: switchMode };

addEventListener("keydown", (event) => {
  const isPlainAlt = event.altKey && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!isPlainAlt || !SHORTCUTS[event.code] || event.repeat || $("dialog[open]")) return;
  event.preventDefault();
  SHORTCUTS[event.code]();
});

status.onchange = telling(
  () => api("PUT", "status", { is_away: status.value === "away" }),
  (problem) => {
    status.value = knownStatus;
    toast(problem);
  },
);

on("changed", () => {
  const mine = board.staff.find(({ id }) => id === me)?.status;
  if (["online", "away"].includes(mine) && mine !== knownStatus) status.value = knownStatus = mine;
});
on("changed", () => {
  // Leaving the desk would soon return one's chats to the queue.
  const target = listed("mine").length ? "_blank" : "";
  for (const link of document.querySelectorAll(".rail a:not([aria-current])")) link.target = target;
});
on("opened", () => {
  lastOpen.write(board.open?.key ?? null);
  // So that a phone's back gesture leads to the list, and not out of the desk.
  if (board.open && history.state !== "chat") history.pushState("chat", "");
});
addEventListener("popstate", () => open(null));
on("connected", () => {
  $("#desk").dataset.isReady = "";
  if (!board.open) open(lastOpen.read());
});

connect();
