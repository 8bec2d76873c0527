import { expect, onTestFinished, test } from 'vitest';
import { post, proxyFor } from '../../harness/base/system/network.js';
import { everythingIn, gist, runSuite } from '../support/cli.js';
import { corporateProxy, proxyVariables } from '../support/corporate-proxy.js';
import { mockProvider } from '../support/providers.js';
import { selfSignedCertificate, serve } from '../support/server.js';
import { fails, passes } from '../support/table.js';
import { chatting, setVariables, useMockKey } from './chatting.js';

useMockKey();

const scenarios = [{ id: 'a', user: 'Hi.', expect: { answer: [{ type: 'contains', value: 'Hello' }] } }];
const PASSWORD = 'pr0xy-pass-9f8e7d';
const withLogin = (url) => url.replace('//', `//me:${PASSWORD}@`);
const posting = () => post(new URL('https://shop.test'), { headers: {}, body: '' });

test('a model is reached through HTTPS_PROXY, and its certificate is still verified', async () => {
  const tls = await selfSignedCertificate();
  const mock = await mockProvider('Anthropic', [{ text: 'Hello.' }], { tls });
  onTestFinished(() => mock.close());
  const proxy = await corporateProxy(mock.port);
  const suite = { agents: { mine: { ...mock.settings, baseUrl: 'https://shop.test' } }, scenarios };
  const env = proxyVariables(withLogin(proxy.url));
  const untrusted = await runSuite(suite, ['--agent', 'mine'], { env });
  expect(gist(untrusted.record('a'))).toMatchObject(
    fails('environment', 'environment.provider', 'self-signed'),
  );
  expect(mock.log).toEqual([]);
  expect(everythingIn(untrusted.dir)).not.toContain(PASSWORD);

  const trusted = await runSuite(suite, ['--agent', 'mine'], {
    env: { ...env, NODE_EXTRA_CA_CERTS: 'model.pem' },
    files: { 'model.pem': tls.cert },
  });
  expect(gist(trusted.record('a'))).toMatchObject(passes());
  expect(new Set(proxy.asked)).toEqual(new Set(['shop.test:443']));
  expect(new Set(proxy.logins)).toEqual(new Set([`Basic ${btoa(`me:${PASSWORD}`)}`]));
  expect(mock.log.map(({ headers }) => headers['proxy-authorization'])).toEqual([undefined]);
});

test('an endpoint on plain HTTP is reached through HTTP_PROXY, without a tunnel', async () => {
  const bot = await serve({ '/chat': 'Hello.' });
  onTestFinished(() => bot.close());
  const proxy = await corporateProxy(bot.port);
  const suite = { agents: { bot: { http: 'http://shop.test/chat' } }, scenarios };
  const run = await runSuite(suite, ['--agent', 'bot'], { env: proxyVariables(proxy.url) });
  expect(gist(run.record('a'))).toMatchObject(passes());
  expect(proxy.asked).toEqual(['http://shop.test/chat']);
});

test('a model on this machine, and a host in NO_PROXY, are reached directly', async () => {
  const { mock, step } = await chatting('Anthropic', [{ text: 'Hello.' }]);
  const proxy = await corporateProxy(mock.port);
  setVariables(proxyVariables(proxy.url, '.inside.test'));
  await step();
  expect([mock.log.length, proxy.asked]).toEqual([1, []]);
  const routes = ['https://llm.inside.test', 'http://0.0.0.0:11434', 'https://llm.test'];
  expect(routes.map((url) => proxyFor(new URL(url)))).toEqual(['', '', proxy.url]);
});

test.each([
  ['refuses', 'HTTP/1.1 403 Forbidden\r\n\r\n', /403.*HTTPS_PROXY/],
  ['wants a login', 'HTTP/1.1 407 Proxy Authentication Required\r\n\r\n', /407.*HTTPS_PROXY/],
  ['hangs up', '', /closed.*HTTPS_PROXY/],
])('a proxy that %s is named, and asked once', async (_name, refusal, message) => {
  const proxy = await corporateProxy(0, refusal);
  setVariables(proxyVariables(proxy.url));
  await expect(posting()).rejects.toThrow(message);
  expect(proxy.asked).toHaveLength(1);
});

test('a request that waits behind a proxy ends when its signal fires', async () => {
  const bot = await serve({ '/chat': () => undefined });
  onTestFinished(() => bot.close());
  setVariables(proxyVariables((await corporateProxy(bot.port)).url));
  const controller = new AbortController();
  const arrived = bot.hears('/chat');
  const waiting = post(new URL('http://shop.test/chat'), {
    headers: {},
    body: '',
    signal: controller.signal,
  });
  await arrived;
  controller.abort(new Error('Time is up.'));
  await expect(waiting).rejects.toThrow(/^Time is up\.$/);
});

test('a proxy address that is no URL is named without its password', async () => {
  setVariables(proxyVariables(withLogin('http://not a host')));
  await expect(posting()).rejects.toThrow(/^Invalid URL \(through the proxy in HTTPS_PROXY\)$/);
});
