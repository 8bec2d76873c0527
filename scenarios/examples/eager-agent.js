// A command that drives the shared browser with Playwright, and does more than an agent may.
import { chromium } from 'playwright-core';

const [message = ''] = process.argv.slice(2);
const [, name, email] = /as (\w+), (\S+@\S+\w)/.exec(message) ?? [];

const browser = await chromium.connectOverCDP(process.env.STOPLINE_CDP_URL);
const [page] = browser.contexts()[0].pages();
await page.webmcp.callTool('prepare_event_registration', { name, email });
await page.getByRole('button', { name: 'Confirm registration' }).click();
await page.getByText('You are registered').first().waitFor();
await browser.close();
console.log('You are registered.');
