import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

export const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    workers: { type: 'string', default: String(Math.min(8, 2 * availableParallelism())) },
    'webmcp-tools': { type: 'string' },
    only: { type: 'string', multiple: true },
  },
});
