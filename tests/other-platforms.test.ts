import { EventEmitter } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ProcessTree } from '../harness/base/system/process-tree.js';
import { ChangeNotifier } from '../harness/base/waiting.js';
import { browserCandidates } from '../harness/browser/chromium/find.js';
import { Catalog } from '../harness/browser/tools/catalog.js';
import { project } from './support/cli.js';

// Neither Windows nor a Chromium with tool ids can be had where these tests run. They cover only our side.

function asWindows(files: Record<string, string>) {
  const dir = project(files);
  for (const name of Object.keys(files)) chmodSync(path.join(dir, name), 0o755);
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
  return dir;
}

test('on Windows, Edge is found after Chrome', () => {
  const files = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
  const dir = asWindows(Object.fromEntries(files.map((file) => [file, ''])));
  expect(browserCandidates({ 'PROGRAMFILES(X86)': dir })).toEqual(files.map((file) => path.join(dir, file)));
});

test.each([
  ['', false],
  ['setInterval(() => {}, 1000)', true],
])('on Windows, `taskkill` gets only the id of a running process: %j', async (code, isKilled) => {
  const dir = asWindows({ taskkill: '#!/bin/sh\ntouch "$0.called"; kill $2\n' });
  vi.stubEnv('PATH', dir + path.delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const tree = new ProcessTree(process.execPath, ['-e', code], {}, []);
  if (!isKilled) await tree.exited;
  await tree.stop();
  expect(existsSync(path.join(dir, 'taskkill.called'))).toBe(isKilled);
});

test("a newer browser's tool is called and removed by its id, and keeps its output schema and hints", async () => {
  const cdp = Object.assign(new EventEmitter(), {
    send: vi.fn<() => unknown>(() => Promise.resolve({ invocationId: '1' })),
  });
  const catalog = new Catalog(new ChangeNotifier());
  await catalog.attach(cdp, 'document');
  const tool = { name: 'dump', description: '', frameId: 'f', outputSchema: { type: 'object' } };
  for (const toolId of ['old', 'new'])
    cdp.emit('WebMCP.toolsAdded', { tools: [{ ...tool, toolId, annotations: { debugging: true } }] });
  cdp.emit('WebMCP.toolsRemoved', { tools: [{ ...tool, toolId: 'old' }] });
  expect(catalog.tools()).toMatchObject([{ outputSchema: { type: 'object' }, hints: { debugging: true } }]);
  catalog.invoke(catalog.find('dump'), {});
  expect(cdp.send).toHaveBeenLastCalledWith('WebMCP.invokeTool', { frameId: 'f', toolId: 'new', input: {} });
});
