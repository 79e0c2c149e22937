// Getting an agent's attention: a sound, and a count in the title.

import { board, isMine, listed, on, stored, unread } from "./board.js";
import { $, toast } from "./dom.js";

const NEWCOMER_HERTZ = [660, 880, 1100];
const MESSAGE_HERTZ = [880];
const NOTE_SECONDS = 0.14;
const QUIET_MS = 1500;

const title = document.title;
const muted = stored(localStorage, "muted", false);
const audio = new AudioContext();
let quietUntil = 0;
let hasConnected = false;

function chime(notes) {
  if (muted.read() || audio.state !== "running" || Date.now() < quietUntil) return;
  quietUntil = Date.now() + QUIET_MS;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

function drawSound() {
  const isOn = !muted.read();
  $("#sound").ariaPressed = isOn;
  $("#sound").title = isOn ? "提示音已开" : "提示音已关";
  if (audio.state === "running") $("#sound-hint").hidden = true;
}

$("#sound").onclick = () => {
  muted.write(!muted.read());
  drawSound();
  chime(MESSAGE_HERTZ);
};

// Browsers keep a page silent until someone has touched it.
for (const type of ["click", "keydown"]) addEventListener(type, () => audio.resume());
audio.onstatechange = drawSound;
setTimeout(() => {
  $("#sound-hint").hidden = muted.read() || audio.state === "running";
}, QUIET_MS);
drawSound();

on("connected", () => (hasConnected = true));

on("arrived", (card) => {
  if (!hasConnected || (card.key === board.open?.key && !document.hidden)) return;
  if (isMine(card)) toast(`${card.name} 的会话现在由您接待。`);
  if (isMine(card) || (card.state === "waiting" && $("#status").value === "online")) {
    chime(NEWCOMER_HERTZ);
  }
});

on("line", ({ author, conversation }) => {
  const isInSight = document.hasFocus() && conversation === board.open?.conversation;
  const isForMe = listed("mine").some((card) => card.conversation === conversation);
  if (author === "customer" && isForMe && !isInSight) chime(MESSAGE_HERTZ);
});

on("changed", () => {
  const count = listed("queue").length + listed("mine").filter(unread).length;
  document.title = count ? `(${count}) ${title}` : title;
});
