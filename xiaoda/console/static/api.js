// Calling the console's routes under /api.

const PATIENCE_MS = 30_000;
const csrf = document.querySelector("meta[name=csrf-token]");

export class Failure extends Error {
  /** `status` is 0 when no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function api(method, path, body, patience = PATIENCE_MS) {
  const isFile = body instanceof Blob;
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      headers: {
        "X-CSRF-Token": csrf.content,
        "Content-Type": isFile ? "application/octet-stream" : "application/json",
      },
      body: isFile ? body : JSON.stringify(body),
      signal: isFile ? null : AbortSignal.timeout(patience),
    });
    answer = await response.json();
  } catch {
    throw new Failure("连不上服务器，请稍后再试。", 0);
  }
  if (response.status === 401) location.assign("/login");
  if (!response.ok) throw new Failure(answer.error, response.status);
  csrf.content = answer.csrf_token ?? csrf.content;
  return answer;
}
