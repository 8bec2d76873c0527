import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { browserCandidates } from '../../harness/browser/chromium/find.js';
import { SharedBrowser } from '../../harness/browser/chromium/shared-browser.js';
import { WITHOUT_UNUSED_FEATURES } from '../../harness/browser/chromium/unused-features.js';

const featuresIn = (argument: string) => argument.split('=')[1].split(',');

test('every feature that Playwright turns off stays off', async () => {
  const server = await chromium.launchServer({ executablePath: browserCandidates()[0], host: '127.0.0.1' });
  const theirs = server.process().spawnargs.find((argument) => argument.startsWith('--disable-features='));
  await server.close();
  expect(featuresIn(WITHOUT_UNUSED_FEATURES)).toEqual(expect.arrayContaining(featuresIn(theirs)));
});

test('no browser is started after the run has closed its own', async () => {
  const shared = new SharedBrowser(false);
  expect((await shared.get()).isConnected()).toBe(true);
  await shared.close();
  await expect(shared.get()).rejects.toThrow('closed');
});
