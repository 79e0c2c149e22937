// The box for replies and notes. Each chat keeps its own drafts.

import { api } from "./api.js";
import { board, emit, isMine, on, stored } from "./board.js";
import { $, tabs, telling, toast } from "./dom.js";
import { send } from "./outbox.js";
import { offerCanned, pickerTakes } from "./picker.js";

const MAX_PICTURE_BYTES = Number($("#desk").dataset.maxPictureBytes);
const WORDS = {
  reply: { label: "回复顾客", hint: "回复顾客，输入 / 选快捷回复", verb: "发送" },
  note: { label: "写备注", hint: "写备注，只有同事能看到", verb: "添加备注" },
};

const form = $("#composer");
const box = $("#text");
const kept = stored(sessionStorage, "drafts", {});
const drafts = kept.read();
const markMode = tabs($("#modes"), (name) => {
  mode = name;
  draw();
  box.focus();
});
let mode = "reply";
let wasMine = false;
let uploads = 0;

const draftOf = (card) => (drafts[card.key] ??= { reply: "", note: "", picture: null });

function draw() {
  if (!board.open) return;
  const draft = draftOf(board.open);
  const { label, hint, verb } = WORDS[mode];
  markMode(mode);
  form.dataset.mode = mode;
  $("[data-tab=reply]").hidden = !(isMine(board.open) || draft.reply);
  Object.assign(box, { ariaLabel: label, placeholder: hint });
  if (box.value !== draft[mode]) box.value = draft[mode];
  $("#send").textContent = uploads ? "图片上传中…" : verb;
  $("#send").disabled = uploads > 0 || (mode === "reply" && !isMine(board.open));
  $("#attach").hidden = mode === "note" || !isMine(board.open);
  $("#attachment").hidden = mode === "note" || !draft.picture;
  if (draft.picture) $("#attachment img").src = `/api/pictures/${draft.picture}`;
  offerCanned(mode === "reply" ? box.value : "", (text) => edit({ reply: text }));
}

function edit(change, card = board.open) {
  Object.assign(draftOf(card), change);
  const isWorthKeeping = ([key, draft]) =>
    board.cards.has(key) && Object.values(draft).some(Boolean);
  kept.write(Object.fromEntries(Object.entries(drafts).filter(isWorthKeeping)));
  draw();
}

async function addNote(card, text) {
  edit({ note: "" });
  try {
    emit("note", await api("POST", `cards/${card.key}/notes`, { text }));
  } catch (error) {
    edit({ note: text + draftOf(card).note }, card);
    throw error;
  }
}

const attach = telling(async (file) => {
  const card = board.open;
  if (!file || mode !== "reply" || !isMine(card)) return;
  if (file.size > MAX_PICTURE_BYTES) {
    return toast(`图片太大了，请发送 ${MAX_PICTURE_BYTES >> 20} MB 以内的图片。`);
  }
  uploads += 1;
  draw();
  try {
    edit(await api("POST", `handoffs/${card.id}/pictures`, file), card);
  } finally {
    uploads -= 1;
    draw();
  }
});

export function switchMode() {
  if (isMine(board.open)) mode = mode === "reply" ? "note" : "reply";
  draw();
  box.focus();
}

form.onsubmit = (event) => {
  event.preventDefault();
  const card = board.open;
  const { picture } = draftOf(card);
  const text = box.value.trim();
  if ($("#send").disabled) return;
  if (mode === "note" && text) telling(addNote)(card, text);
  if (mode === "reply" && (text || picture)) {
    send(card, text, picture);
    edit({ reply: "", picture: null });
  }
  emit("written");
  box.focus();
};

box.oninput = () => edit({ [mode]: box.value });
box.onkeydown = (event) => {
  // Safari ends a composition before the Enter that ended it, and marks that key only by 229.
  if (event.isComposing || event.keyCode === 229) return;
  if (pickerTakes(event)) return event.preventDefault();
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    form.requestSubmit();
  }
};

$("#attach").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => {
  attach(target.files[0]);
  target.value = "";
  box.focus();
};
$("#attachment button").onclick = () => edit({ picture: null });
box.onpaste = ({ clipboardData }) => {
  // Cells copied from a spreadsheet come with a picture of themselves.
  if (!clipboardData.getData("text/plain")) attach(clipboardData.files[0]);
};
$("#chat").ondragover = (event) => event.preventDefault();
$("#chat").ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  attach(event.dataTransfer.files[0]);
};

function begin() {
  wasMine = isMine(board.open);
  mode = wasMine ? "reply" : "note";
  draw();
  // On a phone, focus would raise the keyboard over what the customer said.
  if (wasMine && matchMedia("(pointer: fine)").matches) queueMicrotask(() => box.focus());
}

on("opened", begin);
on("changed", () => {
  if (isMine(board.open) === wasMine) return;
  // What is being typed must not change its audience under the writer's hands.
  if (document.activeElement !== box || !box.value) return begin();
  wasMine = !wasMine;
  draw();
});
on("chosen", (text) => {
  const { reply } = draftOf(board.open);
  mode = "reply";
  edit({ reply: reply ? `${reply}\n${text}` : text });
  box.focus();
});
