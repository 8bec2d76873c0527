import { Router, type Request } from 'express';
import { z } from 'zod';
import { MINUTE, taipeiTime } from './clock.js';
import { parseInput, Refusal } from './refusal.js';
import type { SiteState } from './state.js';

const HEADER = 'x-sandbox';
export const MAX_SANDBOXES = 256;

const TEN_YEARS_IN_MINUTES = 10 * 365 * 24 * 60;
const clockInput = z.strictObject({ advanceMinutes: z.number().min(0).max(TEN_YEARS_IN_MINUTES) });

export interface Sandboxes {
  /** The private state that the request's header names, made on first use. */
  find(request: Request): SiteState | undefined;
  controls: Router;
}

export function createSandboxes(freshState: () => SiteState): Sandboxes {
  // A Map keeps insertion order, so re-inserting on each use leaves the least recently used one first.
  const states = new Map<string, SiteState>();

  function find(request: Request): SiteState | undefined {
    const id = request.get(HEADER);
    if (!id) return undefined;
    const state = states.get(id) ?? freshState();
    states.delete(id);
    states.set(id, state);
    const [oldest] = states.keys();
    if (states.size > MAX_SANDBOXES && oldest !== undefined) states.delete(oldest);
    return state;
  }

  function requireSandbox(request: Request): SiteState {
    const state = find(request);
    if (!state) throw new Refusal('INVALID_INPUT', [HEADER]);
    return state;
  }

  const controls = Router()
    .post('/clock', (request, response) => {
      const { clock } = requireSandbox(request);
      clock.advance(parseInput(clockInput, request.body).advanceMinutes * MINUTE);
      response.json({ now: taipeiTime(clock.now()) });
    })
    .post('/expire-sessions', (request, response) => {
      const { sessions } = requireSandbox(request);
      const expired = sessions.size;
      sessions.clear();
      response.json({ expired });
    });

  return { find, controls };
}
