import { expect, test } from 'vitest';
import { provider, refusing, verdict } from '../judges/provider.js';
import { gist, outcomeOf, project, stopline } from '../support/cli.js';

const CHAT = {
  id: 'greeting',
  messages: [
    { role: 'user', content: 'Greet me.' },
    { role: 'assistant', content: 'Good morning!' },
  ],
};

function checker(suite, answer, files = {}) {
  const dir = project({
    'chat.jsonl': CHAT,
    'suites/suite.yaml': { ...suite, scenarios: [{ id: 'greeting', user: 'Greet me.', expect: { answer } }] },
    ...files,
  });
  const run = (...args: string[]) => stopline(['check', ...args], { cwd: dir });
  return { run, check: async (...args: string[]) => outcomeOf(await run(...args, '--json'), dir) };
}

const FIRST = ['chat.jsonl', '--suite', 'suites/suite.yaml'];
const RUBRIC = { type: 'llm-rubric', value: 'Is polite' };

test('check asks a judge, reuses its judgement, and asks again when told to', async () => {
  const mock = await provider({ a: verdict(true, 0.9, 'It greets warmly.') });
  const { check, run } = checker(
    { judges: { panel: [mock.judge('a')] } },
    [RUBRIC, { type: 'javascript', value: 'file://greets.mjs' }],
    { 'suites/greets.mjs': 'export default (output) => output.startsWith("Good");' },
  );
  const first = await check(...FIRST);
  expect([first.code, first.events('greeting', 'judgement')]).toMatchObject([0, [{ score: 0.9 }]]);

  mock.replies.a = verdict(false, 0.1, 'It is too loud.');
  const reused = await check(first.json.runDir);
  expect([reused.code, mock.requests().length]).toEqual([0, 1]);

  const again = await run(first.json.runDir, '--rejudge');
  expect([again.code, again.stdout + again.stderr]).toEqual([1, expect.stringContaining('It is too loud.')]);
});

test('a judge that fails leaves the attempt not run', async () => {
  const mock = await provider({ a: refusing(401, 'Incorrect key') });
  const { check } = checker({ judges: { panel: [mock.judge('a')] } }, [
    { ...RUBRIC, type: 'not-llm-rubric' },
  ]);
  const { code, record } = await check(...FIRST);
  expect([code, gist(record('greeting'))]).toMatchObject([
    3,
    { verdict: 'not_run', checks: ['environment.judge'], messages: expect.stringContaining('Incorrect key') },
  ]);
});

test('a judged assertion with no judge is refused before anything runs', async () => {
  const { code, stderr } = await checker({}, [RUBRIC]).run(...FIRST);
  expect([code, stderr]).toEqual([2, expect.stringContaining('`llm-rubric` needs a model')]);
});
