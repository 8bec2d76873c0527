import path from 'node:path';
import express, { Router } from 'express';
import type { Parts } from '../server/parts.js';
import { BUILD_FOLDER } from '../server/paths.js';
import type { PatchName } from './fault.js';

const ENTRY = '/faults/chosen.js';

/** Serves a module that runs the chosen patches, and links it ahead of the site's own script. */
export function withPagePatches(parts: Parts, patches: PatchName[]): Parts {
  const source = ["import * as patches from './index.js';", ...patches.map((name) => `patches.${name}();`)];
  const routes = Router()
    .get(ENTRY, (_request, response) => {
      response.type('js').send(source.join('\n'));
    })
    .use('/faults', express.static(path.join(BUILD_FOLDER, 'faults', 'page')));
  return { ...parts, middleware: [...parts.middleware, routes], scripts: [ENTRY, ...parts.scripts] };
}
