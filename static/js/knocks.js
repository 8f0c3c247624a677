// An encounter's socket hears nothing of its campaign, so its page asks who is waiting to come back.
import { apply, emit } from "./regions.js";
import { route } from "./routes.js";

const ASK_EVERY = 3000;
const waiting = () => [...document.querySelectorAll("#knocks > *")].map(({ id }) => id).join();

async function look() {
  try {
    const response = await fetch(route("rejoin-requests"), {
      signal: AbortSignal.timeout(ASK_EVERY),
    });
    if (!response.ok) return;
    const [frame, before] = [await response.text(), waiting()];
    apply(frame);
    if (waiting() !== before) emit("table:changed");
  } catch {
    // The header already says that the connection is lost.
  }
}

setInterval(look, ASK_EVERY);
document.getElementById("knocks")?.addEventListener("htmx:afterRequest", look);
