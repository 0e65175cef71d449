// The compiler, in a worker that is started again whenever it stops. It holds nothing that the page lacks.
import { byId } from "./elements.js";

/** @param {string} text has seven bits in each character, or twice that: see asText in the bundler */
function decode(text) {
  const awkward = [0, 13, 60];
  const bytes = new Uint8Array(2 * text.length);
  let written = 0;
  for (let i = 0, bits = 0, count = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7f && code >> 7 <= awkward.length) {
      bits = (bits << 7) | awkward[(code >> 7) - 1];
      if ((count += 7) >= 8) bytes[written++] = bits >> (count -= 8);
    }
    bits = (bits << 7) | (code & 0x7f);
    if ((count += 7) >= 8) bytes[written++] = bits >> (count -= 8);
  }
  return bytes.subarray(0, written);
}

async function load() {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)); // it is the last and longest part of the page
  const packed = /** @type {ReadableStream} */ (new Response(decode(byId("compiler").textContent ?? "")).body);
  byId("compiler").remove();
  const wasm = new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(wasm);
}

const program = load();
// A page opened as a file can start a worker from no other address.
const script = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));

class Stopped extends Error {
  message = "The compiler stopped, perhaps for want of memory. Your text is safe.";
}

/** A worker that is killed says nothing, so a long silence counts as a crash. Each one doubles the wait, for a slow device's sake. */
const FIRST_PATIENCE = 10_000;
/** A large book is waited for longer: a millisecond for so many bytes. */
const SLOWEST_READING = 50;

export class Compiler {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {Studio.Files} what the worker has */
  #sent = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #patience;
  /** @type {import("./book.js").Book | undefined} what the questions are about */
  book;

  constructor(patience = FIRST_PATIENCE) {
    this.#patience = patience;
  }

  /**
   * Asks about the book as it stands when the question's turn comes.
   * @template {keyof Studio.Answers} Question
   * @param {Question} question
   * @param {Studio.Request} request
   * @param {Studio.Files} given
   * @returns {Promise<Studio.Reply<Studio.Answers[Question]>>}
   */
  ask(question, request = {}, given = new Map()) {
    const { files = new Map(), listing } = this.book ?? {};
    const send = () => this.#send(files, JSON.stringify({ question, book: listing?.id, folder: listing?.folder, ...request }), given);
    const asked = this.#queue.then(send).catch((error) => (error instanceof Stopped ? send() : Promise.reject(error)));
    this.#queue = asked.catch(() => {});
    return asked;
  }

  async start() {
    const module = await program;
    return (this.#worker ??= new Promise((resolve, reject) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }) => (data ? resolve(worker) : worker.dispatchEvent(new Event("error")));
      worker.onerror = () => {
        worker.terminate();
        this.#worker = undefined;
        reject(new Stopped());
      };
      worker.postMessage(module);
    }));
  }

  stop() {
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    this.#sent = new Map();
  }

  /**
   * @param {Studio.Files} files
   * @param {string} request
   * @param {Studio.Files} given
   */
  async #send(files, request, given) {
    const worker = await this.start();
    const changes = [...new Set([...this.#sent.keys(), ...files.keys()])]
      .filter((name) => this.#sent.get(name) !== files.get(name)).map((name) => [name, files.get(name) ?? null]);
    this.#sent = new Map(files);
    let timer = 0;
    const answer = await new Promise((resolve) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = () => resolve(null);
      timer = setTimeout(() => {
        this.#patience *= 2;
        resolve(null);
      }, this.#patience + [...files.values()].reduce((size, bytes) => size + bytes.length, 0) / SLOWEST_READING);
      worker.postMessage({ request, changes, given: [...given] });
    });
    clearTimeout(timer);
    if (!answer) {
      this.stop();
      throw new Stopped();
    }
    if (answer.error) throw new Error(answer.error);
    return { value: JSON.parse(answer.value), files: new Map(answer.files) };
  }
}

/** The one that follows the typing. */
export const compiler = new Compiler();

/**
 * Asks again if the book changes meanwhile, since the answer's files would then undo that change.
 * @template {keyof Studio.Answers} Question
 * @param {import("./book.js").Book} book
 * @param {Question} question
 * @param {Studio.Request} request
 * @param {Studio.Files} [given]
 */
export async function askToChange(book, question, request, given) {
  for (;;) {
    if (compiler.book !== book) throw new Error("The book was closed before that could be done.");
    const revision = book.revision;
    const reply = await compiler.ask(question, request, given);
    if (revision === book.revision || !reply.files.size) return reply;
  }
}

/**
 * Asks a worker of its own, so that a slow answer holds up no typing, and its memory is given back.
 * @template {keyof Studio.Answers} Question
 * @param {Compiler["book"]} book
 * @param {Question} question
 * @param {Studio.Request} request
 * @param {Studio.Files} [given]
 */
export function askAside(book, question, request, given) {
  const aside = new Compiler(30 * FIRST_PATIENCE);
  aside.book = book;
  return aside.ask(question, request, given).finally(() => aside.stop());
}
