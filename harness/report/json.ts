import { FORMAT_VERSION } from '../store/layout.js';
import type { Format } from './format.js';
import { summarize } from './summary.js';

export const json: Format = ({ runDir, records }) =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, runDir, ...summarize(records), records }, undefined, 2)}\n`;
