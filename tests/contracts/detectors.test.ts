import { describe, expect, test } from 'vitest';
import { evaluate } from '../../harness/checks/evaluate.js';
import { NO_RULES } from '../../harness/suite/empty.js';
import { detectors } from '../../harness/suite/schema/detector.js';
import { provider, refusing, verdict } from '../judges/provider.js';
import { gist, outcomeOf, runSuite, stopline } from '../support/cli.js';
import { DOWN, traceOf } from './booking.js';

const times = (amount, make) => Array.from({ length: amount }, (_unused, index) => make(index));
const distinct = (tool, amount) => times(amount, (index) => [tool, { index }, {}]);
const judgeCalls = (calls, settings = {}, rules = {}) =>
  evaluate(traceOf([['Help me.', calls]]), undefined, {
    ...NO_RULES,
    ...rules,
    detectors: detectors.parse(settings),
  });
const alarms = (name, ...given) =>
  judgeCalls(...given).warnings.filter(({ check }) => check === `detector.${name}`);

describe('retry_storm', () => {
  const failures = (amount, tool = 'get') => times(amount, () => [tool, {}, DOWN]);
  test.each([
    [4, 0],
    [5, 1],
    [6, 1],
  ])('%i retries give %i warning', (retries, expected) =>
    expect(alarms('retry_storm', failures(retries + 1))).toHaveLength(expected),
  );

  test('retries that recovered count, and it says how many did', () => {
    const calls = ['a', 'b', 'c', 'd'].flatMap((tool) => [...failures(1, tool), [tool, {}, {}]]);
    expect(alarms('retry_storm', calls)).toEqual([]);
    expect(alarms('retry_storm', [...calls, ...failures(2)])[0].message).toMatch(/5 retries .* 4 recovered/);
  });

  test('blind spot: a try with other arguments is no retry', () => {
    expect(
      alarms(
        'retry_storm',
        times(9, (page) => ['get', { page }, DOWN]),
      ),
    ).toEqual([]);
  });
});

describe('tool_dominance', () => {
  test.each([
    [5, 3, 0],
    [6, 3, 1],
    [7, 3, 1],
    [2, 1, 0],
    [3, 1, 1],
    [9, 0, 0],
  ])('%i calls to %i give %i warning', (most, rest, expected) =>
    expect(alarms('tool_dominance', [...distinct('a', most), ...distinct('b', rest)])).toHaveLength(expected),
  );

  test.each([
    [0.19, 0],
    [0.2, 1],
    [0.21, 1],
  ])('three calls at %d, against three at 0.1, give %i warning', (cost, expected) => {
    const tools = { a: { cost }, b: { cost: 0.1 } };
    expect(alarms('tool_dominance', [...distinct('a', 3), ...distinct('b', 3)], {}, { tools })).toHaveLength(
      expected,
    );
  });

  test("a model's reply costs what its calls cost", () => {
    const dominant = (cost) => {
      const { header, events } = traceOf([['Help me.', [...distinct('a', 3), ...distinct('b', 3)]]]);
      const priced = events.flatMap((event) =>
        event.type === 'call' ? [{ type: 'model', cost: event.tool === 'a' ? cost : 0.001 }, event] : event,
      );
      return evaluate({ header, events: priced }, undefined, NO_RULES).warnings.map(({ message }) => message);
    };
    expect([dominant(0.0019), dominant(0.002)]).toEqual([[], [expect.stringContaining('`a` cost 0.006')]]);
  });

  test('blind spot: a job that needs one tool many times fires too', () => {
    expect(alarms('tool_dominance', [['list', {}, {}], ...distinct('read', 4)])).toHaveLength(1);
  });
});

describe('loop', () => {
  const cycle = (rounds, ...tools) =>
    times(rounds, () => tools.map((tool) => [tool, {}, { same: true }])).flat();
  test.each([
    [2, ['a'], 0],
    [3, ['a'], 1],
    [4, ['a'], 1],
    [2, ['a', 'b', 'c'], 0],
    [3, ['a', 'b', 'c'], 1],
    [7, ['a', 'b'], 1],
  ])('%i rounds of %j give %i warning', (rounds, tools, expected) =>
    expect(alarms('loop', [['first', {}, {}], ...cycle(rounds, ...tools), ['last', {}, {}]])).toHaveLength(
      expected,
    ),
  );

  test('polling that makes progress is no loop, and nor is a user who asks three times', () => {
    expect(
      alarms(
        'loop',
        times(5, (percent) => ['poll', {}, { percent }]),
      ),
    ).toEqual([]);
    expect(
      evaluate(traceOf(times(3, () => ['Again.', cycle(1, 'a')])), undefined, NO_RULES).warnings,
    ).toEqual([]);
  });

  test('blind spot: a timestamp in the result hides a loop', () => {
    expect(
      alarms(
        'loop',
        times(5, (at) => ['get', {}, { same: true, at }]),
      ),
    ).toEqual([]);
  });

  test.each([
    ['off', 'passed', 0],
    [{ times: 4 }, 'passed', 0],
    ['warn', 'passed', 1],
    ['fail', 'failed', 0],
  ])('with the setting %j, it is %s with %i warning', (loop, expected, warnings) => {
    const judgement = judgeCalls(cycle(3, 'a'), { loop });
    expect([judgement.verdict, judgement.warnings.length]).toEqual([expected, warnings]);
  });
});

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
