import { unescape } from 'node:querystring';
import { getProxyForUrl } from 'proxy-from-env';
import type { Dispatcher } from 'undici';
import { messageOf } from '../errors.js';

export interface PostRequest {
  /** In place of POST. */
  method?: string;
  headers: [string, string][] | Record<string, string>;
  body: string | null;
  signal?: AbortSignal | null;
  redirect?: 'manual';
}

export interface PostResponse {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
}

export function isLoopback(hostname: string): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/** The proxy that the environment names for an address, or `''`. This machine is always reached directly. */
export function proxyFor(url: URL): string {
  return isLoopback(url.hostname) || url.hostname === '0.0.0.0' ? '' : getProxyForUrl(url.href);
}

/** By default a reply must begin within 300 s, which a slow model may not. The request's signal is its only limit. */
const withNoTimeLimit: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) =>
  dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
let direct: Dispatcher | undefined;

/** Posts and reads the whole reply. Unlike Node's own `fetch`, it honours the proxy variables. */
export async function post(url: URL, request: PostRequest): Promise<PostResponse> {
  const via = proxyFor(url);
  try {
    if (via !== '') return await postThrough(via, url, request);
    const undici = await import('undici');
    const dispatcher = (direct ??= new undici.Agent().compose(withNoTimeLimit));
    return await read(await undici.fetch(url, { method: 'POST', ...request, dispatcher }));
  } catch (error) {
    request.signal?.throwIfAborted();
    const route =
      via === '' ? '' : ` (through the proxy in ${url.protocol === 'https:' ? 'HTTPS' : 'HTTP'}_PROXY)`;
    throw new Error(messageOf(rootCause(error)) + route, { cause: error });
  }
}

async function postThrough(via: string, url: URL, request: PostRequest): Promise<PostResponse> {
  const undici = await import('undici');
  const hangUp = new AbortController();
  const signal = AbortSignal.any([hangUp.signal, ...(request.signal ? [request.signal] : [])]);
  const proxy = new undici.ProxyAgent({
    uri: via,
    // Many proxies open tunnels to port 443 alone, so plain HTTP is sent as a plain request.
    proxyTunnel: false,
    // By default undici retries forever when a proxy hangs up on a CONNECT request.
    clientFactory: (origin, options) =>
      new undici.Pool(origin, options).on('disconnect', (_origin, _targets, error) => {
        if (error.code === 'UND_ERR_SOCKET') hangUp.abort(error);
      }),
  });
  try {
    const dispatcher = proxy.compose(withNoTimeLimit);
    return await read(await undici.fetch(url, { method: 'POST', ...request, signal, dispatcher }));
  } finally {
    await proxy.destroy();
  }
}

async function read(
  response: Pick<Response, 'ok' | 'status' | 'text'> & { headers: Iterable<[string, string]> },
): Promise<PostResponse> {
  const { ok, status, headers } = response;
  return { ok, status, headers: new Headers([...headers]), text: await response.text() };
}

/** `fetch` says only that it failed. The reason is the innermost `cause`. */
function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

/** The password in an address, and `user:password` in base64, as HTTP basic auth sends it. */
export function basicLoginOf({ username, password }: URL): { password: string; encoded: string } | undefined {
  if (username === '' && password === '') return undefined;
  const [user, plain] = [unescape(username), unescape(password)];
  return { password: plain, encoded: Buffer.from(`${user}:${plain}`).toString('base64') };
}
