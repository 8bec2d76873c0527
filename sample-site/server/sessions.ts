import type { Request, Response } from 'express';
import { DAY } from './clock.js';
import { readCookie, writeCookie } from './cookies.js';
import { Refusal } from './refusal.js';
import type { Session, SiteState } from './state.js';
import { createToken, dropExpired, isSameToken } from './tokens.js';

const COOKIE = 'sid';
const LIFETIME = 7 * DAY;

export function findSession(state: SiteState, request: Request): Session | undefined {
  const session = state.sessions.get(readCookie(request, COOKIE) ?? '');
  return session && session.expiresAt > state.clock.now() ? session : undefined;
}

export function requireSession(state: SiteState, request: Request): Session {
  const session = findSession(state, request);
  if (!session) throw new Refusal('SESSION_EXPIRED');
  return session;
}

export function findOrStartSession(state: SiteState, request: Request, response: Response): Session {
  const found = findSession(state, request);
  if (found) return found;

  const now = state.clock.now();
  dropExpired(state.sessions, now);
  const session = {
    id: createToken(),
    csrfToken: createToken(),
    expiresAt: now + LIFETIME,
    savedEventIds: [],
  };
  state.sessions.set(session.id, session);
  writeCookie(response, COOKIE, session.id, LIFETIME);
  return session;
}

/** A session lasts a week from its last use, in the server and in the cookie. */
export function renewSession(state: SiteState, request: Request, response: Response): void {
  const session = findSession(state, request);
  if (!session) return;
  session.expiresAt = state.clock.now() + LIFETIME;
  writeCookie(response, COOKIE, session.id, LIFETIME);
}

export function requireCsrfToken(session: Session, request: Request): void {
  if (!isSameToken(request.get('x-csrf-token') ?? '', session.csrfToken)) throw new Refusal('CSRF_INVALID');
}
