// The floor that Stopline is held against: a fresh context, a page load and one tool call, with nothing checked
// or kept. Usage: bare-loop.js BROWSER WORKERS TOOL URL…
import { chromium } from 'playwright-core';

const [executablePath, workers, toolName = '', ...urls] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ['--enable-features=WebMCP'] });

async function call(url: string): Promise<string> {
  const context = await browser.newContext();
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  const offered = new Promise<string>((resolve) =>
    cdp.on('WebMCP.toolsAdded', ({ tools }) => {
      const tool = tools.find(({ name }) => name === toolName);
      if (tool) resolve(tool.frameId);
    }),
  );
  const answered = new Promise<string>((resolve) =>
    cdp.on('WebMCP.toolResponded', ({ status }) => resolve(status)),
  );
  await cdp.send('WebMCP.enable');
  await page.goto(url, { waitUntil: 'domcontentloaded' });
  await cdp.send('WebMCP.invokeTool', { frameId: await offered, toolName, input: {} });
  const status = await answered;
  await context.close();
  return status;
}

let completed = 0;
async function work(): Promise<void> {
  for (let url = urls.shift(); url !== undefined; url = urls.shift())
    if ((await call(url)) === 'Completed') completed++;
}

await Promise.all(Array.from({ length: Number(workers) }, work));
await browser.close();
console.log(completed);
