// Makes a served site installable, says when it is ready for use offline, and moves an open page on to a new build.
import { ROOT, SINGLE, rootAddress } from "./address.js";
import { button, make } from "./elements.js";
import { t } from "./language.js";
import { OVERLAYS } from "./overlay.js";
import { toast } from "./toast.js";

const READY_SHOWS_FOR = 4000;

export function startInstall() {
  // A live preview must always show the newest build.
  if (SINGLE || !location.protocol.startsWith("http") || document.querySelector('meta[name="rulewright-live"]')) return;
  // From a file, a link to the manifest would be an error.
  document.head.append(
    make("link", { rel: "manifest", href: ROOT + "manifest.webmanifest" }),
    make("link", { rel: "apple-touch-icon", href: document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "" }),
  );
  const line = make("p", { class: "offline" });
  document.getElementById("_contents")?.prepend(line);
  const workers = navigator.serviceWorker;
  if (!workers) {
    line.textContent = isSecureContext
      ? t("This browser cannot keep the book for use offline.")
      : t("Use offline needs an https address.");
    return;
  }
  followEditions(workers);
  const allow = async () => {
    const scope = rootAddress().href;
    await (await caches.open("rulewright:" + scope)).put(scope + "?consent", new Response()); // sw.js looks for it
    await check();
  };
  const show = showProgress(line, allow);
  // The worker takes over as soon as it has the text, and then fetches the pictures.
  workers.addEventListener("controllerchange", () => workers.controller?.postMessage("fill"));
  workers.onmessage = (event) => show(event.data);
  const check = async () => {
    const registration = await workers.register(ROOT + "sw.js").catch(() => workers.getRegistration(ROOT + "sw.js")).catch(() => {});
    if (!registration) return show({ saved: 0, total: 1, failed: true });
    registration.active?.postMessage("fill");
    // With no network the reader keeps the edition that they have.
    if (registration.active) await registration.update().catch(() => {});
  };
  addEventListener("online", check);
  addEventListener("pageshow", (event) => event.persisted && check());
  check();
}

/**
 * The line in the contents always has the state. A note has it only while files arrive.
 * That stands in the page's top margin, where it covers no control and moves none.
 * @param {HTMLElement} line
 * @param {() => void} allow
 * @returns {(progress: OfflineProgress) => void}
 */
function showProgress(line, allow) {
  const meter = make("progress", { "aria-label": t("Saved so far") });
  const note = make("p", { class: "offline-note", role: "status" });
  document.querySelector(".bar")?.after(note);
  let asksForText = false;
  return ({ saved, total, failed, asks }) => {
    const wasSaving = meter.isConnected;
    // While a new edition waits for the reader's word, the old one reports that it is whole.
    if (asksForText && !asks && !failed && saved === total) return;
    asksForText = asks?.hasText === false;
    if (asks) {
      note.replaceChildren();
      ask(line, asks, () => {
        asksForText = false;
        line.textContent = t("Saving for use offline") + ": 0%";
        document.querySelector('.toast[data-subject="offline"]')?.remove();
        note.replaceChildren(t("Saving for use offline"), meter);
        allow();
      });
    } else if (failed) {
      line.textContent = t("Not ready for use offline: part of the book could not be saved. The next visit tries again.");
      if (wasSaving) note.replaceChildren(t("Not ready for use offline."));
    } else if (saved === total) {
      line.textContent = t("Ready for use offline.");
      note.replaceChildren(wasSaving ? line.textContent : "");
      setTimeout(() => meter.isConnected || note.replaceChildren(), READY_SHOWS_FOR);
    } else {
      line.textContent = `${t("Saving for use offline")}: ${Math.floor((100 * saved) / total)}%`;
      meter.value = saved / total;
      if (!wasSaving) note.replaceChildren(t("Saving for use offline"), meter);
    }
  };
}

/**
 * The question stays in the contents. A toast asks it too, until the reader has said no.
 * @param {HTMLElement} line
 * @param {NonNullable<OfflineProgress["asks"]>} asks
 * @param {() => void} allow
 */
function ask(line, { bytes, hasText }, allow) {
  const size = `${Math.max(1, Math.round(bytes / 1e6))} MB`;
  const question = (hasText
    ? t("The text is ready for use offline. Its pictures take {size}.", size)
    : t("Use offline takes {size}.", size)) + " ";
  const yes = () => button(hasText ? t("Save them") : t("Save the book"), allow);
  line.replaceChildren(question, yes());
  try {
    const key = "rulewright:asked:" + rootAddress().href;
    if (localStorage.getItem(key)) return;
    const message = toast("offline", make("span", {}, question), yes(), button(t("Not now"), () => {
      message.remove();
      localStorage.setItem(key, "no");
    }));
  } catch {
    // Without storage, a toast would ask on every page.
  }
}

function reload() {
  OVERLAYS.kept();
  location.reload();
}

/** @param {ServiceWorkerContainer} workers */
function followEditions(workers) {
  let [busy, isOutdated] = [false, false];
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => (busy = true), { once: true, passive: true });
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    const isFirst = !controller;
    controller = workers.controller;
    if (isFirst) return;
    // Until the reader takes it, the worker goes on giving this page the files of its own edition.
    if (busy) toast("edition", t("This book has a new edition."), " ", button(t("Show it"), reload));
    else location.reload();
    isOutdated = true;
  });
  // The worker keeps no edition for a page that waits for Back.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && (isOutdated || (controller && controller !== workers.controller))) location.reload();
  });
}
