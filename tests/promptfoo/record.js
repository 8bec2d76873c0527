// Writes verdicts.json from the real promptfoo: node tests/promptfoo/record.js PATH/TO/promptfoo
// promptfoo reports that its telemetry is off, so run this where only loopback can be reached.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startMock } from './mock.js';

const folder = mkdtempSync(path.join(tmpdir(), 'promptfoo-'));
cpSync(path.join(import.meta.dirname, 'configs'), folder, { recursive: true });
const mock = await startMock();
const off = ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION'].map((name) => [
  `PROMPTFOO_DISABLE_${name}`,
  '1',
]);
const env = {
  ...process.env,
  ...mock.env,
  ...Object.fromEntries(off),
  PROMPTFOO_CONFIG_DIR: path.join(folder, 'home'),
};
const promptfoo = (...args) =>
  new Promise((resolve) =>
    execFile(process.argv[2], args, { cwd: folder, env }, (_error, out, log) => resolve(out + log)),
  );

const configs = {};
for (const name of readdirSync(folder).filter((file) => file.endsWith('.yaml'))) {
  const log = await promptfoo(
    'eval',
    '-c',
    name,
    '--no-cache',
    '--no-write',
    '--no-table',
    '-o',
    `${name}.json`,
  );
  if (!readdirSync(folder).includes(`${name}.json`)) throw new Error(log);
  const { results } = JSON.parse(readFileSync(path.join(folder, `${name}.json`), 'utf8')).results;
  configs[name] = {};
  for (const { provider, success, failureReason } of results.toSorted(
    (a, b) => a.testIdx - b.testIdx || a.promptIdx - b.promptIdx,
  )) {
    const [label, mark] = [provider.label || provider.id, success ? 'P' : failureReason === 1 ? 'F' : 'E'];
    configs[name][label] = (configs[name][label] ?? '') + mark;
  }
}
const version = (await promptfoo('--version')).trim();
writeFileSync(
  path.join(import.meta.dirname, 'verdicts.json'),
  `${JSON.stringify({ version, configs }, null, 2)}\n`,
);
mock.close();
rmSync(folder, { recursive: true });
