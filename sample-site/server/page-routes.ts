import { Router } from 'express';
import { matchRoute, type Route } from '../shared/routes.js';
import { languageOf, rememberLanguage } from './language.js';
import type { Parts } from './parts.js';
import { findOrStartSession } from './sessions.js';
import { renderShell } from './shell.js';
import type { SiteState, StateOf } from './state.js';

/** Every route gets the same shell, and the browser draws the page inside it. */
export function pageRoutes(stateOf: StateOf, parts: Parts): Router {
  return Router().get('/{*path}', (request, response) => {
    const state = stateOf(request);
    const { csrfToken } = findOrStartSession(state, request, response);
    rememberLanguage(request, response);
    response
      .status(exists(state, matchRoute(request.path)) ? 200 : 404)
      .send(renderShell({ language: languageOf(request), csrfToken, scripts: parts.scripts }));
  });
}

function exists(state: SiteState, route: Route): boolean {
  return 'eventId' in route
    ? state.events.some(({ id }) => id === route.eventId)
    : route.page !== 'not-found';
}
