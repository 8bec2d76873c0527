import type { FormatName } from '../results.js';
import type { Format } from './format.js';

/** Each format by the name that `--format` takes. Only the one that is asked for is loaded. */
export const FORMATS = {
  md: async () => (await import('./markdown.js')).markdown,
  csv: async () => (await import('./csv.js')).csv,
  json: async () => (await import('./json.js')).json,
  junit: async () => (await import('./junit.js')).junit,
  html: async () => (await import('./html/index.js')).html,
} satisfies Record<FormatName, () => Promise<Format>>;
