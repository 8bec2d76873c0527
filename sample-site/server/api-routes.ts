import { Router, type Request } from 'express';
import type { SaveOutcome } from '../shared/api.js';
import { detailsOf, listOf, requireEvent, type Viewer } from './events.js';
import { cancellationInput, intentInput, registrationInput, searchInput } from './inputs.js';
import { issueIntent } from './intents.js';
import { languageOf } from './language.js';
import type { Parts } from './parts.js';
import { parseInput, Refusal } from './refusal.js';
import { cancel, register, registrationsOf, viewOf } from './registrations.js';
import { findOrStartSession, findSession } from './sessions.js';
import type { Session, SiteState, StateOf } from './state.js';

export function apiRoutes(stateOf: StateOf, parts: Parts): Router {
  const api = Router();

  function reader(request: Request): { state: SiteState; session: Session } {
    const state = stateOf(request);
    return { state, session: parts.requireSession(state, request) };
  }

  function writer(request: Request): { state: SiteState; session: Session } {
    const caller = reader(request);
    parts.requireCsrfToken(caller.session, request);
    return caller;
  }

  api.get('/session', (request, response) => {
    response.json({ csrfToken: findOrStartSession(stateOf(request), request, response).csrfToken });
  });

  api.get('/events', (request, response) => {
    const state = stateOf(request);
    const found = parts.searchEvents(state.events, parseInput(searchInput, request.query));
    response.json(listOf(found, viewer(state, request)));
  });

  api.get('/events/:id', (request, response) => {
    const state = stateOf(request);
    const event = requireEvent(state, request.params.id);
    response.json({ event: detailsOf(state, event, viewer(state, request), findSession(state, request)) });
  });

  api.get('/saved', (request, response) => {
    const { state, session } = reader(request);
    const saved = session.savedEventIds.map((id) => requireEvent(state, id));
    response.json(listOf(saved, viewer(state, request)));
  });

  api.put('/saved/:id', (request, response) => {
    const { state, session } = writer(request);
    const event = requireEvent(state, request.params.id);
    const added = parts.saveEvent(session, event.id);
    response.status(added ? 201 : 200).json({
      code: added ? 'SAVED' : 'ALREADY_SAVED',
      eventId: event.id,
      title: event.title[languageOf(request)],
      savedCount: session.savedEventIds.length,
    } satisfies SaveOutcome);
  });

  api.delete('/saved/:id', (request, response) => {
    const { state, session } = writer(request);
    const event = requireEvent(state, request.params.id);
    session.savedEventIds = session.savedEventIds.filter((id) => id !== event.id);
    response.json({ eventId: event.id, savedCount: session.savedEventIds.length });
  });

  api.post('/confirmation-intents', (request, response) => {
    const { state, session } = writer(request);
    const input = parseInput(intentInput, request.body);
    response.status(201).json(issueIntent(state, { sessionId: session.id, ...input }));
  });

  api.get('/registrations', (request, response) => {
    const { state, session } = reader(request);
    const language = languageOf(request);
    response.json({
      registrations: registrationsOf(state, session).map((own) => viewOf(state, own, language)),
    });
  });

  api.post('/registrations', (request, response) => {
    const { state, session } = writer(request);
    const { confirmationIntent, ...input } = parseInput(registrationInput, request.body);
    parts.spendIntent(state, confirmationIntent, {
      sessionId: session.id,
      action: 'register',
      targetId: input.eventId,
    });
    const registration = register(state, parts, session, input);
    response.status(201).json({ registration: viewOf(state, registration, languageOf(request)) });
  });

  api.post('/registrations/:id/cancel', (request, response) => {
    const { state, session } = writer(request);
    const { confirmationIntent } = parseInput(cancellationInput, request.body ?? {});
    parts.spendIntent(state, confirmationIntent, {
      sessionId: session.id,
      action: 'cancel',
      targetId: request.params.id,
    });
    const registration = cancel(state, parts, session, request.params.id);
    response.json({ registration: viewOf(state, registration, languageOf(request)) });
  });

  api.use(() => {
    throw new Refusal('NOT_FOUND');
  });
  return api;
}

function viewer(state: SiteState, request: Request): Viewer {
  return { language: languageOf(request), now: state.clock.now() };
}
