// Prints the seconds from opening a report until its search has narrowed the grid. Usage: open-report.js BROWSER FILE
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [executablePath, file = ''] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
const start = performance.now();
await page.goto(pathToFileURL(file).href);
await page.locator('#search').fill('9999-');
await page.locator('[role=status]', { hasText: /^1 of/ }).waitFor();
console.log((performance.now() - start) / 1000);
await browser.close();
