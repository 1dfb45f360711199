// There are two ways in. Each ends with a session's secret, which the socket then presents.

/** @import { Greeting } from "./protocol.js" */

const FORBIDDEN = 403;

/** Its message is the server's, in the visitor's language. */
export class Refused extends Error {}

/**
 * @param {string} path
 * @param {object} [body]
 */
export async function ask(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(
    path,
    body && { method: "POST", headers, body: JSON.stringify(body) },
  );
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.refusal, { cause: response.status });
  return answer;
}

/** @returns {Promise<Greeting>} */
export async function enter() {
  if (new URLSearchParams(location.search).has("frame_id")) {
    return (await import("./activity.js")).enterActivity();
  }
  addEventListener("hashchange", () => location.reload());
  const link = location.hash.slice(1);
  if (link) {
    try {
      sessionStorage.setItem("session", (await ask("api/link", { link })).session);
    } catch (error) {
      // A link works once, but the session that it began in this tab is still good.
      const isSpent = error instanceof Refused && error.cause === FORBIDDEN;
      if (!(isSpent && sessionStorage.getItem("session"))) throw error;
    }
    history.replaceState(null, "", location.pathname);
  }
  return { session: sessionStorage.getItem("session") ?? "" };
}
