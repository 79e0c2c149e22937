// The live connection. Each one begins with a snapshot, so nothing is missed between two.

import { api } from "./api.js";
import { board, changed, emit } from "./board.js";
import { $ } from "./dom.js";

const RETRY_MS = 1000;
/** The server pings every ten seconds. */
const SILENCE_MS = 25_000;

let source, timer;

const handlers = {
  snapshot({ cards, tails, staff, now }) {
    const earlier = board.cards;
    board.cards = new Map(cards.map((card) => [card.key, card]));
    board.tails = new Map(Object.entries(tails));
    board.staff = staff;
    board.skew = now - Date.now() / 1000;
    for (const card of cards) noteArrival(card, earlier.get(card.key));
    emit("connected");
  },
  card({ card, tail }) {
    const earlier = board.cards.get(card.key);
    board.cards.set(card.key, card);
    board.tails.set(card.conversation, tail);
    noteArrival(card, earlier);
  },
  gone: ({ key }) => board.cards.delete(key),
  line({ line, tail }) {
    board.tails.set(line.conversation, tail);
    emit("line", line);
  },
  delivery: ({ line }) => emit("delivery", line),
  note: ({ note }) => emit("note", note),
  staff: ({ staff }) => (board.staff = staff),
  // A hidden tab's timers are slowed, but not its answers to the network.
  ping: showPresence,
};

function noteArrival(card, earlier) {
  if (card.state !== earlier?.state || card.agent !== earlier?.agent) emit("arrived", card);
}

/** If the session has ended, this also leads to the login page. */
async function showPresence() {
  try {
    await api("POST", "presence");
  } catch ({ status }) {
    // Another tab has logged in anew, so this page's token is out of date.
    if (status === 403) location.reload();
  }
}

function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

export function connect() {
  if (source) $("#offline").hidden = false;
  source?.close();
  source = new EventSource("/api/events");
  reconnectIn(SILENCE_MS);
  source.onmessage = ({ data }) => {
    reconnectIn(SILENCE_MS);
    $("#offline").hidden = true;
    for (const event of JSON.parse(data)) handlers[event.type](event);
    changed();
  };
  source.onerror = () => {
    $("#offline").hidden = false;
    // A browser retries a broken connection by itself, but not one that was answered with an error.
    if (source.readyState === EventSource.CLOSED) {
      showPresence();
      reconnectIn(RETRY_MS);
    }
  };
}
