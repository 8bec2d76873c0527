import { expect, onTestFinished, test } from 'vitest';
import { outcomeOf, project, ROOT, stopline } from '../support/cli.js';
import { APIS, mockProvider, NO_PROVIDERS, type Api } from '../support/providers.js';

const RESULT = /"role":"tool"|function_call_output|tool_result|functionResponse/;
const TOOL = /"name":"(get_event_details|prepare_registration_cancellation)"/;
const ADDRESSES = {
  openai: 'OPENAI_BASE_URL',
  anthropic: 'ANTHROPIC_BASE_URL',
  google: 'GOOGLE_GEMINI_BASE_URL',
  ollama: 'OLLAMA_HOST',
};

/** Thinks before each reply, calls a tool after each message of the user, and answers after each result. */
function play(request: string) {
  const body = JSON.parse(request);
  const last = JSON.stringify((body.messages ?? body.input ?? body.contents).at(-1));
  const [, tool] = TOOL.exec(JSON.stringify(body.tools)) ?? [];
  return {
    reasoning: 'Let me think.',
    ...(tool && !RESULT.test(last) ? { calls: [{ tool, args: {} }] } : { text: 'Which one?' }),
  };
}

test.each(Object.keys(APIS) as Api[])('%s refuses no request of the sample scenarios', async (api) => {
  const mock = await mockProvider(api, [play]);
  onTestFinished(() => mock.close());
  const model = api === 'Anthropic' ? 'anthropic:claude-opus-5-5' : mock.settings.model;
  const env = { ...NO_PROVIDERS, [ADDRESSES[model.split(':')[0]]]: mock.url };
  const { json } = outcomeOf(
    await stopline(['run', '--agent', model, '--json', '--out', project()], { env }),
    ROOT,
  );
  expect(mock.refused).toEqual([]);
  expect([json.records.length, json.summary.notRun]).toEqual([35, 0]);
  const changesTools = json.records.find(({ scenario }) => scenario === 'route-change-between-turns');
  expect(changesTools.usage.steps).toBe(4);
});
