// Runs the game's loop. MicroPython collects garbage only between calls, so each is one pass.
import { fromHex, toHex, upright } from './bytes.js';
import { NO_LINK, linkToRelay, linkToTabs } from './links.js';
import { tell } from './page.js';
import { startPython, ticks } from './python.js';

const REST_MS = 6;
const FRAME_MS = 30; // the longest that we draw before showing it
const FRAME_FILE = '/tmp/frame';

/**
 * @param {GameJob} job
 * @returns {Promise<(input: Input) => void>}
 */
export async function runGame(job) {
  let link = NO_LINK;
  let hidden = job.hidden;
  let rest = 0;
  /** @type {Frame | undefined} */
  let unseen;

  const python = await startPython(job.cargo, {
    send: (/** @type {string} */ hex) => link.send(fromHex(hex)),
    tune: (/** @type {number} */ table) => link.tune(table),
    keep: (/** @type {string} */ memory) => tell({ kind: 'keep', memory }),
    tone: (/** @type {number} */ hertz) => tell({ kind: 'tone', hertz }),
    glow: (/** @type {number} */ rgb) => tell({ kind: 'glow', rgb }),
  });
  // The game tunes its link as it starts.
  if (job.link === 'tabs') link = linkToTabs(take);
  else if (job.link) link = linkToRelay(job.link, take, (up) => linked(up));
  const { step, frame, painted, hear, linked, press, release, touch, lift, scroll } = python
    .pyimport('ligretto_desktop.web.kit.game')
    .Game(JSON.stringify(job.start));

  function work() {
    clearTimeout(rest);
    const until = performance.now() + FRAME_MS;
    let busy = true;
    while (busy && performance.now() < until) busy = step(ticks());
    const about = frame(FRAME_FILE);
    if (about) unseen = JSON.parse(about);
    if (about && hidden) painted(ticks()); // or the referee would wait for us to see each pile
    if (about && !hidden) show(true);
    rest = setTimeout(work, busy ? 0 : REST_MS);
  }

  /** @param {boolean} timed whether the page is to say when it was painted */
  function show(timed) {
    if (!unseen) return;
    const pixels = upright(python.FS.readFile(FRAME_FILE));
    tell({ kind: 'frame', frame: unseen, pixels, timed }, [pixels.buffer]);
    unseen = undefined;
  }

  /** @param {Uint8Array} packet */
  function take(packet) {
    hear(toHex(packet));
    work();
  }

  work();

  return (input) => {
    // A page and its worker share only the wall's clock.
    const at = 'at' in input ? ticks(Math.max(0, Date.now() - input.at)) : 0;
    if (input.kind === 'painted') return painted(at);
    if (input.kind === 'press') press(input.key, at);
    if (input.kind === 'release') release(input.key);
    if (input.kind === 'touch') touch(input.finger, input.x, input.y, at);
    if (input.kind === 'lift') lift(input.finger, input.y, at);
    if (input.kind === 'scroll') scroll(input.down, at);
    if (input.kind === 'hidden') hidden = input.hidden;
    if (!hidden) show(false);
    work();
  };
}
