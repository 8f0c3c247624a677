// The line to the server: a socket when one gets through, and polling and POST when not.
import { noteClosing, noteCutOff, noteFrame, notePlaying, seenVersion } from "./catchup.js";
import { reasonOf } from "./refusals.js";
import { apply, emit, shownVersion } from "./regions.js";
import { route } from "./routes.js";

const SILENCE = 25_000; // two heartbeats missed
const ANSWER_WAIT = 5_000;
const TRIES = 15;
const UNSEATED = 4403;
const WORDS = { live: "live", reconnecting: "reconnecting", offline: "offline", polling: "no WebSocket: polling" };

const awaited = new Map();
let socket = null;
let isLive = false;
let shownState = "connecting";
let failures = 0;
let heardAt = 0;
let framedAt = Date.now();
let retry;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An upgraded server has this script at another address, and pages that need its newer scripts. */
async function reloadIfUpgraded() {
  const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.status === 404) location.reload();
}

function show(state) {
  if (state === shownState) return;
  const wasCutOff = shownState === "reconnecting" || shownState === "offline";
  if (wasCutOff && (state === "live" || state === "polling")) reloadIfUpgraded();
  shownState = state;
  const sign = document.getElementById("connection");
  sign.textContent = WORDS[state];
  sign.dataset.state = state;
}

let isLeaving = false;

function leaveBuilder() {
  if (!isLeaving) location.replace(route("table"));
  isLeaving = true;
}

/** Puts a frame on the page. After a long silence, as when a phone slept, it may hold a lot. */
function take(frame, reply = null) {
  // The scene that this page builds has been shown or deleted.
  if (frame.startsWith('<div id="leave">')) leaveBuilder();
  if (Date.now() - framedAt > SILENCE) noteCutOff();
  framedAt = Date.now();
  const answer = apply(frame);
  noteFrame(reply);
  return answer;
}

function tell(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}

/** A ping or a ruler, which gets no answer. Returns whether there was a socket to send it on. */
export function signal(message) {
  tell(JSON.stringify(message));
  return isLive;
}

function connect() {
  clearTimeout(retry);
  const { watch } = document.body.dataset;
  const address = new URL(`${route("socket")}?version=${shownVersion()}${watch && "&watch=" + watch}`, location);
  address.protocol = address.protocol.replace("http", "ws");
  heardAt = Date.now();
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    if (data.startsWith("{")) return emit("table:signal", JSON.parse(data));
    [isLive, failures, heardAt] = [true, 0, Date.now()];
    show("live");
    const answer = take(data, tell);
    if (answer) awaited.get(answer.key)?.(answer);
  };
  socket.onclose = ({ code }) => lose(code);
}

function lose(code) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  noteClosing();
  socket.close();
  if (isLive) {
    noteCutOff();
    show("reconnecting");
  }
  [socket, isLive] = [null, false];
  failures += 1;
  for (const giveUp of awaited.values()) giveUp(null);
  // A reissued link closes the socket just before its new cookie arrives, so wait for that.
  const wait = code === UNSEATED ? 1000 : Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
  retry = setTimeout(connect, wait);
}

async function post(path, body) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "Content-Type": "application/json", "HX-Request": "true" };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(10_000) });
}

async function poll() {
  try {
    const asked = shownVersion();
    const response = await fetch(`${route("poll")}?version=${asked}&seen=${seenVersion()}`, { signal: AbortSignal.timeout(10_000) });
    if (response.status === 401) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    const frame = await response.text();
    if (isLive || asked !== shownVersion()) return;
    take(frame);
    show(failures > 2 ? "polling" : "reconnecting");
  } catch {
    if (isLive) return;
    noteCutOff();
    show(navigator.onLine && failures < 5 ? "reconnecting" : "offline");
  }
}

function overSocket(command) {
  return new Promise((resolve) => {
    awaited.set(command.key, resolve);
    socket.send(JSON.stringify(command));
    setTimeout(resolve, ANSWER_WAIT, null);
  }).finally(() => awaited.delete(command.key));
}

async function overHttp(command) {
  try {
    const response = await post(route("command"), command);
    if (response.status >= 500) return null;
    const answer = response.ok ? apply(await response.text()) : { ok: false, reason: await reasonOf(response), field: "" };
    if (!isLive) await poll();
    return answer;
  } catch {
    return null;
  }
}

/** Resolves to the server's answer. The key makes it safe to send again until there is one. */
export async function send(command) {
  const key = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  const stamped = { ...command, key, version: shownVersion() };
  notePlaying();
  const line = isLive && JSON.stringify(stamped).length < 30_000 ? socket : null;
  let answer = line && (await overSocket(stamped));
  // Not a word since it was sent: the socket has died without saying so.
  if (!answer && line && line === socket && Date.now() - heardAt >= ANSWER_WAIT) lose();
  for (let tries = 0; !answer && tries < TRIES; tries += 1) {
    if (tries) await pause(1000);
    answer = await overHttp(stamped);
  }
  return answer ?? { ok: false, field: "", reason: "The table cannot be reached. Look at the log once it is back, before trying again." };
}

function wake() {
  if (document.hidden) return;
  if (socket && Date.now() - heardAt > SILENCE / 2) lose();
  if (!socket) connect();
}

export async function stayConnected() {
  connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  addEventListener("pagehide", () => lose());
  addEventListener("offline", () => lose());
  for (;;) {
    await pause(1500);
    if (socket && Date.now() - heardAt > (isLive ? SILENCE : SILENCE / 2)) lose();
    if (!isLive) await poll();
  }
}
