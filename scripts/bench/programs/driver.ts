// An agent for the benchmark. It attaches Playwright to the shared browser, and makes the call from there.
import { chromium } from 'playwright-core';
import { TOOL } from '../inputs.js';

export default async function answer({ cdpUrl }: { cdpUrl: string }): Promise<string> {
  const browser = await chromium.connectOverCDP(cdpUrl);
  const result = await browser.contexts()[0]?.pages()[0]?.webmcp.callTool(TOOL, {});
  await browser.close();
  const { event } = result as { event: { title: string; seatsLeft: number } };
  return `${event.title} has ${event.seatsLeft} seats left.`;
}
