import type { Parts } from '../server/parts.js';
import type * as patches from './page/index.js';

export type PatchName = keyof typeof patches;

export interface Fault {
  description: string;
  /** The server's parts to replace, given the ones in use. */
  server?: (parts: Parts) => Partial<Parts>;
  /** The function in `page/` that each page runs before its own script. */
  page?: PatchName;
}
