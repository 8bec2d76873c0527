import path from 'node:path';
import { expect, test } from 'vitest';
import { loadSuites } from '../../harness/suite/load/index.js';
import { project } from '../support/cli.js';

const FIND = { name: 'find', description: 'Finds.', inputSchema: { type: 'object' } };
const ASKS = [{ role: 'user', content: 'Find rye.' }];

function load(cases, tools: unknown = { tools: [FIND] }) {
  const dir = project({ 'evals.json': cases, 'tools.json': tools });
  return loadSuites([path.join(dir, 'evals.json')], { tools: path.join(dir, 'tools.json') })[0];
}

test('the roles that webmcp-evals hands on are read', () => {
  const earlier = [
    { role: 'system', content: 'Be brief.' },
    ...ASKS,
    { role: 'assistant', content: 'Which?' },
  ];
  expect(load([{ messages: [...earlier, ...ASKS] }]).scenarios).toMatchObject([
    { system: 'Be brief.', history: [{ user: 'Find rye.' }, { agent: 'Which?' }] },
  ]);
});

test('keys that nothing reads get one notice, wherever they stand', () => {
  const expectedCall = [{ unordered: [{ functionName: 'find', note: 'any' }] }];
  expect(load([{ id: 'a', messages: [{ ...ASKS[0], at: 1 }], expectedCall }]).notices).toEqual([
    'Nothing reads `id`, `at`, `note`.',
  ]);
  expect(load([{ messages: ASKS }]).notices).toBeUndefined();
});

test.each([
  [{ expected: [] }, 'expected'],
  [{ toolCalls: [] }, 'toolCalls'],
  [{ expectedCall: [{ functionName: 'find', args: {} }] }, 'args'],
  [{ expectedCall: [{ functionName: 'find', results: {} }] }, 'results'],
])('a key that may hold an expectation is refused: %j', (more, key) => {
  expect(() => load([{ messages: ASKS, ...more }])).toThrow(`Unknown key \`${key}\``);
});

test.each([
  ['a bare list', [{ ...FIND, origin: 'https://shop.test', title: 'Find' }]],
  ['a schema as text', [{ ...FIND, inputSchema: '{"type":"object"}' }]],
  ["an MCP server's list", { tools: [{ ...FIND, outputSchema: null }], nextCursor: 'a' }],
])('a file of tools may be %s', (_name, tools) => {
  expect(load([{ messages: ASKS }], tools).tools).toEqual(load([{ messages: ASKS }]).tools);
});

test('a schema under another name is not passed over', () => {
  expect(() => load([{ messages: ASKS }], [{ name: 'find', parameters: {} }])).toThrow(
    'Unknown key `parameters`',
  );
});
