import type { Route } from '../shared/routes.js';
import { eventPage } from './pages/event.js';
import { eventsPage } from './pages/events.js';
import { notFoundPage } from './pages/problem.js';
import { registerPage } from './pages/register.js';
import { registrationsPage } from './pages/registrations.js';
import { savedPage } from './pages/saved.js';
import { startRouter, type Page } from './router.js';

async function loadPage(route: Route, signal: AbortSignal): Promise<Page> {
  switch (route.page) {
    case 'events':
      return eventsPage(signal);
    case 'event':
      return eventPage(route.eventId);
    case 'register':
      return registerPage(route.eventId);
    case 'registrations':
      return registrationsPage(signal);
    case 'saved':
      return savedPage();
    case 'not-found':
      return notFoundPage();
  }
}

await startRouter(loadPage);
