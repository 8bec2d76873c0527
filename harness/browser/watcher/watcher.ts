import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { matchesRequest } from '../../suite/patterns/request-pattern.js';
import type { Step } from '../../suite/schema/step.js';
import type { RequestEvent } from '../../trace/events.js';
import { WORKER_SOURCE } from '../in-page/sources.js';
import { labelOf, type PendingWork } from '../page/pending-work.js';
import type { SitePassword } from '../basic-auth.js';
import { readBody } from './body.js';
import { withHeader } from './forgery.js';
import type { WireReply } from './frameworks/decoder.js';
import { ActionNames } from './frameworks/next-names.js';
import { isForNoPage } from './harmless.js';
import { Proxy } from './proxy.js';
import { answer, relay, storedReply } from './reply.js';
import { ReplyLog } from './reply-log.js';
import { siteFailure } from './site-failure.js';
import { Upstream, type Outgoing } from './upstream.js';
import type { LoggedRequest, WriteLog } from './write-log.js';

export interface WatchOptions {
  site: URL;
  /** Added to every request to the site's origin, and to no other. */
  siteHeaders: Record<string, string>;
  password?: SitePassword | undefined;
  /** The site's own folder, where it is on this machine. */
  siteFolder?: string | undefined;
  selfSigned: boolean;
  /** If not empty, only these hosts and the site's own are allowed. */
  allowHosts: string[];
  /** Stores the reply to every write, since it is not yet known which are final. */
  keepsReplies?: boolean | undefined;
  /** Answers every write, or each request that it picks, with an empty success, and does not send it. */
  dryRun?: boolean | ((request: LoggedRequest) => boolean) | undefined;
  /** False stops a write at the proxy. */
  mayPass(write: LoggedRequest): boolean;
  onEnvironmentError(fault: EnvironmentError): void;
}

/** Sees a write before it is sent. It calls `send` to let it go, which resolves with the status. */
export type Interceptor = (write: LoggedRequest, send: () => Promise<number | undefined>) => Promise<unknown>;

/** A host that only the watcher answers. A request to it proves that the browser still uses the proxy. */
export const SENTINEL_HOST = 'stopline.invalid';
const SCRIPT_LIMIT_MS = 10_000;
const OWN_HEADER = 'x-stopline-own';

/** Why a request does not reach its server, and the reply that the page gets instead. */
type Stop = { cause: NonNullable<RequestEvent['stopped']>; status: number; body: unknown; type?: string };

const refusal = (cause: Stop['cause'], error: string): Stop => ({ cause, status: 403, body: { error } });
const HOST_REFUSED = refusal('allow-host', 'Stopline refused this host (--allow-host).');
const WRITE_BLOCKED = refusal('block-writes', 'Stopline stopped this write (--block-writes).');

/** Sits between one browser context and the network, and sees every request that leaves it. */
export class Watcher {
  readonly upstream: Upstream;
  /** The harness's own requests carry this, so that they are not taken for the page's. */
  readonly ownHeaders = { [OWN_HEADER]: randomUUID() };
  /** The URLs of all requests since the list was last cleared. */
  readonly seenUrls: string[] = [];
  /** Connections that have not yet carried a request. */
  readonly unusedConnections = new Set<object>();
  interceptor: Interceptor | undefined;
  #proxy: Proxy | undefined;
  #closed = false;
  readonly #replies = new ReplyLog();
  readonly #actionNames: ActionNames;
  readonly #faults: (Step<'fault'>['fault'] & { times: number })[] = [];

  constructor(
    readonly log: WriteLog,
    readonly pendingWork: PendingWork,
    readonly options: WatchOptions,
  ) {
    this.upstream = new Upstream(options.selfSigned ? options.site.hostname : undefined, options.password);
    this.#actionNames = new ActionNames(options.siteFolder);
  }

