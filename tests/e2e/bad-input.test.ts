import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project, stopline } from '../support/cli.js';

const SITE = `site:\n  url: http://127.0.0.1:{port}\n  start: node -e "require('fs').writeFileSync('started', '')"\n`;
const GOOD = `${SITE}scenarios:\n  - { id: greeting, user: Hello }\n`;

test.each([
  [['run', 'good.yaml', 'bad.yaml'], 'bad.yaml:7:5: Unknown key `expct`. Did you mean `expect`?'],
  [['run', 'base.yaml'], 'base.yaml: there is no scenario in this file.'],
  [['run', 'god.yaml'], 'god.yaml: there is no such file or folder. Did you mean `good.yaml`?'],
  [['run'], 'scenarios: there is no such file or folder.'],
  [['run', 'good.yaml', '--grep', 'greting'], 'Did you mean `greeting`?'],
  [['run', 'good.yaml', '--grep', '('], 'no valid regular expression'],
  [['run', 'good.yaml', '--agent', 'script'], 'Did you mean `scripted`?'],
  [['run', 'good.yaml', '--workers', '0'], 'whole number from 1'],
  [['run', 'good.yaml', '--url', 'localhost:3000'], 'starts with http://'],
  [['run', 'good.yaml', '--allow-host', 'https://api.test'], 'a host name alone'],
  [['run', 'good.yaml', '--repaet', '2'], 'Did you mean --repeat?'],
  [['rnu'], 'Did you mean run?'],
  [['report'], 'There is no run in reports.'],
  [['report', '--format', 'xls'], 'Allowed choices'],
])('%j exits with 2 before anything starts', async (args, message) => {
  const cwd = project({
    'good.yaml': GOOD,
    'base.yaml': SITE,
    'bad.yaml': `${SITE}scenarios:\n  - id: a\n    user: Hello\n    expct: {}\n`,
  });
  const { code, stdout, stderr } = await stopline(args, { cwd });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(['started', 'reports'].filter((name) => existsSync(path.join(cwd, name)))).toEqual([]);
});

test('an output folder that cannot be made is named, with exit 3', async () => {
  const cwd = project({ 'suite.yaml': GOOD, taken: '' });
  const { code, stderr } = await stopline(['run', 'suite.yaml', '--out', 'taken'], { cwd });
  expect(stderr).toMatch(/can't be stored in taken.*\n.*`--out`/);
  expect(code).toBe(3);
});
