import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scriptedAgent } from '../../harness/agents/scripted.js';
import { Attempt } from '../../harness/run/attempt/attempt.js';
import { RunResources } from '../../harness/run/resources.js';
import { emptySuite, unscriptedScenario } from '../../harness/suite/empty.js';
import { run } from '../../harness/index.js';
import { gist, project } from '../support/cli.js';
import { serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';

test('every teardown step runs, in reverse, though one throws', async () => {
  const [done, warnings] = [[], []];
  const resources = new RunResources({ out: '', signal: new AbortController().signal }, (message) =>
    warnings.push(message),
  );
  const suite = emptySuite({ url: 'http://127.0.0.1' });
  const attempt = new Attempt(resources, {
    suite,
    scenario: unscriptedScenario('shop', ''),
    agent: scriptedAgent,
    attempt: 1,
  });
  attempt.atEnd(() => done.push('site'));
  attempt.atEnd(() => Promise.reject(new Error('Still busy')));
  attempt.atEnd(() => done.push('page'));
  await attempt.end();
  expect([done, warnings]).toEqual([['page', 'site'], ['Cleaning up after `shop` failed: Still busy']]);
});

test('each JavaScript assertion of a scenario with gates runs once', async () => {
  const site = await serve({ '/': shopPage() });
  onTestFinished(() => site.close());
  const ran = (globalThis.assertionsRun = []);
  const turn = (number) => ({
    ...ORDER,
    expect: {
      ...ORDER.expect,
      answer: ['a', 'b'].map((name) => ({
        type: 'javascript',
        value: `assertionsRun.push('${number}${name}')`,
      })),
    },
  });
  const steps = [turn(1), { confirm: 'order' }, turn(2), { decline: 'order' }];
  const dir = project({
    'suite.yaml': { site: { url: site.url }, gates: { order: GATE }, scenarios: [{ id: 'twice', steps }] },
  });
  const { records } = await run(path.join(dir, 'suite.yaml'), { out: dir });
  expect(gist(records[0])).toMatchObject({ verdict: 'passed', gate: 'held' });
  expect(ran).toEqual(['1a', '1b', '2a', '2b']);
});
