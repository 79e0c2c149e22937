// The open card's heading, and what can be done with it.

import { api } from "./api.js";
import { board, holderOf, isMine, isQueued, listed, me, on, open } from "./board.js";
import { $, ask, confirmed, fill, h, telling, toast } from "./dom.js";
import { unsentTo } from "./outbox.js";
import { channelOf, STATUSES } from "./words.js";

function stateOf(card) {
  if (card.kind === "request") {
    return `${card.title} ${card.key} · ${card.state === "closed" ? "已处理" : "待处理"}`;
  }
  if (card.state === "closed") return "已结束";
  if (card.state === "agent") return isMine(card) ? "由您接待" : `${holderOf(card)}正在接待`;
  return isQueued(card) ? `排在第 ${listed("queue").indexOf(card) + 1} 位` : "留言";
}

function offerOf(card) {
  if (card.kind === "request") {
    if (card.state === "closed") return "这个申请已经处理完了。";
    const warning = "顾客的身份未经核实，请先确认是本人。";
    return [h("strong", {}, card.topic), card.is_unverified && h("span.undelivered", {}, warning)];
  }
  if (card.state === "closed") return "这个会话已经结束，顾客已回到机器人。";
  if (card.state === "agent") return `${holderOf(card)}正在接待，您可以查看和写备注。`;
  return card.is_message ? "顾客留了言，可能已经离开。回复会等顾客回来时送达。" : "顾客正在等待。";
}

let drawn = "";

function draw() {
  const card = board.open;
  $("#desk").classList.toggle("has-chat", Boolean(card));
  if (!card) return;
  const looks = JSON.stringify([card, stateOf(card)]);
  if (looks === drawn) return;
  drawn = looks;
  const isRequest = card.kind === "request" && card.state === "waiting";
  $("#chat").dataset.key = card.key;
  $("#chat-name").textContent = card.name;
  $("#chat-state").textContent = `${channelOf(card)} · ${stateOf(card)}`;
  fill($("#offer-text"), offerOf(card));
  const isShown = {
    offer: !isMine(card),
    transfer: isMine(card),
    close: isMine(card),
    claim: card.kind === "handoff" && card.state === "waiting",
    decline: isRequest,
    done: isRequest,
    approve: isRequest && card.can_be_approved,
  };
  for (const [id, shown] of Object.entries(isShown)) $(`#${id}`).hidden = !shown;
  $("#done").classList.toggle("primary", !card.can_be_approved);
}

export const claim = telling((card) => api("POST", `handoffs/${card.id}/claim`));

function leave(card, message) {
  if (board.open?.key === card.key) open(null);
  toast(message);
}

/** Once the chat has gone from this agent, the server would refuse those replies. */
function isStillSending(card) {
  const isSending = unsentTo(card).some((reply) => !reply.problem);
  if (isSending) toast("还有回复正在发送，请稍等。");
  return isSending;
}

function settle(verb, title, label) {
  const card = board.open;
  $("#settling .muted").textContent = card.topic;
  $("#settling label span").textContent = label;
  ask($("#settling"), title, {}, async (given) => {
    leave(card, (await api("POST", `requests/${card.id}/${verb}`, given)).message);
  });
}

$("#claim").onclick = () => claim(board.open);
$("#back").onclick = () => open(null);
$("#done").onclick = () => settle("done", "这个申请办好了", "给顾客的说明（选填）");
$("#decline").onclick = () => settle("decline", "拒绝这个申请", "告诉顾客原因（选填）");

$("#approve").onclick = telling(async () => {
  const card = board.open;
  if (await confirmed("确认是顾客本人？", `“${card.topic}”会交给业务系统办理。`, "确认并提交")) {
    leave(card, (await api("POST", `requests/${card.id}/approve`)).message);
  }
});

$("#close").onclick = telling(async () => {
  const card = board.open;
  const consequence = "顾客会收到评价邀请，之后由机器人继续接待。";
  if ((await confirmed("结束这个会话？", consequence, "结束会话")) && !isStillSending(card)) {
    await api("POST", `handoffs/${card.id}/close`);
    leave(card, "会话已结束。");
  }
});

$("#transfer").onclick = () => {
  const card = board.open;
  const option = ({ id, name, status }) => {
    const held = listed("others").filter(({ agent }) => agent === id).length;
    return new Option(`${name}（${STATUSES[status]}，正在接待 ${held} 位）`, id);
  };
  const present = board.staff.filter(({ id, status }) => id !== me && status !== "offline");
  fill($("#transferring select"), present.map(option), new Option("退回队列", ""));
  ask($("#transferring"), "转接会话", {}, async ({ to, note }) => {
    if (isStillSending(card)) return;
    if (note.trim()) await api("POST", `cards/${card.key}/notes`, { text: note });
    $("#transferring textarea").value = "";
    await api("POST", `handoffs/${card.id}/transfer`, { to: to ? Number(to) : null });
    leave(card, to ? "已转给同事。" : "已退回队列。");
  });
};

on("opened", draw);
on("changed", draw);
