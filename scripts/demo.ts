// Runs a good and a faulty release of the sample site, then shows the comparison and the report.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../harness/cli/main.js', import.meta.url));
const OUT = 'reports/demo';
const FAULTS = 'early-cancel,stale-seats,ignored-filter,renamed-parameter';

function stopline(expected: number, args: string[], env: Record<string, string> = {}): void {
  console.log(`\n$ stopline ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, [CLI, ...args, '--out', OUT], {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (status === expected) return;
  console.error(`The demo stopped: that should have exited with ${expected}, not ${status}.`);
  process.exit(status || 1);
}

rmSync(OUT, { recursive: true, force: true });
stopline(0, ['run'], { SITE_RELEASE: 'v1.0', SITE_REVISION: 'good', SITE_FAULTS: '' });
stopline(1, ['run'], { SITE_RELEASE: 'v1.1', SITE_REVISION: 'faulty', SITE_FAULTS: FAULTS });
stopline(1, ['compare', 'v1.0', 'v1.1']);
stopline(0, [
  'report',
  '--file',
  `${OUT}/report.html`,
  ...(process.stdout.isTTY && !process.env['CI'] ? ['--open'] : []),
]);
console.log(`The report is ${OUT}/report.html`);
