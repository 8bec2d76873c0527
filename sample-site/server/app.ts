import path from 'node:path';
import express, { type Express } from 'express';
import { apiRoutes } from './api-routes.js';
import { createClock } from './clock.js';
import { securityHeaders } from './headers.js';
import { pageRoutes } from './page-routes.js';
import type { Parts } from './parts.js';
import { BUILD_FOLDER, PUBLIC_FOLDER } from './paths.js';
import { answerWithRefusal, Refusal } from './refusal.js';
import { createSandboxes } from './sandboxes.js';
import { renewSession } from './sessions.js';
import type { Settings } from './settings.js';
import { createState, type SiteState, type StateOf } from './state.js';

export type AppSettings = Pick<Settings, 'release' | 'revision' | 'startsAt' | 'sandboxes'>;

export function createApp(settings: AppSettings, parts: Parts): Express {
  const freshState = (): SiteState => createState(createClock(settings.startsAt));
  const sharedState = freshState();
  const sandboxes = settings.sandboxes ? createSandboxes(freshState) : undefined;
  const stateOf: StateOf = (request) => sandboxes?.find(request) ?? sharedState;

  const app = express();
  app.disable('x-powered-by');
  app.disable('etag');
  app.use(securityHeaders, ...parts.middleware);

  app.use('/assets', express.static(path.join(BUILD_FOLDER, 'assets')), express.static(PUBLIC_FOLDER));

  // Everything below depends on the session, the language or the clock.
  app.use((_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  });
  app.use(express.json({ limit: '4kb' }));

  app.get('/health/version', (_request, response) => {
    response.json({ release: settings.release, revision: settings.revision });
  });
  if (sandboxes) app.use('/sandbox', sandboxes.controls);
  app.use((request, response, next) => {
    renewSession(stateOf(request), request, response);
    next();
  });
  app.use('/api', apiRoutes(stateOf, parts));
  app.use(pageRoutes(stateOf, parts));
  app.use(() => {
    throw new Refusal('NOT_FOUND');
  });
  app.use(answerWithRefusal);
  return app;
}