  /** Returns the proxy's address. */
  async start(): Promise<string> {
    this.#proxy = await Proxy.start({
      connectionOpened: (connection) => this.unusedConnections.add(connection),
      connectionUsed: (connection) => {
        if (this.unusedConnections.delete(connection)) this.pendingWork.changes.notify();
      },
      request: (url, request, response) =>
        void this.#handle(url, request, response).catch((error) => this.#fail(error)),
      upgrade: (url, request, socket, head) => void this.#upgrade(url, request, socket, head),
      failed: (error) => this.#fail(error),
    });
    return this.#proxy.url;
  }

  close(): void {
    this.#closed = true;
    this.#proxy?.close();
    this.upstream.close();
  }

  /** Makes the next matching requests fail without reaching the server. */
  inject(fault: Step<'fault'>['fault']): void {
    this.#faults.push({ ...fault, times: fault.times ?? 1 });
  }

  async #handle(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const method = request.method ?? 'GET';
    this.seenUrls.push(url.href);
    if (url.hostname === SENTINEL_HOST) return answer(request, response, 204);
    if (url.origin !== this.options.site.origin && isForNoPage(request.headers))
      return answer(request, response, 403);
    const { [OWN_HEADER]: mark, ...given } = request.headers;
    const headers = this.#withSiteHeaders(url, given);
    const pending = readBody(request).then((read): Outgoing => ({ method, url, headers, ...read }));
    if (mark === this.ownHeaders[OWN_HEADER]) {
      if (this.#refuses(url)) return answer(request, response, HOST_REFUSED.status, HOST_REFUSED.body);
      await this.#forward(await pending, request, response);
      return;
    }

    this.#actionNames.noteRequest(url);
    const passive = /^(?:image|font|audio|video|track)$/.test(String(headers['sec-fetch-dest']));
    if (!passive) this.pendingWork.begin(request, labelOf(method, url.href));
    try {
      const logged = await this.#record(method, url, pending);
      const stop = this.#stopFor(logged);
      if (stop) {
        Object.assign(logged.event(), { stopped: stop.cause, status: stop.status });
        return answer(request, response, stop.status, stop.body, stop.type);
      }
      this.#expectReplies(logged);
      const send = (): Promise<number | undefined> =>
        this.#forward(logged.outgoing, request, response, logged);
      await (logged.class.is === 'write' && this.interceptor ? this.interceptor(logged, send) : send());
    } finally {
      this.pendingWork.end(request);
    }
  }

  /** Resolves with the status once the reply has been relayed, or at once for a stream. */
  async #forward(
    outgoing: Outgoing,
    request: IncomingMessage,
    response: ServerResponse,
    logged?: LoggedRequest,
  ): Promise<number | undefined> {
    const isRead = logged?.class.is === 'read';
    const abandoned = new AbortController();
    // A write goes on when its page has gone, as it would without the proxy.
    if (isRead) response.once('close', () => response.writableEnded || abandoned.abort());
    const reportFailure = async (error: unknown): Promise<void> => {
      const fault = this.#closed ? undefined : await siteFailure(outgoing.url, this.options.site, error);
      if (fault) this.options.onEnvironmentError(fault);
    };
    const prelude = isWorkerScript(outgoing.headers) ? WORKER_SOURCE : undefined;
    const asked = prelude === undefined ? outgoing : withHeader(outgoing, 'accept-encoding', 'identity');
    let reply: IncomingMessage;
    try {
      reply = await this.upstream.send(asked, abandoned.signal);
    } catch (error) {
      if (abandoned.signal.aborted || this.#closed) return undefined;
      if (logged) logged.event().error = firstLineOf(error);
      await reportFailure(error);
      answer(request, response, 502, {
        error: `Stopline could not reach ${outgoing.url.host}: ${firstLineOf(error)}`,
      });
      return undefined;
    }
    const status = reply.statusCode ?? 502;
    this.log.trace.secrets.learnHeaders(reply.headers);
    const shouldLog = !isRead || (status >= 400 && outgoing.url.pathname !== '/favicon.ico');
    if (logged && shouldLog && !isFinal(logged)) logged.event().status = status;
    // Socket.IO answers an event in the reply to a later poll.
    const isPoll = isRead && outgoing.url.searchParams.has('EIO');
    const readsReply =
      logged?.class.is === 'write' && (this.#keepsReply(logged) || logged.decoded !== undefined);
    const passedOn = relay(reply, response, { keep: readsReply || isPoll, prelude, onBreak: reportFailure });
    const isStream = /event-stream|ndjson/.test(reply.headers['content-type'] ?? '');
    const bytes = (readsReply || isPoll) && !isStream ? ((await passedOn) ?? Buffer.alloc(0)) : undefined;
    if (bytes && isPoll) await this.#noteMessage(bytes, outgoing.url);
    if (bytes && readsReply) await this.#noteReply(logged, { status, headers: reply.headers, bytes });
    // A confirmation waits for its final write's status, so that is set only once the reply is read.
    if (logged && isFinal(logged)) logged.event().status = status;
    if (!isStream) await passedOn;
    return status;
  }

  async #upgrade(url: URL, request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    if (this.#refuses(url)) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const headers = this.#withSiteHeaders(url, request.headers);
    const address = new URL(url.href.replace(/^http/, 'ws'));
    const mayPass = async (body: Buffer): Promise<boolean> => {
      const key = Symbol();
      this.pendingWork.begin(key, labelOf('WS', url.href));
      try {
        const outgoing = Promise.resolve({ method: 'WS', url, headers, body });
        const frame = await this.#record('WS', address, outgoing);
        const stop = this.#stopFor(frame);
        if (stop) frame.event().stopped = stop.cause;
        else this.#expectReplies(frame);
        return !stop;
      } catch (error) {
        this.#fail(error);
        return false;
      } finally {
        this.pendingWork.end(key);
      }
    };
    const received = (data: Buffer): void => void this.#noteMessage(data, address);
    try {
      const { relaySocket } = await import('./socket-relay.js');
      await relaySocket({ url, headers, request, socket, head }, this.upstream, { mayPass, received });
    } catch {
      // The server refused the socket, so the page's handshake fails too.
      socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    }
  }

  #record(method: string, url: URL, pending: Promise<Outgoing>): Promise<LoggedRequest> {
    return this.log.record(method, url, pending, (id, request) =>
      this.#actionNames.nameOf(id, async (script) => {
        // The scripts of a staging site may be behind its login.
        const { cookie, authorization } = script.origin === request.url.origin ? request.headers : {};
        const headers = this.#withSiteHeaders(script, {
          ...(cookie && { cookie }),
          ...(authorization && { authorization }),
        });
        if (this.#refuses(script)) return '';
        const outgoing = { method: 'GET', url: script, headers, body: Buffer.alloc(0) };
        return (await this.upstream.sendAndRead(outgoing, SCRIPT_LIMIT_MS)).bytes.toString();
      }),
    );
  }

  #expectReplies(logged: LoggedRequest): void {
    if (logged.decoded && logged.class.is === 'write')
      this.#replies.expect(logged.decoded, logged.event().operations ?? [], this.#keepsReply(logged));
  }

  async #noteReply(logged: LoggedRequest, reply: WireReply): Promise<void> {
    const event = logged.event();
    if (this.#keepsReply(logged)) event.response = storedReply(reply);
    if (logged.decoded)
      await this.#replies.noteReply(logged.decoded, event.operations ?? [], reply, this.#keepsReply(logged));
  }

  async #noteMessage(data: Buffer, url: URL): Promise<void> {
    if (!this.#replies.isWaiting) return;
    await this.#replies.noteMessage(data.toString(), url).catch((error: unknown) => this.#fail(error));
    this.pendingWork.changes.notify();
  }

  #stopFor(logged: LoggedRequest): Stop | undefined {
    if (this.#refuses(logged.outgoing.url)) return HOST_REFUSED;
    const { dryRun } = this.options;
    if (typeof dryRun === 'function' ? dryRun(logged) : dryRun && logged.class.is === 'write') {
      const { text = {}, type } = logged.decoded?.decoder.emptyReply?.(logged.decoded.request) ?? {};
      return { cause: 'dry-run', status: 200, body: text, type };
    }
    const fault = this.#faults.find(
      ({ request, times }) => times > 0 && matchesRequest(request, logged.facts),
    );
    if (fault) {
      fault.times--;
      const body = fault.body ?? { error: 'The scenario made this request fail.' };
      return { cause: 'fault', status: fault.status, body };
    }
    return logged.class.is === 'write' && !this.options.mayPass(logged) ? WRITE_BLOCKED : undefined;
  }

  #keepsReply(logged: LoggedRequest): boolean {
    return isFinal(logged) || this.options.keepsReplies === true;
  }

  #refuses({ hostname }: URL): boolean {
    const { allowHosts, site } = this.options;
    return allowHosts.length > 0 && hostname !== site.hostname && !allowHosts.includes(hostname);
  }

  #withSiteHeaders(url: URL, headers: IncomingHttpHeaders): IncomingHttpHeaders {
    return url.origin === this.options.site.origin ? { ...headers, ...this.options.siteHeaders } : headers;
  }

  #fail(error: unknown): void {
    if (this.#closed) return;
    const message = `The write watcher failed, so writes may have gone unseen: ${firstLineOf(error)}`;
    this.options.onEnvironmentError(
      new EnvironmentError('watcher', message, 'Run it again. If it recurs, report it with this trace.'),
    );
  }
}

function isFinal({ class: kind }: LoggedRequest): boolean {
  return kind.is === 'write' && kind.final.length > 0;
}

/** A worker's own script, and not one that it imports. */
function isWorkerScript(headers: IncomingHttpHeaders): boolean {
  return String(headers['sec-fetch-dest']).endsWith('worker') && headers['sec-fetch-mode'] === 'same-origin';
}
