import path from 'node:path';
import { expect, test } from 'vitest';
import { gist, ROOT, runSuite } from '../support/cli.js';
import { fails, passes } from '../support/table.js';

const play = (mood, scenario) =>
  runSuite({ tools: { find: {} }, scenarios: [{ id: 'a', ...scenario }] }, [
    '--agent',
    `acp:node ${path.join(ROOT, 'tests/fixtures/agents/acp.js')} ${mood}`,
  ]);

test("Codex may call the page's tools though it asks as for a command, and a session's cost is kept turn by turn", async () => {
  const turn = {
    user: 'Find it.',
    expect: {
      answer: [
        { type: 'equals', value: 'true,false,false' },
        { type: 'cost', threshold: 0.25 },
      ],
    },
  };
  const { record } = await play('is-codex', { steps: [turn, turn] });
  expect([gist(record('a')), record('a').usage.cost]).toMatchObject([passes(), 0.5]);
});

test.each([
  ['is-limited', fails('environment', 'environment.provider', '429')],
  ['has-a-bug', fails('selection', 'agent.crash', 'not a function')],
])('the error of an agent that %s goes to its cause', async (mood, gives) => {
  expect(gist((await play(mood, { user: 'Hi.' })).record('a'))).toMatchObject(gives);
});
