// Measures whole processes, and prints each figure beside its goal. It fails only on a wrong verdict, never on a time.
// Usage: npm run bench -- [--rounds N] [--workers N] [--only PART]… [--webmcp-tools FOLDER]
import { availableParallelism, cpus } from 'node:os';
import { flags } from './bench/flags.js';
import { startPages } from './bench/pages.js';
import * as parts from './bench/parts.js';
import { site } from './bench/runs.js';
import { row } from './bench/table.js';

const ownPages = await startPages();

const PARTS = {
  loop: () => parts.againstBareLoop(site.url, 'the sample site'),
  small: () => parts.againstBareLoop(ownPages, 'a page of one line'),
  evals: () => parts.besideWebmcpEvals(flags['webmcp-tools']),
  page: () => parts.largePage(ownPages),
  result: () => parts.largeResult(ownPages),
  browser: parts.sharedBrowser,
  commands: parts.smallCommands,
  model: parts.slowModel,
  attempts: parts.manyAttempts,
  turns: parts.manyTurns,
  transcripts: () => parts.manyTranscripts(10_000),
  report: () => parts.largeReport(10_000),
};

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown CPU'}`;
console.log(`Node ${process.version}, ${machine}, ${flags.workers} attempts at a time.\n`);
row('Measure', 'Figure', 'Goal');
row('---', '---', '---');
for (const [name, part] of Object.entries(PARTS)) if (!flags.only || flags.only.includes(name)) await part();
