// Runs Stopline and the programs that it is held against. Importing this starts the sample site.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { flags } from './flags.js';
import { oneCallSuite, startSite, TOOL } from './inputs.js';
import { measure, median, type Cost } from './measure.js';
import { ratio } from './table.js';

export interface Printed {
  runDir: string;
  records: { verdict: string; findings: unknown }[];
}

export const MAIN = path.join(import.meta.dirname, '..', '..', 'harness', 'cli', 'main.js');
export const program = (name: string): string => path.join(import.meta.dirname, 'programs', `${name}.js`);

export const scratch = mkdtempSync(path.join(tmpdir(), 'stopline-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
export const site = await startSite();

export const newFolder = (): string => mkdtempSync(path.join(scratch, 'out-'));
const pagesFor = (count: number): string[] =>
  Array.from({ length: count }, (_each, index) => site.pages[index % site.pages.length] ?? '');

export function demand(holds: boolean, message: string): void {
  if (holds) return;
  console.error(message);
  process.exitCode = 1;
}

/** Runs one-call scenarios, all of which must pass. */
export async function run(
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

export async function findBrowsers(): Promise<string[]> {
  const finder = new URL('../../modules/browser/chromium/find.js', import.meta.url).href;
  return ((await import(finder)) as { browserCandidates(): string[] }).browserCandidates();
}

export const findBrowser = async (): Promise<string> => (await findBrowsers())[0] ?? '';

export async function runBare(count: number, url: string): Promise<Cost> {
  const browser = await findBrowser();
  const urls = pagesFor(count).map((page) => url + page);
  const cost = await measure([program('bare-loop'), browser, flags.workers, TOOL, ...urls]);
  demand(Number(cost.stdout) === count, `The bare loop completed ${cost.stdout.trim()} of ${count} calls.`);
  return cost;
}

/** Measures two kinds of work, and returns a way to spell the ratio of their costs. */
export async function compare(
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

/** Runs a suite of one scenario, which must pass. */
export async function runOne(suite: object, { memory = false, timeout = 60_000 } = {}): Promise<Cost> {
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
