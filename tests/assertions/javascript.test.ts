import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runJavascript } from '../../harness/checks/assertions/javascript.js';
import { evaluate } from '../../harness/checks/evaluate.js';
import { project } from '../support/cli.js';
import { call } from '../support/trace.js';
import { attempt, FAILS, HOLDS, NOT_RUN } from './attempt.js';

async function judgeOne(written, turn, options = {}) {
  const { trace, scenario, rules } = attempt([{ assert: [written], ...turn }], options);
  return evaluate(trace, scenario, rules, { javascript: await runJavascript(trace, scenario, rules) });
}

/** The verdicts of an assertion and of its negation. */
const bothWays = (written, turn, options = {}) =>
  Promise.all(
    ['javascript', 'not-javascript'].map(
      async (type) => (await judgeOne({ ...written, type }, turn, options)).verdict,
    ),
  );

test.each([
  [{ type: 'javascript', value: 'output.includes("a");' }, 'a', 'b'],
  [{ type: 'javascript', value: 'const n = output.length;\nreturn n > 1;' }, 'ab', 'a'],
  [{ type: 'javascript', value: 'output.length - 1' }, 'ab', 'a'],
  [{ type: 'javascript', value: 'output.length / 4', threshold: 0.5 }, 'ab', 'a'],
  [{ type: 'javascript', value: '{ pass: output === "a", reason: "Why" }' }, 'a', 'b'],
  [{ type: 'javascript', value: '{ pass: true, score: output.length }', threshold: 2 }, 'ab', 'a'],
  [{ type: 'javascript', value: 'Promise.resolve(output === "a")' }, 'a', 'b'],
  [
    { type: 'javascript', value: 'const own = await Promise.resolve(output);\nreturn own === "a";' },
    'a',
    'b',
  ],
])('%j holds for %j and not for %j', async (written, good, bad) => {
  expect(await Promise.all([good, bad].map((answer) => bothWays(written, { answer })))).toEqual([
    HOLDS,
    FAILS,
  ]);
});

const dir = project({
  'check.mjs': 'export default (output) => output === "a"; export const other = (output) => output === "b";',
  'check.cjs': 'module.exports = (output) => output === "a";',
});
const code = (value) => ({ type: 'javascript', value });
const inFile = (name) => code(`file://${path.join(dir, name)}`);

test.each([
  ['check.mjs', HOLDS],
  ['check.cjs', HOLDS],
  ['check.mjs:other', FAILS],
  ['check.mjs:absent', NOT_RUN],
  ['gone.mjs', NOT_RUN],
])('from %s', async (name, verdicts) =>
  expect(await bothWays(inFile(name), { answer: 'a' })).toEqual(verdicts),
);

test("sees the variables, calls and results, and can't change the trace", async () => {
  const found = { city: 'Oslo' };
  const value = `const same = context.calls[0].args.q === context.vars.q && output === context.results[0].city;
      context.results[0].city = 'Bergen';
      return same && context.prompt === 'Please help.';`;
  const turn = { calls: [call('search', { q: 'north' }, found)], answer: 'Oslo' };
  expect(await bothWays(code(value), turn, { vars: { q: 'north' } })).toEqual(HOLDS);
  expect(found).toEqual({ city: 'Oslo' });
});

test('that throws on the answer fails, with `not-` too', async () => {
  expect(await bothWays(code('JSON.parse(output).ok'), { answer: 'Oslo' })).toEqual(['failed', 'failed']);
});

test.each(['outptu.length', 'const a = 1', '"yes"', 'NaN', '{ score: 1 }', 'Promise.reject(new Error())'])(
  'that is itself at fault is not run: %s',
  async (value) => expect(await bothWays(code(value), { answer: 'a' })).toEqual(NOT_RUN),
);

test('that never ends is stopped', async () => {
  const { verdict, findings } = await judgeOne(code('while (true);'), { answer: 'a' });
  expect([verdict, findings[0].message]).toEqual(['not_run', expect.stringContaining('did not finish')]);
});

test('an assertion whose own code is broken blames nobody, and says so', async () => {
  expect(
    await judgeOne({ type: 'javascript', value: 'noSuchFunction(output)' }, { answer: 'Hi.' }),
  ).toMatchObject({
    verdict: 'not_run',
    findings: [{ check: 'environment.assertion', message: expect.stringContaining('noSuchFunction') }],
  });
});

test('a promise that never settles is given up on', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const evaluation = judgeOne(code('new Promise(() => {})'), { answer: 'a' });
  await vi.runAllTimersAsync();
  expect(await evaluation).toMatchObject({
    verdict: 'not_run',
    findings: [{ message: expect.stringContaining('did not settle in 10 s') }],
  });
});
