import path from 'node:path';
import { SiteProcess } from '../../harness/run/site/process.js';
import { ROOT } from './cli.js';

const SHOPS = path.resolve(ROOT, process.env.SHOPS_DIR ?? 'tests/frameworks');

/** How a suite's `site` starts each of the shops that `tests/frameworks/README.md` describes. */
export const SHOP_SITES = {
  next: { start: 'node run.js start', cwd: path.join(SHOPS, 'next') },
  'next dev': { start: 'node run.js dev', cwd: path.join(SHOPS, 'next') },
  trpc: { start: 'node server.js', cwd: path.join(SHOPS, 'trpc') },
  sveltekit: { start: 'node start.js', cwd: path.join(SHOPS, 'sveltekit') },
};

/** Starts a shop on a free port. `fault` applies to every page whose address names none. */
export async function startShop(name: keyof typeof SHOP_SITES, fault = '') {
  const { start, cwd } = SHOP_SITES[name];
  const site = { url: 'http://127.0.0.1:{port}', cwd, env: { SHOP_FAULT: fault } };
  const server = await SiteProcess.start(site, start, 120_000, new AbortController().signal);
  const url = server.url.origin;
  return {
    url,
    cwd,
    /** The server's own list, for one value of the header `x-sandbox`. */
    async orders(sandbox = '') {
      const reply = await fetch(`${url}/orders`, { headers: { 'x-sandbox': sandbox } });
      return (await reply.json()).orders;
    },
    close: () => server.stop(),
  };
}
