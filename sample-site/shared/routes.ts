export type Route =
  | { page: 'events' | 'registrations' | 'saved' | 'not-found' }
  | { page: 'event' | 'register'; eventId: string };

/** The server picks a status with this and the browser picks a page, so the two never disagree. */
export function matchRoute(pathname: string): Route {
  const path = pathname.replace(/\/$/, '');
  if (path === '' || path === '/events') return { page: 'events' };
  if (path === '/registrations') return { page: 'registrations' };
  if (path === '/saved') return { page: 'saved' };

  const [, eventId, register] = /^\/events\/([\w-]+)(\/register)?$/.exec(path) ?? [];
  if (eventId === undefined) return { page: 'not-found' };
  return { page: register ? 'register' : 'event', eventId };
}
