import { describe, expect, test } from 'vitest';
import { evaluate } from '../../harness/checks/evaluate.js';
import { NO_RULES } from '../../harness/suite/empty.js';
import { detectors } from '../../harness/suite/schema/detector.js';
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
