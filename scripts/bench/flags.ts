import { parseArgs } from 'node:util';

const workers = new URL('../../modules/run/plan/workers.js', import.meta.url).href;
const { DEFAULT_WORKERS } = (await import(workers)) as { DEFAULT_WORKERS: number };

export const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    workers: { type: 'string', default: String(DEFAULT_WORKERS) },
    'webmcp-tools': { type: 'string' },
    only: { type: 'string', multiple: true },
  },
});
