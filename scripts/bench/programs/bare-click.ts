// The floor for a large page: it is loaded, and its button is found by role and pressed. Usage: bare-click.js BROWSER URL
import { chromium } from 'playwright-core';

const [executablePath, url = ''] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ['--enable-features=WebMCP'] });
const page = await browser.newPage();
await page.goto(url);
await page.evaluate(`document.querySelector('section').hidden = false`);
await page.getByRole('button', { name: 'Place order' }).click();
await page.locator('section').waitFor({ state: 'hidden' });
await browser.close();
console.log('pressed');
