import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { FAULTS } from '../../sample-site/faults/index.js';
import { readSettings } from '../../sample-site/server/settings.js';

const MAIN = fileURLToPath(new URL('../../dist/sample-site/server/main.js', import.meta.url));

test('the environment sets the version, the clock and the faults', async () => {
  const env = {
    PORT: '0',
    SITE_RELEASE: 'v9',
    SITE_REVISION: 'cafe',
    SITE_NOW: '2040-06-01T00:00:00+08:00',
    SITE_FAULTS: 'no-webmcp-policy, no-undo',
  };
  const server = spawn(process.execPath, [MAIN], { env });
  onTestFinished(() => void server.kill());
  const url = /http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0];

  expect(await (await fetch(`${url}/health/version`)).json()).toEqual({ release: 'v9', revision: 'cafe' });
  expect(await (await fetch(`${url}/api/events/webmcp-intro`)).text()).toContain('2040-06-08T14:00:00+08:00');
  expect((await fetch(`${url}/`)).headers.get('permissions-policy')).toBe('tools=()');
  expect(await (await fetch(`${url}/faults/chosen.js`)).text()).toContain('noUndo()');
});

test('an unknown fault stops the start and lists the known ones', () => {
  const env = { PORT: '0', SITE_FAULTS: 'oversell' };
  const { status, stderr } = spawnSync(process.execPath, [MAIN], { env, encoding: 'utf8' });

  expect(status).toBe(2);
  expect(stderr).toContain('unknown fault, "oversell"');
  expect(Object.keys(FAULTS).filter((name) => !stderr.includes(name))).toEqual([]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('with no settings, the site has no faults and no sandboxes', () => {
  expect(readSettings({}, [])).toMatchObject({
    port: 3000,
    release: expect.stringMatching(/^v\d+\.\d+\.\d+/),
    revision: expect.stringMatching(/^([0-9a-f]+|unknown)$/),
    sandboxes: false,
    faults: [],
  });
});

test.each<[NodeJS.ProcessEnv, string[], string]>([
  [{ PORT: 'http' }, [], 'PORT must be a number'],
  [{ SITE_NOW: 'tomorrow' }, [], 'SITE_NOW must be an ISO instant'],
  [{}, ['--sandbox'], 'Unknown option "--sandbox"'],
])('%j %j is explained', (env, args, message) => {
  expect(() => readSettings(env, args)).toThrow(message);
});
