import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ActionNames } from '../../harness/browser/watcher/frameworks/next-names.js';
import { project } from '../support/cli.js';
import { captured } from '../support/wire.js';

const PRODUCTION = '.next/server/server-reference-manifest.json';
const DEV = '.next/dev/server/server-reference-manifest.json';
const { actions, chunks } = captured('next');
const action = (exportedName, filename = 'app/actions.js') => ({ exportedName, filename });
const noScript = () => Promise.reject(new Error('Not found'));

function withScript(folder?: string) {
  const names = new ActionNames(folder);
  names.noteRequest(new URL('http://shop.test/_next/static/chunks/a.js'));
  return names;
}

test.each(chunks)('a $name script names its actions', async ({ name, text }) => {
  const ids = Object.keys(actions[name]).filter((id) => text.includes(id));
  const names = withScript();
  const found = await Promise.all(ids.map((id) => names.nameOf(id, async () => text)));
  expect(found).toContain('placeOrder');
  expect(found).toEqual(ids.map((id) => actions[name][id]));
});

test('both manifests are read, and again once a dev server has compiled a page', async () => {
  const dir = project({ [PRODUCTION]: { node: { a1: action('quote') }, edge: { a2: action('track') } } });
  const names = new ActionNames(dir);
  const all = () => Promise.all(['a1', 'a2', 'b1'].map((id) => names.nameOf(id, noScript)));
  expect(await all()).toEqual(['quote', 'track', undefined]);
  mkdirSync(path.dirname(path.join(dir, DEV)), { recursive: true });
  writeFileSync(path.join(dir, DEV), JSON.stringify({ node: { b1: action('quote') } }));
  expect(await all()).toEqual(['quote', 'track', 'quote']);
});

test('a name that does not tell one action from another gets its file', async () => {
  const node = {
    a: action('save', 'cart.js'),
    b: action('save', 'order.js'),
    c: action('default', 'pay.js'),
  };
  const names = new ActionNames(project({ [PRODUCTION]: { node } }));
  expect(await Promise.all(['a', 'b', 'c'].map((id) => names.nameOf(id, noScript)))).toEqual([
    'cart.js#save',
    'order.js#save',
    'pay.js#default',
  ]);
});

test('two actions of one name in scripts get no name', async () => {
  const [{ text }] = chunks;
  const id = Object.keys(actions.production).find((each) => actions.production[each] === 'quote');
  expect(await withScript().nameOf(id, async () => text.replace('"quickBuy"', '"quote"'))).toBeUndefined();
});

test('a broken manifest and a missing script give no name', async () => {
  expect(await withScript(project({ [PRODUCTION]: '{"node":{"a1' })).nameOf('a1', noScript)).toBeUndefined();
});
