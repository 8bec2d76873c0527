import { beforeEach, onTestFinished, vi } from 'vitest';
import { openModel } from '../../harness/models/index.js';
import type { ModelSettings, OfferedTool, Retry } from '../../harness/models/model.js';
import { KEY, mockProvider, NO_PROVIDERS, type Api, type Reply } from '../support/providers.js';

export function setVariables(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

/** Each test of the calling file sees the mock's key, and no real provider's. */
export function useMockKey() {
  beforeEach(() => setVariables({ ...NO_PROVIDERS, MOCK_KEY: KEY }));
}

export async function provider(api: Api, replies: Reply[]) {
  const mock = await mockProvider(api, replies);
  onTestFinished(() => mock.close());
  return mock;
}

/** A chat in which the user has spoken. */
export function chatWith(settings: ModelSettings) {
  const chat = openModel(settings).chat('Be brief.');
  chat.addUser('Find tea.');
  const controller = new AbortController();
  const retries: Retry[] = [];
  const step = (tools: OfferedTool[] = [], onRetry = () => {}) =>
    chat.step(tools, {
      signal: controller.signal,
      onRetry(retry) {
        retries.push(retry);
        onRetry();
      },
    });
  return { chat, step, retries, controller };
}

export async function chatting(api: Api, replies: Reply[], settings: Partial<ModelSettings> = {}) {
  const mock = await provider(api, replies);
  return { mock, ...chatWith({ ...mock.settings, apiKeyEnv: 'MOCK_KEY', ...settings }) };
}
