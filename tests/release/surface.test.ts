import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, ROOT, stopline } from '../support/cli.js';
import { fieldsOf, flagsOf, keysOf, missingFrom } from './facts.js';
import { copyOf, readJson, RELEASED } from './released.js';

const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
const compile = (file: string) =>
  node(
    'node_modules/typescript/bin/tsc',
    ...'--ignoreConfig --noEmit --noErrorTruncation --strict --skipLibCheck --module nodenext --types node'.split(
      ' ',
    ),
    file,
  );

const SCHEMA = readJson('suite.schema.json');

test.each([
  ['stopline', ['EnvironmentError', 'UserError', 'check', 'compare', 'defineAgent', 'load', 'report', 'run']],
  ['stopline/playwright', ['expect', 'test', 'testSuites']],
])('%s exports every released function', (entry, names) => {
  const script = `const all = await import('${entry}');
    console.log(Object.keys(all).filter((name) => typeof all[name] === 'function').join(' '));`;
  expect(missingFrom(node('--input-type=module', '--eval', script).stdout.trim().split(' '), names)).toEqual(
    [],
  );
});

test('every released type has all its fields, and a program of that release compiles', () => {
  expect(compile(path.join(RELEASED, 'consumer.ts'))).toMatchObject({ status: 0, stdout: '' });
});

test.each(Object.entries<string[]>(readJson('flags.json')))(
  'stopline %s has every released flag',
  async (line, flags) => {
    expect(missingFrom(flagsOf((await stopline(line.split(' '))).stdout), flags)).toEqual([]);
  },
);

test.each(Object.entries<string[]>(readJson('fields.json')))(
  'stopline %s prints every released field',
  async (line, fields) => {
    const { document } = await copyOf('project').json(line, { SHOP_RELEASE: 'v2' });
    expect(missingFrom(fieldsOf(document), fields)).toEqual([]);
  },
);

test('a suite takes every released key', () => {
  expect(missingFrom(keysOf(readJson(ROOT, 'dist/suite.schema.json')), keysOf(SCHEMA))).toEqual([]);
});

describe('an unchanged suite', () => {
  test.each(Object.entries<object>(readJson('scenario-versions.json')))(
    '%s keeps the version of each scenario',
    async (suite, versions) => {
      const { dir, command, json } = copyOf('suites');
      // A detector needs its baseline. The other transcripts have no answer, so no judge is asked.
      await command('check baseline.jsonl --release v1');
      const chats = Object.keys(versions).map((scenario) =>
        JSON.stringify({ scenario, messages: [{ role: 'user', content: 'Hello.' }] }),
      );
      writeFileSync(path.join(dir, 'chats.jsonl'), chats.join('\n'));
      const { records } = (await json(`check chats.jsonl --suite ${suite} --json`)).document;
      expect(Object.fromEntries(records.map((each) => [each.judgedAs, each.scenarioVersion]))).toEqual(
        versions,
      );
    },
  );

  test('is pinned for every released key', () => {
    const folder = path.join(RELEASED, 'suites');
    const suites = readdirSync(folder)
      .filter((name) => name.endsWith('.yaml'))
      .map((name) => parse(readFileSync(path.join(folder, name), 'utf8')));
    const namesIn = (paths: string[]) => [
      ...new Set(paths.flatMap((each) => each.match(/(?<=\.)[\w$]+/g) ?? [])),
    ];
    expect(missingFrom(namesIn(fieldsOf(suites)), namesIn(keysOf(SCHEMA)))).toEqual([]);
  });
});

describe('a removal is found, and an addition is not,', () => {
  test('among types', () => {
    const dir = project({
      'package.json': { type: 'module' },
      'lost.ts': readFileSync(path.join(import.meta.dirname, 'lost.ts')),
      'change.ts': `import type { Lost, None } from './lost.js';
        type Call = { type: 'call'; tool: string };
        type Then = { gate: 'held' | 'none'; id: string; events: (Call | { type: 'ui'; url: string })[]; end(): Promise<{ rate: number }> };
        type Added = { gate: 'held' | 'none' | 'new'; id: string; more: 1; events: (Call | { type: 'ui'; url: string; kind: 1 } | { type: 'new' })[]; end(why?: string): Promise<{ rate: number; more: 1 }> };
        type Removed = { gate: 'held'; id?: string; events: (Call & { url: string } | { type: 'ui' })[]; end(): Promise<{ rate: string }> };
        export type Changes = [None<Lost<Then, Added, 'added'>>, None<Lost<Then, Removed, 'removed'>>];`,
    });
    const losses = compile(path.join(dir, 'change.ts')).stdout.match(/(?<=")(?:added|removed)\.[^"]+/g);
    expect([...new Set(losses)].toSorted()).toEqual([
      "removed.end().rate can't be a number",
      'removed.events[].url is gone',
      "removed.gate can't be none",
      'removed.id may now be missing',
    ]);
  });

  test('among flags', () => {
    const help = (...lines) => flagsOf(['Usage: stopline report [options]', ...lines].join('\n  '));
    const then = help('--open  shows it', '--format <name>  how (choices: "md", "csv")');
    const now = help(
      '--open <with>  not --gone',
      '--format <name>  how (choices: "md", "pdf")',
      '--new  more',
    );
    expect(missingFrom(now, then)).toEqual(['--format "csv"', '--open']);
  });

  test('among fields', () => {
    const then = fieldsOf({ records: [{ id: 'a', attempt: 1, tags: [] }] });
    const now = fieldsOf({ records: [{ attempt: '1', tags: ['new'], more: 1 }] });
    expect(missingFrom(now, then)).toEqual(['.records[].attempt: number', '.records[].id: string']);
  });

  test('among suite keys', () => {
    const changed = structuredClone(SCHEMA);
    const { properties } = changed.properties.site;
    properties.folder = properties.cwd;
    delete properties.cwd;
    expect(missingFrom(keysOf(changed), keysOf(SCHEMA))).toEqual(['.site.cwd', '.site.cwd: string']);
  });
});
