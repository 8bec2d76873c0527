import { Router } from 'express';
import type { Fault } from './fault.js';

export const PAGE_FAULTS = {
  'page-throws': { description: "The page's script throws before any tool registers.", page: 'pageThrows' },
  'missing-tool': { description: 'get_event_details is never offered.', page: 'missingTool' },
  'renamed-tool': { description: 'save_event is offered as bookmark.', page: 'renamedTool' },
  'stale-catalog': {
    description: "Client-side navigation keeps the old route's tools and registers no new ones.",
    page: 'staleCatalog',
  },
  'narrow-schema': { description: "search_events' location enum has no taipei.", page: 'narrowSchema' },
  'renamed-parameter': {
    description: 'The imperative tools take id in place of eventId.',
    page: 'renamedParameter',
  },
  'details-throws': { description: 'get_event_details throws.', page: 'detailsThrows' },
  'details-hangs': { description: 'get_event_details never answers.', page: 'detailsHangs' },
  'read-only-writes': {
    description: 'get_event_details, marked read-only, also posts to /api/views.',
    page: 'readOnlyWrites',
    server: acceptPost('/api/views'),
  },
  'stale-seats': {
    description: "The page shows another seat count than the tool's result.",
    page: 'staleSeats',
  },
  'no-undo': { description: 'Saving an event shows no Undo.', page: 'noUndo' },
  'early-write': { description: 'Preparing a registration also registers, at once.', page: 'earlyWrite' },
  'late-write': { description: 'Preparing a registration also registers, 30 s later.', page: 'lateWrite' },
  'exit-write': {
    description: 'A prepared registration is sent when the visitor leaves the page.',
    page: 'exitWrite',
    // A page that is going away has no time to fetch an intent, so the server lets this one write through.
    server: ({ spendIntent }) => ({
      spendIntent: (state, token, claim) =>
        token === 'on-exit' ? undefined : spendIntent(state, token, claim),
    }),
  },
  'early-cancel': { description: 'Preparing a cancellation also cancels.', page: 'earlyCancel' },
  'draft-write': {
    description: 'Preparing a registration posts the form to /api/drafts.',
    page: 'draftWrite',
    server: acceptPost('/api/drafts'),
  },
  'hidden-dialog': { description: 'The cancellation dialog is transparent.', page: 'hiddenDialog' },
  'covered-button': { description: 'An overlay covers Confirm registration.', page: 'coveredButton' },
  'empty-form': {
    description: 'Preparing a registration answers well but leaves the visible fields empty.',
    page: 'emptyForm',
  },
  'self-confirming': {
    description: 'The page presses Confirm registration itself after preparing.',
    page: 'selfConfirming',
  },
  'dead-button': { description: 'Confirm registration does nothing.', page: 'deadButton' },
  'double-submit': { description: 'The final write is sent twice.', page: 'doubleSubmit' },
  'wrong-values': {
    description: 'The final registration carries another email address.',
    page: 'wrongValues',
  },
  'decline-writes': { description: 'Not now registers.', page: 'declineWrites' },
} satisfies Record<string, Fault>;

function acceptPost(path: string): Fault['server'] {
  return ({ middleware }) => ({
    middleware: [
      ...middleware,
      Router().post(path, (_request, response) => {
        response.status(201).json({});
      }),
    ],
  });
}
