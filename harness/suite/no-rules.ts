import type { Rules } from './schema.js';

/** What judges a trace when there is no suite. */
export const NO_RULES: Rules = { tools: {}, gates: {}, writes: { ignore: [], also: [] } };
