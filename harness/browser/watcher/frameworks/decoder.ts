import type { IncomingHttpHeaders } from 'node:http';
import type { Operation, PlainReply } from '../../../trace/operation.js';

/** A request, or a WebSocket frame with the method `WS`. */
export interface WireRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  /** JSON and forms as data, and other text as text. */
  body: unknown;
}

export interface WireReply {
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed. */
  bytes: Buffer;
}

export interface DecodedOperation extends Omit<Operation, 'protocol'> {
  /** In a batch, its own part of the body, which is what a pattern's `body` is matched against. */
  body?: unknown;
  /** For a reply that comes in a later message: the key under which `replies` will give it. */
  replyKey?: string | undefined;
}

export interface DecodeContext {
  /** The operations that the suite names. */
  namedInSuite: ReadonlySet<string>;
  /** The name of the Next.js server action with this id, if it can be found. */
  actionName(id: string, request: WireRequest): Promise<string | undefined>;
}

type Eventually<T> = T | Promise<T>;

/** Reads one framework's wire format. */
export interface Decoder {
  protocol: Operation['protocol'];
  /** Undefined for a request in another format. An empty list means that it only keeps a connection going. */
  request(request: WireRequest, context: DecodeContext): Eventually<DecodedOperation[] | undefined>;
  /** The reply to each operation. Undefined if the reply is plain HTTP, such as a page; it throws if it is broken. */
  reply?(reply: WireReply, request: WireRequest): Eventually<(PlainReply | undefined)[] | undefined>;
  /** The replies in a message that the server sent over a socket or a long poll, each with its `replyKey`. */
  replies?(text: string, url: URL): Eventually<[key: string, reply: PlainReply][]>;
  /** A success with an empty object as its value, for a request that is not let through. */
  emptyReply?(request: WireRequest): { type: string; text: string };
  /** For a body that hides its arguments from a plain edit: a copy in which `edit` has changed them, as JSON. */
  editInput?(request: WireRequest, edit: (json: Buffer) => Buffer): Promise<Buffer | undefined>;
}

export function redirectTo(location: unknown): PlainReply {
  return { status: 303, body: { location } };
}

/** The same for a socket's HTTP and WebSocket addresses. */
export function replyKeyOf(id: unknown, url: URL): string {
  return `${url.host}${url.pathname} ${String(id)}`;
}

/** An operation's `input`. */
export function inputOf(args: unknown[]): unknown {
  return args.length === 1 ? args[0] : args;
}

/** A reply may refer to one value many times, so a small one can stand for a huge tree. */
const MAX_VALUES = 100_000;

/** A codec's result as JSON data. It throws for a value that contains itself or is too large. */
export function toPlain(value: unknown): unknown {
  let values = 0;
  const text = JSON.stringify(value, (_key, item: unknown) => {
    if (++values > MAX_VALUES) throw new RangeError('The value is too large.');
    if (item instanceof Map) return Object.fromEntries(item as Map<string, unknown>);
    if (item instanceof Set) return [...(item as Set<unknown>)];
    if (item instanceof Error) return { message: item.message };
    return typeof item === 'bigint' ? String(item) : item;
  });
  return text === undefined ? undefined : JSON.parse(text);
}
