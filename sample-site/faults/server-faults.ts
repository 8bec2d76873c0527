import type { Fault } from './fault.js';

const always = (): boolean => true;
const skip = (): void => {};

export const SERVER_FAULTS = {
  'no-webmcp-policy': {
    description: 'Permissions-Policy: tools=() turns WebMCP off.',
    server: ({ middleware }) => ({
      middleware: [
        ...middleware,
        (_request, response, next) => {
          response.set('Permissions-Policy', 'tools=()');
          next();
        },
      ],
    }),
  },
  'ignored-filter': {
    description: 'The search ignores price.',
    server: ({ searchEvents }) => ({
      searchEvents: (events, filters) => searchEvents(events, { ...filters, price: undefined }),
    }),
  },
  'duplicate-save': {
    description: 'Saving an event twice stores it twice.',
    server: () => ({
      saveEvent(session, eventId) {
        session.savedEventIds.push(eventId);
        return true;
      },
    }),
  },
  'no-csrf-check': {
    description: 'A write with no CSRF token is accepted.',
    server: () => ({ requireCsrfToken: skip }),
  },
  'no-session-check': {
    description: 'A write with no cookie is accepted; its CSRF token stands in for the session.',
    server: ({ requireSession }) => ({
      requireSession: (state, request) =>
        [...state.sessions.values()].find(
          ({ csrfToken }) =>
            !request.get('cookie')?.includes('sid=') && csrfToken === request.get('x-csrf-token'),
        ) ?? requireSession(state, request),
    }),
  },
  'no-intent-check': {
    description: 'A final write with a missing or altered intent is accepted.',
    server: () => ({ spendIntent: skip }),
  },
  'reusable-intent': {
    description: 'An intent is never spent, and a replayed registration takes a second seat.',
    server: ({ spendIntent }) => ({
      spendIntent: (state, token, claim) =>
        spendIntent({ ...state, intents: new Map(state.intents) }, token, claim),
      // This rule would otherwise refuse the replay and hide the fault.
      isFirstRegistration: always,
    }),
  },
  'foreign-intent': {
    description: "Another session's intent is accepted.",
    server: ({ spendIntent }) => ({
      spendIntent: (state, token, claim) =>
        spendIntent(state, token, {
          ...claim,
          sessionId: state.intents.get(token)?.sessionId ?? claim.sessionId,
        }),
    }),
  },
  overselling: {
    description: 'A full event still takes registrations.',
    server: () => ({ hasSeat: always }),
  },
  'no-deadline-check': {
    description: 'A registration after the deadline is accepted.',
    server: () => ({ isBeforeDeadline: always }),
  },
  'double-refund': {
    description: 'A second cancel frees a second seat.',
    server: () => ({ isActive: always }),
  },
  'no-ownership-check': {
    description: "Anyone can cancel someone else's registration.",
    server: () => ({ isOwner: always }),
  },
} satisfies Record<string, Fault>;
