// What lies over the page on a phone: a preview, the contents or search results.
// While one is open it is a step of the history, so that Back closes it. There is never more than one.

/** @type {(() => void) | undefined} Hides the one that is open. */
let hideOpen;
/** Whether the step is being taken out of the history, which takes a moment. */
let leaving = false;

const isOnStep = () => Boolean(history.state?.overlay);

function addStep() {
  try {
    if (!isOnStep()) history.pushState({ ...history.state, overlay: true }, "");
  } catch {
    // A mail app's preview forbids it.
  }
}

/**
 * Says that something has opened. It takes the place of any other.
 * @param {() => void} hide is called when the reader goes Back or away. It also tells this one from the others
 */
function opened(hide) {
  const other = hideOpen;
  hideOpen = hide;
  if (other !== hide) other?.();
  if (!leaving) addStep();
}

/**
 * Says that something has closed, so that its step goes.
 * @param {() => void} hide as it was given to opened
 */
function closed(hide) {
  if (hideOpen !== hide) return;
  hideOpen = closing;
  // The tap that closed it may yet open another, or follow a link.
  setTimeout(() => {
    if (hideOpen !== closing) return;
    hideOpen = undefined;
    leaving = isOnStep();
    if (leaving) history.back();
  });
}

/** Stands for one that is hidden already, and whose step is about to go. */
const closing = () => {};

/** Says that the page is about to go, and that the step stays. Taking it out would stop the next page from loading. */
function kept() {
  hideOpen = undefined;
}

export const OVERLAYS = { opened, closed, kept };

/**
 * Goes to another page in place of the step, if there is one, so that Back skips it.
 * @param {string} address
 */
export function leaveFor(address) {
  const hide = hideOpen;
  hideOpen = undefined;
  hide?.();
  if (hide && isOnStep()) location.replace(address);
  else location.assign(address);
}

export function startOverlays() {
  addEventListener("popstate", () => {
    const hide = hideOpen;
    if (leaving) {
      leaving = false;
      if (hide) addStep();
    } else {
      hideOpen = undefined;
      hide?.();
    }
  });
  // On the window this hears a click last, when the page's own parts have had their say.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]:not([target], [download])");
    const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!hideOpen || !isPlain || !(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    if (link.href !== location.href) return leaveFor(link.href);
    hideOpen();
    closed(hideOpen);
  });
}
