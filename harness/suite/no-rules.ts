import type { Rules } from './schema/suite.js';

/** What judges a trace when there is no suite. */
export const NO_RULES: Rules = { tools: {}, gates: {}, writes: { ignore: [], also: [] } };
