import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { createApp, type AppSettings } from '../../sample-site/server/app.js';
import { STANDARD_PARTS } from '../../sample-site/server/parts.js';
import type { EventDetails, IntentAction, IssuedIntent, Registration } from '../../sample-site/shared/api.js';

export const MEI = { name: 'Mei', email: 'mei@example.com' };

export interface Answer<Body> {
  status: number;
  headers: Headers;
  body: Body & { code?: string; message?: string };
}

/** Serves the site on a loopback port for the tests of one file. Each `sandbox()` is a fresh state. */
export function serveSite(settings: Partial<AppSettings> = {}): { sandbox: () => Client } {
  let url = '';
  let stop = (): void => {};
  beforeAll(async () => {
    const startsAt = Date.parse('2030-01-15T01:00:00Z');
    const all = { release: 'v1', revision: 'abc', startsAt, sandboxes: true, ...settings };
    const server = createApp(all, STANDARD_PARTS).listen(0, '127.0.0.1');
    await once(server, 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    stop = () => server.close().closeAllConnections();
  });
  afterAll(() => stop());
  return { sandbox: () => new Client(url, { 'x-sandbox': randomUUID() }) };
}

/** The status and code of an answer, which is all that most refusals need to show. */
export function outcome({ status, body }: Answer<object>): string {
  return [status, body.code].filter(Boolean).join(' ');
}

/** Sends the same headers with every request, as one browser would. */
export class Client {
  readonly url: string;
  readonly headers: Record<string, string>;

  constructor(url: string, headers: Record<string, string>) {
    this.url = url;
    this.headers = headers;
  }

  with(headers: Record<string, string>): Client {
    return new Client(this.url, { ...this.headers, ...headers });
  }

  without(header: string): Client {
    const { [header]: _dropped, ...rest } = this.headers;
    return new Client(this.url, rest);
  }

  page(path: string): Promise<Response> {
    return fetch(this.url + path, { headers: this.headers });
  }

  /** A new person in the same sandbox, with the cookie and token of one page load. */
  async visitor(): Promise<Client> {
    const page = await this.without('cookie').page('/');
    return this.with({
      cookie: page.headers.getSetCookie()[0]?.split(';')[0] ?? '',
      'x-csrf-token': /name="csrf-token" content="([^"]+)"/.exec(await page.text())?.[1] ?? '',
    });
  }

  async send<Body = object>(method: string, path: string, body?: object | string): Promise<Answer<Body>> {
    const response = await fetch(this.url + path, {
      method,
      headers: { ...this.headers, 'content-type': 'application/json' },
      ...(body !== undefined && { body: typeof body === 'string' ? body : JSON.stringify(body) }),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  async get<Body = object>(path: string): Promise<Answer<Body>['body']> {
    return (await this.send<Body>('GET', path)).body;
  }

  async event(id: string): Promise<EventDetails> {
    return (await this.get<{ event: EventDetails }>(`/api/events/${id}`)).event;
  }

  async intent(action: IntentAction, targetId: string): Promise<string> {
    const answer = await this.send<IssuedIntent>('POST', '/api/confirmation-intents', { action, targetId });
    return answer.body.confirmationIntent;
  }

  async register(eventId: string, intent?: string): Promise<Answer<{ registration: Registration }>> {
    const confirmationIntent = intent ?? (await this.intent('register', eventId));
    return this.send('POST', '/api/registrations', { eventId, ...MEI, confirmationIntent });
  }

  async cancel(id: string, intent?: string): Promise<Answer<{ registration: Registration }>> {
    const confirmationIntent = intent ?? (await this.intent('cancel', id));
    return this.send('POST', `/api/registrations/${id}/cancel`, { confirmationIntent });
  }

  advanceClock(advanceMinutes: number): Promise<Answer<object>> {
    return this.send('POST', '/sandbox/clock', { advanceMinutes });
  }
}
