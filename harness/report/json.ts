import { FORMAT_VERSION } from '../store/layout.js';
import type { Format } from './format.js';
import { summarize } from './summary.js';

export const json: Format = ({ runDir, records, problems }) =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, runDir, ...summarize(records), problems, records }, undefined, 2)}\n`;
