import { LLMock } from '@copilotkit/aimock';
import { expect, onTestFinished, test } from 'vitest';
import { APIS } from '../support/providers.js';
import { chatWith, useMockKey } from './chatting.js';

useMockKey();

// The other tests' replies are written beside the code that reads them, so both could share a mistake.
test.each(Object.values(APIS).map(({ model }) => model))("%s reads aimock's replies", async (model) => {
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });
  mock.on({ hasToolResult: true }, { content: 'Two teas.', finishReason: 'stop' });
  mock.on({ userMessage: 'Find tea.' }, { toolCalls: [{ name: 'search', arguments: '{"q":"tea"}' }] });
  await mock.start();
  onTestFinished(() => mock.stop());

  const tools = [{ name: 'search', description: 'Searches.' }];
  const { chat, step } = chatWith({ model, baseUrl: mock.url });
  const { calls } = await step(tools);
  expect(calls).toMatchObject([{ tool: 'search', input: { q: 'tea' } }]);
  chat.addResult(calls[0]!, { found: 2 });
  expect(await step(tools)).toMatchObject({ text: 'Two teas.', calls: [] });
});
