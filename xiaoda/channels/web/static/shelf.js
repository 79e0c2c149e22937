// What the browser keeps between pages and shares between tabs. Without storage, memory does.

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class Shelf {
  #prefix;
  #unstored = new Map();
  #files = new Map();

  /** `onChange` is called with the name of whatever another tab changed. */
  constructor(base, onChange) {
    this.#prefix = `xiaoda ${base} `;
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.#prefix)) onChange(key.slice(this.#prefix.length));
    });
  }

  get(name) {
    const stored = () => JSON.parse(localStorage.getItem(this.#prefix + name));
    return this.#unstored.get(name) ?? attempt(stored) ?? null;
  }

  set(name, value) {
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify(value));
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, value);
    }
  }

  remove(name) {
    this.#unstored.delete(name);
    attempt(() => localStorage.removeItem(this.#prefix + name));
    if (this.#files.delete(name)) this.#inCache((cache) => cache.delete(this.#url(name)));
  }

  names() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const own = keys.filter((key) => key.startsWith(this.#prefix));
    const stored = own.map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#unstored.keys()])];
  }

  clear() {
    for (const name of this.names()) this.remove(name);
    this.#inCache(() => caches.delete(this.#prefix));
  }

  /** Pictures would fill the host's localStorage, so they wait in a cache. */
  async setFile(name, file) {
    this.#files.set(name, file);
    await this.#inCache((cache) => cache.put(this.#url(name), new Response(file)));
  }

  async getFile(name) {
    if (!this.#files.has(name)) {
      const file = await this.#inCache(async (cache) => (await cache.match(this.#url(name))).blob());
      if (file) this.#files.set(name, file);
    }
    return this.#files.get(name);
  }

  #url(name) {
    return `/xiaoda/${encodeURIComponent(name)}`;
  }

  async #inCache(action) {
    try {
      return await action(await caches.open(this.#prefix));
    } catch {
      return undefined; // Only HTTPS pages have caches.
    }
  }
}
