import { describe, expect, test } from 'vitest';
import { ProviderError } from '../../harness/models/model.js';
import { APIS, KEY, type Api, type Raw } from '../support/providers.js';
import { chatting, useMockKey } from './chatting.js';

useMockKey();

async function failureOf(reply: Promise<unknown>) {
  const error = await reply.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(ProviderError);
  const { message, next, permanent } = error as ProviderError;
  return { message, next, permanent };
}

describe.each(Object.keys(APIS) as Api[])('%s', (api) => {
  const { errors } = APIS[api];

  test('retries a rate limit and a 500 with the same request', async () => {
    const { mock, step, retries } = await chatting(api, [errors.rateLimit, errors.broken, { text: 'Hi.' }]);
    expect(await step()).toMatchObject({ text: 'Hi.' });
    expect(retries).toMatchObject([
      { status: 429, waitMs: 0 },
      { status: 500, waitMs: 0 },
    ]);
    expect(mock.requests()[2]).toEqual(mock.requests()[0]);
  });

  test("gives up on a 500 that lasts, in the provider's words", async () => {
    const { mock, step } = await chatting(api, [errors.broken]);
    expect(await failureOf(step())).toMatchObject({
      message: `${APIS[api].model} answered 500: Something broke. (after 4 retries)`,
      permanent: false,
    });
    expect(mock.log).toHaveLength(5);
  });

  test.each([
    ['a bad key', errors.badKey, 'MOCK_KEY'],
    ['a 401', { status: 401, body: 'Unauthorized' }, 'MOCK_KEY'],
    ['a spent quota', errors.spent, 'quota is spent'],
    ['an unknown model', errors.noModel, 'Check the name'],
  ])('never retries %s', async (_name, error, advice) => {
    const { mock, step } = await chatting(api, [error]);
    const failure = await failureOf(step());
    expect(failure).toMatchObject({ permanent: true, next: expect.stringContaining(advice) });
    expect(failure.message).not.toContain(KEY);
    expect(mock.log).toHaveLength(1);
  });

  test('quotes a reply that is not from a model', async () => {
    const { step } = await chatting(api, [{ status: 200, body: '<h1>Sign in</h1>' }]);
    expect(await failureOf(step())).toMatchObject({
      message: expect.stringContaining('Sign in'),
      permanent: false,
    });
  });
});

/** The wait that a refusal leads to. It is cut short, which also shows that an abort ends it. */
async function waitAfter(refusal: Partial<Raw>) {
  const { step, retries, controller } = await chatting('Ollama', [{ status: 429, body: '', ...refusal }]);
  await expect(step([], () => controller.abort(new Error('Stop')))).rejects.toThrow('Stop');
  return retries[0]!.waitMs;
}

test.each([
  [{ headers: { 'retry-after': '7' } }, 7000],
  [{ headers: { 'retry-after': '7', 'retry-after-ms': '6500' } }, 6500],
  [{ headers: { 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' } }, 0],
  [{ body: { error: { details: [{ retryDelay: '12.5s' }] } } }, 12_500],
])('waits as long as %j asks', async (refusal, waitMs) => {
  expect(await waitAfter(refusal)).toBe(waitMs);
});

test('backs off by itself where the wait is unreadable', async () => {
  expect(Math.abs((await waitAfter({ headers: { 'retry-after': 'soon' } })) - 500)).toBeLessThanOrEqual(125);
});

test.each(['3600', 'Fri, 01 Jan 2100 00:00:00 GMT'])('does not wait until %s', async (after) => {
  const { step, retries } = await chatting('Ollama', [
    { status: 429, body: '', headers: { 'retry-after': after } },
  ]);
  expect((await failureOf(step())).message).toContain('it asks for a wait of');
  expect(retries).toEqual([]);
});

test('retries a dropped connection', async () => {
  const { step, retries } = await chatting('Anthropic', ['drop', { text: 'Hi.' }]);
  expect(await step()).toMatchObject({ text: 'Hi.' });
  expect(retries).toMatchObject([
    { status: undefined, message: expect.stringContaining('could not be reached') },
  ]);
});

test('reads an error that a gateway sends inside a 200', async () => {
  const { step } = await chatting('Ollama', [
    { status: 200, body: { error: { code: 402, message: 'No credit.' } } },
  ]);
  expect(await failureOf(step())).toMatchObject({
    message: expect.stringContaining('No credit.'),
    permanent: true,
  });
});

test('a request that is refused for its content is neither retried nor permanent', async () => {
  const { mock, step } = await chatting('Ollama', [
    { status: 400, body: { error: { message: 'Bad schema.' } } },
  ]);
  expect(await failureOf(step())).toMatchObject({ permanent: false });
  expect(mock.log).toHaveLength(1);
});

test('does not follow a redirect with the key', async () => {
  const { mock, step } = await chatting('Anthropic', [
    { status: 307, body: '', headers: { location: '/moved' } },
  ]);
  expect(await failureOf(step())).toMatchObject({ permanent: true });
  expect(mock.log).toHaveLength(1);
});

test('hides a key that is echoed in part, or in a retry', async () => {
  const body = `Slow down, ${KEY} (${KEY.slice(0, 8)}****${KEY.slice(-4)})`;
  const { step, retries } = await chatting('Ollama', [
    { status: 429, body, headers: { 'retry-after': '0' } },
    {},
  ]);
  await step();
  expect(retries[0]!.message).toMatch(/Slow down, \[redacted\] \(\[redacted\]\)$/);
});

test("an abort ends a request with the signal's reason", async () => {
  const { mock, step, controller, retries } = await chatting('Google', ['hang']);
  void mock.hears(APIS.Google.path).then(() => controller.abort(new Error('Stop')));
  await expect(step()).rejects.toThrow('Stop');
  expect(retries).toEqual([]);
});
