// Between a file's bytes and the editor's text. A file keeps its encoding, its byte order mark and its line ends.

/** @param {Studio.Bytes} bytes */
const encodingOf = (bytes) => ({ "255,254": "utf-16le", "254,255": "utf-16be" })[bytes.subarray(0, 2).join()] ?? "utf-8";

/**
 * Reads a file as the compiler does: UTF-8, or UTF-16 with a byte order mark. Anything else gives null.
 * @param {Studio.Bytes} bytes
 */
export function readText(bytes = new Uint8Array()) {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}

/**
 * @param {string} text
 * @param {Studio.Bytes} earlier the file as it was
 */
export function writeText(text, earlier = new Uint8Array()) {
  const encoding = encodingOf(earlier);
  const old = new TextDecoder(encoding, { ignoreBOM: true }).decode(earlier);
  const mark = old.startsWith("\ufeff") ? "\ufeff" : "";
  const whole = mark + (old.includes("\r") ? withLineEnds(text, old.slice(mark.length)) : text);
  if (encoding === "utf-8") return new TextEncoder().encode(whole);
  // A browser can read UTF-16, but not write it.
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let i = 0; i < whole.length; i++) units.setUint16(2 * i, whole.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(units.buffer);
}

/**
 * Ends each line as it ended in the old text, and one that is new as the line above it.
 * @param {string} text
 * @param {string} old
 */
function withLineEnds(text, old) {
  const [lines, oldLines, ends] = [text.split("\n"), old.split(/\r\n?|\n/), old.match(/\r\n?|\n/g) ?? []];
  const shortest = Math.min(lines.length, oldLines.length);
  let [head, tail] = [0, 0];
  while (head < shortest && lines[head] === oldLines[head]) head++;
  while (tail < shortest - head && lines.at(-1 - tail) === oldLines.at(-1 - tail)) tail++;
  const beforeTail = Math.max(oldLines.length - tail - 1, 0);
  const oldIndex = (/** @type {number} */ i) => (i < lines.length - tail ? Math.min(i, beforeTail) : i + oldLines.length - lines.length);
  return lines.map((line, i) => (i === lines.length - 1 ? line : line + (ends[oldIndex(i)] ?? ends.at(-1)))).join("");
}
