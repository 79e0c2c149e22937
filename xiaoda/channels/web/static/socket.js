// As much of socket.io (protocol 5, on engine.io 4) as the widget needs, over a WebSocket.

const LONGEST_PAUSE = 5000;
const PATIENCE = 15000;

export class Socket {
  #url;
  #handlers;
  #wire = null;
  #asked = new Map();
  #lastAsked = 0;
  #failures = 0;
  #silence = PATIENCE;
  #timer;

  /** `handlers` has one for each event, and `connect` and `disconnect`. */
  constructor(base, handlers) {
    this.#url = `${base.replace(/^http/, "ws")}socket.io/?EIO=4&transport=websocket`;
    this.#handlers = handlers;
    this.#open();
  }

  /** The acknowledgement, or null if the connection broke first. */
  ask(event, fields) {
    if (this.#wire?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
    const number = ++this.#lastAsked;
    this.#wire.send(`42${number}${JSON.stringify([event, fields])}`);
    // A dead connection often looks open, as after a phone changes networks.
    const timer = setTimeout(() => this.drop(), PATIENCE);
    const answer = new Promise((resolve) => this.#asked.set(number, resolve));
    return answer.finally(() => clearTimeout(timer));
  }

  /** Give this connection up, and make another after a pause. */
  drop() {
    this.close();
    this.#handlers.disconnect();
    const pause = Math.min(250 * 2 ** this.#failures++, LONGEST_PAUSE) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#open(), pause);
  }

  /** Cut the pause short. */
  hurry() {
    if (!this.#wire) this.#open();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#wire) {
      this.#wire.onmessage = this.#wire.onclose = null;
      this.#wire.close();
    }
    this.#wire = null;
    for (const resolve of this.#asked.values()) resolve(null);
    this.#asked.clear();
  }

  #open() {
    this.#wire = new WebSocket(this.#url);
    this.#wire.onclose = () => this.drop();
    this.#wire.onmessage = ({ data }) => this.#receive(data);
    this.#expectWithin(PATIENCE);
  }

  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.drop(), milliseconds);
  }

  #receive(packet) {
    const [, kind, number, json] = /^(4\d|\d)(\d*)(.*)$/s.exec(packet);
    const body = json && JSON.parse(json);
    if (kind === "0") this.#silence = body.pingInterval + body.pingTimeout;
    this.#expectWithin(this.#silence);
    switch (kind) {
      case "0": // The engine is open: ask for the default namespace.
        return this.#wire.send("40");
      case "2": // Ping.
        this.#failures = 0;
        return this.#wire.send("3");
      case "40":
        return this.#handlers.connect();
      case "42":
        return this.#handlers[body[0]]?.(body[1]);
      case "43": // An acknowledgement.
        if (!body[0].error) this.#failures = 0;
        this.#asked.get(Number(number))?.(body[0]);
        return this.#asked.delete(Number(number));
      case "1": // The engine closes, the server disconnects us, or it refuses.
      case "41":
      case "44":
        return this.drop();
    }
  }
}
