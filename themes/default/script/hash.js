// The one hash of the scripts. Links that readers keep hold it, so it cannot change.

/**
 * FNV-1a of 32 bits, over the text's UTF-8.
 * @param {string} text
 */
export function hashOf(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}
