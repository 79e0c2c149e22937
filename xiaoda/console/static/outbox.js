// Replies on their way to the server. Each is sent with one key until it is acknowledged.

import { api } from "./api.js";
import { board, emit, on, stored } from "./board.js";
import { toast } from "./dom.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;

const kept = stored(sessionStorage, "unsent", []);
let replies = kept.read();
let isSending = false;

export const unsentTo = (card) => replies.filter((reply) => reply.card === card.key);

export function send(card, text, picture) {
  // randomUUID needs HTTPS, which a console on an office network may not have.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  replies.push({ key, card: card.key, handoff: card.id, name: card.name, text, picture });
  save();
  flush();
}

export function forget(key) {
  replies = replies.filter((reply) => reply.key !== key);
  save();
}

function save() {
  kept.write(replies);
  emit("unsent");
}

const next = () => replies.find((reply) => !reply.problem);

/** One at a time, so that they arrive in the order in which they were written. */
async function flush() {
  if (isSending) return;
  isSending = true;
  while (next()) await deliver(next());
  isSending = false;
}

async function deliver(reply) {
  const { handoff, key, text, picture } = reply;
  try {
    const line = await api(
      "POST",
      `handoffs/${handoff}/replies`,
      { key, text, picture },
      PATIENCE_MS,
    );
    emit("acknowledged", line);
    forget(key);
  } catch ({ status, message }) {
    if (![400, 409, 413].includes(status)) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      return;
    }
    reply.problem = message;
    save();
    if (reply.card !== board.open?.key) toast(`给 ${reply.name} 的回复没有发出：${message}`);
  }
}

on("connected", flush);

addEventListener("beforeunload", (event) => {
  if (next()) event.preventDefault();
});
