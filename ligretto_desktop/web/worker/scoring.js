import { tell } from './page.js';
import { startPython } from './python.js';

/** @param {ScoringJob} job */
export async function runScoring(job) {
  const python = await startPython(job.cargo, {});
  const { play } = python.pyimport('ligretto_desktop.web.kit.scoring').Scoring(job.bot, job.level);
  (function playOne() {
    /** @type {Standing} */
    const standing = JSON.parse(play());
    tell({ kind: 'standing', standing });
    if (!standing.verdict) setTimeout(playOne);
  })();
}
