// Why this browser cannot be notified, in words that say what to do about it.

/** An iPad says that it is a Mac, but no Mac has a touch screen. */
const isIos = () =>
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (navigator.userAgent.includes("Macintosh") && navigator.maxTouchPoints > 1);

const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** @returns {string} The reason, or "" if nothing is in the way. */
export function obstacle() {
  if (!window.isSecureContext) {
    return "Notifications need an https:// address, and this table is on plain http. Whoever hosts it can add a tunnel.";
  }
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    if (!isIos())
      return "This browser cannot get notifications. It may be too old, or in private mode.";
    if (isInstalled()) return "Notifications need iOS 16.4 or later.";
    return "On an iPhone or iPad, notifications work only from the Home Screen. Tap Share, then Add to Home Screen, and turn them on from there.";
  }
  if (Notification.permission === "denied") {
    return "Notifications are blocked for this site. Allow them in the browser's or the phone's settings, then try again.";
  }
  return "";
}
