// A double tap would send a plain form twice, and the browser would drop the first answer's cookie.
const PATIENCE = 10_000; // after which the first was stopped or lost
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE) event.preventDefault();
  else if (!event.defaultPrevented) sentAt = event.timeStamp;
});
addEventListener("pageshow", () => { sentAt = -Infinity; });
