// Starts the sample site once for each of its faults, runs the shipped scenario that meets the fault, and prints
// what Stopline made of it. It exits with 1 unless every fault is caught by the right check.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { EXPECTED } from './fault-expectations.js';

interface Judged {
  suite: string;
  failureClass: string | null;
  gate: string;
  findings: { check: string }[];
}

const out = process.argv[2] ?? path.join('reports', 'faults');
const suites = path.join(out, 'suites');

function node(...args: string[]): { stdout: string; stderr: string } {
  return spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

function shippedScenarios(): { id: string }[] {
  return readdirSync('scenarios')
    .filter((name) => name.endsWith('.yaml'))
    .map(
      (name) =>
        parse(readFileSync(path.join('scenarios', name), 'utf8'), { merge: true }) as {
          scenarios?: { id: string }[];
        },
    )
    .flatMap((suite) => suite.scenarios ?? []);
}

/** One suite a fault, so that one run and one browser serve them all. */
function writeSuites(faults: string[]): void {
  const shipped = shippedScenarios();
  rmSync(suites, { recursive: true, force: true });
  mkdirSync(suites, { recursive: true });
  for (const fault of faults) {
    const suite = {
      extends: path.relative(suites, path.join('scenarios', 'site.yaml')),
      site: { env: { SITE_FAULTS: fault } },
      scenarios: shipped.filter(({ id }) => id === EXPECTED[fault]?.[0]),
    };
    if (suite.scenarios.length > 0) writeFileSync(path.join(suites, `${fault}.json`), JSON.stringify(suite));
  }
}

const listing = node('dist/sample-site/server/main.js', '--list-faults').stdout;
const faults = listing.split('\n').flatMap((line) => /^\S+/.exec(line) ?? []);
writeSuites(faults);
console.error(`Running ${faults.length} faulty sites. Their cards and traces go to ${out}.`);
const run = node(
  'dist/harness/cli/main.js',
  'run',
  suites,
  '--json',
  '--out',
  out,
  '--release',
  'faults',
  '--revision',
  'faults',
  '--workers',
  '5',
);
if (run.stdout === '') throw new Error(run.stderr);
const { records } = JSON.parse(run.stdout) as { records: Judged[] };

const rows = faults.map((fault) => {
  const [scenario = 'none', failureClass, check] = EXPECTED[fault] ?? [];
  const record = records.find(({ suite }) => path.basename(suite) === `${fault}.json`);
  const first = record?.findings[0]?.check;
  const caught = record !== undefined && record.failureClass === failureClass && first === check;
  const verdict = caught ? 'yes' : `NO: expected ${check}`;
  return {
    caught,
    cells: [
      fault,
      scenario,
      record?.failureClass ?? 'none',
      first ?? 'none',
      record?.gate ?? 'none',
      verdict,
    ],
  };
});
const table = [
  ['Fault', 'Scenario', 'Class', 'First finding', 'Gate', 'Caught'],
  ...rows.map(({ cells }) => cells),
];
const widthOf = (column: number): number => Math.max(...table.map((cells) => cells[column]?.length ?? 0));
for (const cells of table)
  console.log(
    cells
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );

const caught = rows.filter((row) => row.caught).length;
console.log(`\n${caught} of ${faults.length} faults caught with the right class.`);
process.exitCode = caught === faults.length && caught > 0 ? 0 : 1;
