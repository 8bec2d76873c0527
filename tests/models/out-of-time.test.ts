import { afterEach, expect, test, vi } from 'vitest';
import { modelAgent } from '../../harness/agents/model.js';
import { OutOfTimeError } from '../../harness/base/deadline.js';
import { Recorder } from '../../harness/trace/recorder.js';
import { APIS, type Reply } from '../support/providers.js';
import { provider, useMockKey } from './chatting.js';

useMockKey();

afterEach(() => void vi.restoreAllMocks());

/** Whether the provider is blamed when these requests take these seconds, and the last is ended by an abort. */
async function blamesProvider(
  durations: number[],
  { toolSeconds = 0, reason = new OutOfTimeError() as Error } = {},
) {
  const replies = durations.slice(1).map((): Reply => ({ calls: [{ tool: 'look', args: {} }] }));
  const mock = await provider('Ollama', [...replies, 'hang']);
  const recorder = new Recorder({} as never);
  const controller = new AbortController();
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const gateway = {
    async settledTools() {
      void mock.hears(APIS.Ollama.path).then(() => {
        now += durations[mock.log.length - 1]! * 1000;
        if (mock.log.length === durations.length) controller.abort(reason);
      });
      return [];
    },
    async call() {
      now += toolSeconds * 1000;
      return { status: 'completed', output: {} };
    },
  };
  const conversation = modelAgent('local', mock.settings).start({
    gateway: gateway as never,
    trace: recorder.writer(),
    signal: controller.signal,
    system: undefined,
    vars: {},
    history: [],
  });
  await expect(conversation.take({ user: 'Look.' } as never)).rejects.toBe(reason);
  return recorder.trace.events.some(({ type }) => type === 'environment');
}

test.each([[[60]], [[35, 25]], [[2, 2, 2, 2, 52]]])(
  'requests of %j s end as the fault of the provider',
  async (durations) => {
    expect(await blamesProvider(durations)).toBe(true);
  },
);

test('time that went on many ordinary steps is not the fault of the provider', async () => {
  expect(await blamesProvider([10, 11, 9, 10, 11, 9])).toBe(false);
});

test('nor is time that went on a tool', async () => {
  expect(await blamesProvider([1, 1], { toolSeconds: 58 })).toBe(false);
});

test('nor is an interruption', async () => {
  expect(await blamesProvider([60], { reason: new Error('Interrupted') })).toBe(false);
});
