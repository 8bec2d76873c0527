import { expect, test } from 'vitest';
import { page } from '../support/server.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const NOISE = `for (let line = 0; line < 30; line++) console.error('Noise');`;
const during = (script, total = null) => ({
  page: page(
    `${NOISE} tool('total', async () => { ${script}; return { total: ${total} } })`,
    '<p role="alert">Old news</p>',
  ),
  user: 'What is my total?',
  expect: { calls: [{ tool: 'total', result: { total: 5 } }] },
});
const tells = (script, words) => ({
  ...during(script),
  gives: fails('execution', 'execution.result', new RegExp(`is null\\. The page ${words}\\.?$`)),
});

const context = scenarioTable(
  {
    'an error': tells(`console.warn('Slow'); console.error('No list')`, 'logged "No list"'),
    'an Error object': tells(`console.error(new Error('No list'))`, 'logged "Error: No list"'),
    'a styled line': tells(`console.error('%cNo %s', 'color: red', 'list')`, 'logged "No list"'),
    'a plain object that is thrown': {
      ...during(`throw { message: 'No list' }`),
      gives: fails('execution', 'execution.error', 'failed: No list'),
    },
    'an Error that is returned': {
      ...during(`return new Error('No list')`),
      expect: { calls: [{ tool: 'total' }] },
      gives: fails('execution', 'execution.error', 'returned "Error: No list"'),
    },
    'an assertion': tells(`console.assert(false, 'No list')`, 'logged ".*No list"'),
    'a warning': tells(`console.warn('No list')`, 'logged "No list"'),
    'a failed request': tells(`await fetch('/prices')`, 'logged "Failed to load resource.* 500 .*/prices"'),
    'a rejection': tells(`Promise.reject(new Error('No list'))`, 'threw Error: No list'),
    'a reported error': tells(`reportError(new Error('No list'))`, 'threw Error: No list'),
    'a worker': tells(
      `await new Promise((done) => (new Worker('/worker.js').onmessage = done))`,
      'logged "No list"',
    ),
    'a native alert': tells(`alert('No list')`, 'alerted "No list"'),
    'an alert on the page': tells(
      `document.body.insertAdjacentHTML('beforeend', '<div role=alert><p>No list</p></div>')`,
      'showed the alert "No list"',
    ),
    'nothing but noise': {
      ...during(`console.log('Working')`),
      gives: fails('execution', 'execution.result', /is null\.$/),
    },
    'an error in a call that is right': { ...during(`console.error('Deprecated')`, 5), gives: passes() },
  },
  {
    routes: {
      '/prices': (_request, response) => void response.writeHead(500).end(),
      '/worker.js': `console.error('No list'); postMessage(1)`,
    },
  },
);

test('what is logged during a call is in the trace, and the noise of loading is not', () => {
  expect(context.run.events('an error in a call that is right', 'console')).toMatchObject([
    { level: 'error', message: 'Deprecated' },
  ]);
});
