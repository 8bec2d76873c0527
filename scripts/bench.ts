// Measures whole processes, and prints each figure beside its goal. It fails only on a wrong verdict, never on a time.
// Usage: npm run bench -- [--rounds N] [--workers N] [--only PART]… [--webmcp-tools FOLDER]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DEMOS, evalsFileOf, serveDemos, smokeArguments } from './bench-evals.js';
import {
  isWrong,
  longSuite,
  oneCallSuite,
  startSite,
  startSlowModel,
  TOOL,
  transcript,
} from './bench-inputs.js';
import { measure, median, type Cost } from './bench-measure.js';
import { largePageSuite, largeResultSuite, startPages } from './bench-pages.js';
import { multiplyRun } from './bench-store.js';

interface Printed {
  runDir: string;
  records: { verdict: string; findings: unknown }[];
}

const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    workers: { type: 'string', default: String(Math.min(8, availableParallelism() + 1)) },
    'webmcp-tools': { type: 'string' },
    only: { type: 'string', multiple: true },
  },
});

const MAIN = path.join(import.meta.dirname, '..', 'harness', 'cli', 'main.js');
const BARE = path.join(import.meta.dirname, 'bench-bare.js');
const BARE_CLICK = path.join(import.meta.dirname, 'bench-bare-click.js');
const DRIVER = path.join(import.meta.dirname, 'bench-driver.js');
const PAGE = path.join(import.meta.dirname, 'bench-page.js');
const scratch = mkdtempSync(path.join(tmpdir(), 'stopline-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
const site = await startSite();
const ownPages = await startPages();

const newFolder = (): string => mkdtempSync(path.join(scratch, 'out-'));
const pagesFor = (count: number): string[] =>
  Array.from({ length: count }, (_each, index) => site.pages[index % site.pages.length] ?? '');

function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function figure(value: number | undefined, unit: string, digits = 1): string {
  return value === undefined || Number.isNaN(value) ? 'not measured' : `${value.toFixed(digits)} ${unit}`;
}

function ratio(a: number | undefined, b: number | undefined, unit: string, digits = 1): string {
  if (!a || !b) return 'not measured';
  return `${(a / b).toFixed(2)}× (${figure(a, unit, digits)} against ${figure(b, unit, digits)})`;
}

function demand(holds: boolean, message: string): void {
  if (holds) return;
  console.error(message);
  process.exitCode = 1;
}

/** Runs one-call scenarios, all of which must pass. */
async function run(
  count: number,
  {
    url = site.url,
    repeat = 1,
    memory = false,
    out = newFolder(),
    workers = flags.workers,
    agent = undefined as object | undefined,
  } = {},
): Promise<Cost & { runDir: string; wrong: number }> {
  const suite = path.join(scratch, 'suite.json');
  const agents = agent && { measured: agent };
  writeFileSync(suite, JSON.stringify({ ...oneCallSuite(url, pagesFor(count)), agents }));
  const options = ['--json', '--workers', workers, '--repeat', String(repeat), '--out', out];
  if (agents) options.push('--agent', 'measured');
  const cost = await measure([MAIN, 'run', suite, ...options], { memory });
  const { runDir, records } = JSON.parse(cost.stdout) as Printed;
  const wrong = count * repeat - records.filter(({ verdict }) => verdict === 'passed').length;
  demand(wrong === 0, `${wrong} of ${count * repeat} correct attempts did not pass.`);
  return { ...cost, runDir, wrong };
}

async function findBrowsers(): Promise<string[]> {
  const finder = new URL('../modules/browser/chromium/find.js', import.meta.url).href;
  return ((await import(finder)) as { browserCandidates(): string[] }).browserCandidates();
}

const findBrowser = async (): Promise<string> => (await findBrowsers())[0] ?? '';

async function runBare(count: number, url: string): Promise<Cost> {
  const browser = await findBrowser();
  const urls = pagesFor(count).map((page) => url + page);
  const cost = await measure([BARE, browser, flags.workers, TOOL, ...urls]);
  demand(Number(cost.stdout) === count, `The bare loop completed ${cost.stdout.trim()} of ${count} calls.`);
  return cost;
}

/** Measures two kinds of work, and returns a way to spell the ratio of their costs. */
async function compare(
  ours: () => Promise<Cost>,
  base: () => Promise<Cost>,
): Promise<(key: keyof Cost) => string> {
  const [measured, against]: [Cost[], Cost[]] = [[], []];
  // In turns, so that other load on the machine falls on both.
  for (let round = 0; round < Number(flags.rounds); round++) {
    against.push(await base());
    measured.push(await ours());
  }
  const ratioOf = (key: keyof Cost): string => {
    const typical = (costs: Cost[]): number => median(costs.flatMap((cost) => cost[key] ?? []));
    return ratio(typical(measured), typical(against), 's');
  };
  return ratioOf;
}

async function againstBareLoop(url: string, where: string): Promise<void> {
  const ratioOf = await compare(
    () => run(40, { url }),
    () => runBare(40, url),
  );
  row(`40 one-call scenarios against the bare loop, on ${where}`, ratioOf('seconds'), '≤ 1.25×');
  row('The same: CPU time of all processes', ratioOf('cpuSeconds'), '');
}

/** Runs a suite of one scenario, which must pass. */
async function runOne(suite: object, { memory = false, timeout = 60_000 } = {}): Promise<Cost> {
  const file = path.join(scratch, 'suite.json');
  writeFileSync(file, JSON.stringify(suite));
  const cost = await measure(
    [MAIN, 'run', file, '--json', '--timeout', String(timeout), '--out', newFolder()],
    { memory },
  );
  const [record] = (JSON.parse(cost.stdout) as Printed).records;
  demand(record?.verdict === 'passed', `A correct attempt did not pass: ${JSON.stringify(record?.findings)}`);
  return cost;
}

async function largePage(): Promise<void> {
  const browser = await findBrowser();
  const ratioOf = await compare(
    () => runOne(largePageSuite(ownPages)),
    () => measure([BARE_CLICK, browser, `${ownPages}/large`]),
  );
  row(
    'Two turns and a `confirm` on 20,000 elements against a bare load and click: CPU time',
    ratioOf('cpuSeconds'),
    '≤ 2.5×',
  );
}

async function largeResult(): Promise<void> {
  const { peakMegabytes, ownMegabytes } = await runOne(largeResultSuite(ownPages), { memory: true });
  row("A result of 5 MB: peak memory of Stopline's process", figure(ownMegabytes, 'MB', 0), '≤ 350 MB');
  row('The same: all processes', figure(peakMegabytes, 'MB', 0), '');
}

async function besideWebmcpEvals(clone = flags['webmcp-tools']): Promise<void> {
  if (clone === undefined) return row('Against webmcp-evals', 'not measured: give `--webmcp-tools`', '');
  const [demos, browsers] = await Promise.all([serveDemos(clone), findBrowsers()]);
  const kinds = [
    ['the headless shell', browsers.find((file) => file.includes('shell')), '≥ 4×'],
    ['full Chromium', browsers.find((file) => !file.includes('shell')), '≥ 3×'],
  ] as const;
  for (const [kind, browser, goal] of kinds)
    for (const demo of DEMOS) {
      const url = `${demos}/${demo}/`;
      const passing = (args: () => string[]) => async (): Promise<Cost> => {
        const cost = await measure(args(), { env: { STOPLINE_BROWSER: browser } });
        demand(cost.code === 0, `A case of ${demo} did not pass:\n${cost.stdout.slice(-2000)}`);
        return cost;
      };
      const ours = passing(() => [
        MAIN,
        'run',
        evalsFileOf(clone, demo),
        '--url',
        url,
        '--allow-host',
        '127.0.0.1',
        '--out',
        newFolder(),
      ]);
      const ratioOf =
        browser &&
        (await compare(
          passing(() => smokeArguments(clone, demo, url, browser)),
          ours,
        ));
      row(
        `webmcp-evals against Stopline on \`${demo}\`, in ${kind}`,
        ratioOf ? ratioOf('seconds') : 'not measured',
        goal,
      );
    }
}

/** CPU time is left out, since that of a closed browser's processes can't be read. */
async function sharedBrowser(): Promise<void> {
  const ratioOf = await compare(
    () => run(40, { agent: { module: DRIVER, browser: true } }),
    () => run(40),
  );
  row('40 attempts in a shared browser against ordinary ones', ratioOf('seconds'), '≤ 3×');
}

async function smallCommands(): Promise<void> {
  const out = newFolder();
  const { runDir } = await run(3, { out });
  const time = async (...args: string[]): Promise<string> => {
    const times: number[] = [];
    while (times.length < 5) times.push((await measure([MAIN, ...args])).seconds);
    return figure(median(times), 's', 2);
  };
  row('`--help`', await time('--help'), '≤ 0.2 s');
  row('`check` on a run of 3 attempts', await time('check', runDir, '--out', newFolder()), '≤ 0.5 s');
  row('`report` on that run', await time('report', '--out', out), '≤ 0.5 s');
}

async function slowModel(): Promise<void> {
  const agent = { model: 'ollama:mock', baseUrl: await startSlowModel() };
  const times: number[] = [];
  while (times.length < Number(flags.rounds)) times.push((await run(48, { workers: '16', agent })).seconds);
  row('48 attempts of two 1 s model steps, 16 at a time', figure(median(times), 's'), '< 20 s');
}

async function manyAttempts(): Promise<void> {
  const few = await run(20, { repeat: 5, memory: true });
  const many = await run(20, { repeat: 50, memory: true });
  row('1,000 attempts against 100: time', ratio(many.seconds, few.seconds, 's'), '≤ 11×');
  row('The same: CPU time of all processes', ratio(many.cpuSeconds, few.cpuSeconds, 's'), '≤ 11×');
  row(
    'The same: peak memory of all processes',
    ratio(many.peakMegabytes, few.peakMegabytes, 'MB', 0),
    '≤ 1.5×',
  );
  row('The same: wrong verdicts', String(few.wrong + many.wrong), '0');
}

async function manyTurns(): Promise<void> {
  const play = (turns: number) => (): Promise<Cost> =>
    runOne(longSuite(site.url, site.pages[0] ?? '', turns), { timeout: 600_000 });
  row(
    'One attempt of 200 turns against 20: CPU time',
    (await compare(play(200), play(20)))('cpuSeconds'),
    '≤ 11×',
  );
}

async function manyTranscripts(count: number): Promise<void> {
  const file = path.join(scratch, 'transcripts.jsonl');
  const indexes = Array.from({ length: count }, (_each, index) => index);
  writeFileSync(file, indexes.map((index) => `${JSON.stringify(transcript(index))}\n`).join(''));
  const cost = await measure([MAIN, 'check', file, '--json', '--out', newFolder()], { memory: true });
  const { records } = JSON.parse(cost.stdout) as Printed;
  const wrong = indexes.filter((index) => records[index]?.verdict !== (isWrong(index) ? 'failed' : 'passed'));
  demand(wrong.length === 0, `${wrong.length} of ${count} transcripts got the wrong verdict.`);
  const measured = `${figure(cost.peakMegabytes, 'MB', 0)} (in ${figure(cost.seconds, 's')})`;
  row(`\`check\` on ${count.toLocaleString('en')} transcripts: peak memory`, measured, '< 500 MB');
}

async function largeReport(count: number): Promise<void> {
  const out = newFolder();
  const { runDir } = await run(40);
  await multiplyRun(runDir, count, out);
  const what = `\`report\` on ${count.toLocaleString('en')} records`;
  for (const format of ['md', 'csv', 'json', 'junit', 'html']) {
    const cost = await measure([MAIN, 'report', '--out', out, '--format', format], { memory: true });
    row(
      `${what}, ${format}`,
      `${figure(cost.seconds, 's')}, ${figure(cost.peakMegabytes, 'MB', 0)}`,
      '< 5 s, < 500 MB',
    );
    if (format === 'html') writeFileSync(path.join(out, 'report.html'), cost.stdout);
  }
  const loading = await measure([PAGE, await findBrowser(), path.join(out, 'report.html')]);
  row('That page, until a search has worked', figure(Number(loading.stdout), 's'), '< 2 s');
}

const PARTS = {
  loop: () => againstBareLoop(site.url, 'the sample site'),
  small: () => againstBareLoop(ownPages, 'a page of one line'),
  evals: () => besideWebmcpEvals(),
  page: largePage,
  result: largeResult,
  browser: sharedBrowser,
  commands: smallCommands,
  model: slowModel,
  attempts: manyAttempts,
  turns: manyTurns,
  transcripts: () => manyTranscripts(10_000),
  report: () => largeReport(10_000),
};

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown CPU'}`;
console.log(`Node ${process.version}, ${machine}, ${flags.workers} attempts at a time.\n`);
row('Measure', 'Figure', 'Goal');
row('---', '---', '---');
for (const [name, part] of Object.entries(PARTS)) if (!flags.only || flags.only.includes(name)) await part();
