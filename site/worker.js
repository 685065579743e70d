// Runs the game's WebAssembly off the page's thread. src/web/ is the other side.

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {(seed: bigint) => number} perform
 * @property {() => number} saved
 * @property {() => number} restore
 */

/** The game's own reason for turning down a text, unlike a crash. */
class Refusal extends Error {}

async function load() {
  const packed = await fetch("core.bin");
  const response = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
  const host = { now: () => performance.now() };
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { host });
  return /** @type {Core} */ (instance.exports);
}

const loading = load();
/**
 * The saved form of what the core holds. It is undefined until the first request.
 * @type {string | undefined}
 */
let held;

/**
 * @param {Core} core
 * @param {() => number} exported
 * @param {string} text
 */
function call(core, exported, text = "") {
  /** @param {number} length */
  const buffer = (length) => {
    // Asking for the buffer can grow the memory, and so must come first.
    const start = core.buffer(length) >>> 0;
    return new Uint8Array(core.memory.buffer, start, length);
  };
  const bytes = new TextEncoder().encode(text);
  buffer(bytes.length).set(bytes);
  const length = exported();
  const answer = new TextDecoder().decode(buffer(Math.abs(length)));
  if (length < 0) throw new Refusal(answer);
  return answer;
}

/**
 * @param {Core} core
 * @param {object} action
 */
function perform(core, action) {
  const [seed] = crypto.getRandomValues(new BigUint64Array(1));
  return call(core, () => core.perform(seed), JSON.stringify(action));
}

/** Whether the core takes what it is given. @param {() => unknown} attempt */
function isAccepted(attempt) {
  try {
    attempt();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** @param {{action: object, saved: string | null, languages: string[]}} request */
async function answer({ action, saved, languages }) {
  const core = await loading;
  if (held === undefined) languages.some((lang) => isAccepted(() => perform(core, { do: "language", lang })));
  const isUnreadable = saved !== null && saved !== held && !isAccepted(() => call(core, core.restore, saved));
  const view = JSON.parse(perform(core, action));
  held = call(core, core.saved);
  return { view, saved: held, isUnreadable };
}

addEventListener("message", async ({ data }) => {
  postMessage(await answer(data).catch((error) => ({ error: error.message })));
});
