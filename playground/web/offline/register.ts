// Starts the service worker that keeps the site for offline visits.
//
// This is a file of its own, offline.js, so that "lanewise serve" and the npm command can send it
// empty: a service worker would outlive them, and respond for the next program to use their port.

const root = document.documentElement;

/** The worker downloads the whole site, which must not compete with a visitor's first edits. */
const idleMilliseconds = 5000;
const stateObserver = new MutationObserver(restartIdleTimer);
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function restartIdleTimer(): void {
  clearTimeout(idleTimer);
  if (root.dataset.state !== "loading") idleTimer = setTimeout(register, idleMilliseconds);
}

function register(): void {
  stateObserver.disconnect();
  navigator.serviceWorker
    .register(new URL("service-worker.js", import.meta.url))
    .catch((error) => console.info("The playground will not work offline.", error));
}

// Only a secure page has service workers, and the reader of a framed share has not come to stay.
if ("serviceWorker" in navigator && window === window.top) {
  stateObserver.observe(root, { attributeFilter: ["data-state"] });
  restartIdleTimer();
}

export {};
