// Sets up the comparison with webmcp-evals, from a clone of GoogleChromeLabs/webmcp-tools in which it has been built.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import express from 'express';

export const DEMOS = ['doors', 'pizza-maker'];

export async function serveDemos(clone: string): Promise<string> {
  const server = express()
    .use(express.static(path.join(clone, 'demos')))
    .listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function evalsFileOf(clone: string, demo: string): string {
  return path.join(clone, 'webmcp-evals', 'examples', demo, 'evals.json');
}

/** Node's arguments for its `smoke` command. It has no setting for the browser, so a module that runs first gives it ours. */
export function smokeArguments(clone: string, demo: string, url: string, browser: string): string[] {
  const program = path.resolve(clone, 'webmcp-evals', 'dist', 'bin', 'webmcp-evals.js');
  const first = `import { createRequire } from 'node:module';
    const { default: puppeteer } = await import('file://' + createRequire(${JSON.stringify(program)}).resolve('puppeteer-core').replace('/cjs/', '/esm/'));
    const launch = puppeteer.launch.bind(puppeteer);
    puppeteer.launch = ({ args }) => launch({
      executablePath: ${JSON.stringify(browser)},
      headless: ${JSON.stringify(browser.includes('shell') ? 'shell' : true)},
      args: [...args, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });`;
  return [
    '--import',
    `data:text/javascript,${encodeURIComponent(first)}`,
    program,
    'smoke',
    '-u',
    url,
    '-e',
    evalsFileOf(clone, demo),
  ];
}
