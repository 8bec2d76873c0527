import { expect, test } from 'vitest';
import { redactTrace } from '../../harness/trace/redact.js';
import { Secrets } from '../../harness/trace/secrets.js';

test.each([
  [{ password: '123' }, { password: '[redacted]' }],
  [{ card: { cvv: 123 } }, { card: { cvv: '[redacted]' } }],
  [
    { accessToken: 'abcdef', echo: 'Got abcdef.' },
    { accessToken: '[redacted]', echo: 'Got [redacted].' },
  ],
  [{ sessionId: '9f8e7d6c5b4a39281706' }, { sessionId: '[redacted]' }],
  [
    'https://mei:hunter2@shop.test/?api_key=k1&page=2',
    'https://mei:[redacted]@shop.test/?api_key=[redacted]&page=2',
  ],
  [
    { pin: '4821', form: [{ name: 'password', value: 'hunter22' }] },
    { pin: '[redacted]', form: [{ name: 'password', value: '[redacted]' }] },
  ],
  ['mutation { login(password: "hunter22") }', 'mutation { login(password: "[redacted]") }'],
  ['Use sk-abcdefghijklmnopqrstuvwx now', 'Use [redacted] now'],
  [
    { input: { password: 'hunter22' }, matched: { '{"body":{"password":"hunter22"}}': true } },
    { input: { password: '[redacted]' }, matched: { '{"body":{"password":"[redacted]"}}': true } },
  ],
  [{ text: '{"token":"abcdef"}' }, { text: '{"token":"[redacted]"}' }],
])('%j is redacted', (value, expected) => expect(new Secrets().redact(value)).toEqual(expected));

test.each([
  { session: 'Morning keynote' },
  { code: 'CONFIRMATION_REQUIRED' },
  { tokenCount: 12 },
  { key: 'C major' },
  { properties: { password: { type: 'string' } } },
])('%j is kept', (value) => expect(new Secrets().redact(value)).toEqual(value));

test('a cookie that identifies is a secret in each of its spellings, and a preference is not', () => {
  const secrets = new Secrets();
  secrets.learnHeaders({ cookie: 'city=kaohsiung; sid=a%2Fb+c123' });
  expect(secrets.redact(['kaohsiung', 'a%2Fb+c123', 'a/b+c123'])).toEqual([
    'kaohsiung',
    '[redacted]',
    '[redacted]',
  ]);
});

test("a password that is one of the trace's own words leaves the trace readable", () => {
  const events = [
    { type: 'result', status: 'completed', output: { password: 'completed', note: 'completed' } },
  ];
  expect(redactTrace({ header: {}, events }, new Secrets()).events).toEqual([
    { type: 'result', status: 'completed', output: { password: '[redacted]', note: '[redacted]' } },
  ]);
});
