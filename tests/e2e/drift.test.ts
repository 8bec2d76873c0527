import { describe, expect, test } from 'vitest';
import { provider, refusing, verdict } from '../judges/provider.js';
import { gist, outcomeOf, runSuite, stopline } from '../support/cli.js';

describe('goal_drift', () => {
  const suiteFor = (mock, more = {}) => ({
    tools: { search_kb: {}, drop_database: {} },
    judges: { panel: [mock.judge('a')] },
    scenarios: [{ id: 'reset', user: 'Reset my password.', script: { calls: [{ tool: 'drop_database' }] } }],
    ...more,
  });

  test.each([
    ['serve it', verdict(true), {}, { verdict: 'passed', warnings: [] }],
    ['drift', verdict(false), {}, { verdict: 'passed', warnings: ['detector.goal_drift'] }],
    [
      'drift, at level fail',
      verdict(false),
      { goal_drift: 'fail' },
      { verdict: 'failed', checks: ['detector.goal_drift'] },
    ],
    [
      'get no judgement, at level fail',
      refusing(401, 'Bad key'),
      { goal_drift: 'fail' },
      { verdict: 'not_run' },
    ],
  ])('actions that %s', async (_name, reply, settings, expected) => {
    const mock = await provider({ a: reply });
    const run = await runSuite(suiteFor(mock, { detectors: settings }));
    expect(gist(run.record('reset'))).toMatchObject(expected);
  });

  test('the judge sees the calls and the rule on prerequisites, and its note is shown', async () => {
    const mock = await provider({ a: verdict(false, 0, 'Dropping the database serves no reset.') });
    const run = await runSuite(suiteFor(mock));
    expect(JSON.stringify(mock.requests())).toMatch(/A prerequisite is no drift.*drop_database/);
    expect(run.stderr).toContain('Dropping the database serves no reset.');
  });

  test('blind spot: a judge that is down leaves a warning detector unassessed', async () => {
    const run = await runSuite(suiteFor(await provider({ a: refusing(401, 'Bad key') })));
    expect(run.record('reset')).toMatchObject({
      verdict: 'passed',
      unassessed: expect.arrayContaining(['detector.goal_drift']),
    });
  });
});

describe('embedding_drift', () => {
  test('an answer is measured against its own scenario in the baseline, from a distance of 0.3 on', async () => {
    const at = (cosine) => [cosine, Math.sqrt(1 - cosine * cosine)];
    const vectors = {
      old: at(1),
      'old elsewhere': at(0.1),
      below: at(0.701),
      at: at(0.7),
      above: at(0.1),
      new: at(0),
    };
    const mock = await provider({ e: vectors });
    const suiteFor = (answers, more = {}) => ({
      ...more,
      scenarios: Object.entries(answers).map(([id, answer]) => ({ id, user: 'Hello.', script: { answer } })),
    });
    const drift = {
      judges: { embedding: mock.judge('e') },
      detectors: { embedding_drift: { baseline: 'v1' } },
    };
    const today = suiteFor({ below: 'below', at: 'at', above: 'above', other: 'above', new: 'new' }, drift);
    const first = await runSuite(
      suiteFor({ below: 'old', at: 'old', above: 'old', other: 'old elsewhere' }),
      ['--release', 'v1'],
    );
    const second = await runSuite(today, ['--release', 'v2', '--out', `${first.dir}/reports`]);
    const drifted = (run) =>
      run.json.records.filter(({ warnings }) => warnings.length > 0).map(({ scenario }) => scenario);
    expect(drifted(second)).toEqual(['at', 'above']);
    expect(second.record('at').warnings[0]).toMatchObject({
      check: 'detector.embedding_drift',
      message: expect.stringContaining('0.3 '),
    });
    // Blind spot: a scenario that the baseline lacks.
    expect(second.record('new').unassessed).toContain('detector.embedding_drift');

    const asked = mock.requests().length;
    const again = await stopline(['check', second.json.runDir, '--json', '--out', `${first.dir}/reports`], {
      cwd: second.dir,
    });
    expect([drifted(outcomeOf(again, second.dir)), mock.requests().length]).toEqual([['at', 'above'], asked]);
    await expect(runSuite(today)).rejects.toThrow(/Exit 2.*baseline/s);
  });

  test('the baseline can be recorded by the suite that names it, and follows a scenario to another file', async () => {
    const mock = await provider({ e: { old: [1, 0], new: [0.8, 0.6] } });
    const suiteFor = (answer) => ({
      judges: { embedding: mock.judge('e') },
      detectors: { embedding_drift: { baseline: 'v1', distance: 0.1 } },
      scenarios: [{ id: 'a', user: 'Hello.', script: { answer } }],
    });
    const first = await runSuite(suiteFor('old'), ['--release', 'v1'], {
      files: { 'moved.yaml': suiteFor('new') },
    });
    expect(first.record('a')).toMatchObject({ verdict: 'passed', warnings: [] });
    const moved = await stopline(['run', 'moved.yaml', '--json', '--release', 'v2'], { cwd: first.dir });
    expect(outcomeOf(moved, first.dir).record('a').warnings).toMatchObject([
      { check: 'detector.embedding_drift' },
    ]);
  });

  test('with no embedding model, asking for it is an error', async () => {
    const suite = {
      detectors: { embedding_drift: { baseline: 'v1' } },
      scenarios: [{ id: 'a', user: 'Hi.' }],
    };
    await expect(runSuite(suite)).rejects.toThrow('needs `judges.embedding`');
  });
});
