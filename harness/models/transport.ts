import { messageOf } from '../base/errors.js';
import { parseJson, valueAt } from '../base/json.js';
import { quoteLongNumbers } from '../base/long-numbers.js';
import { post, type PostResponse } from '../base/system/network.js';

/** A request that got no reply, or one with an error in it. */
export class RequestFailure extends Error {
  constructor(
    /** The reply's body, or the connection's error. */
    readonly body: string,
    /** Missing where the connection failed. */
    readonly status?: number,
    readonly headers = new Headers(),
  ) {
    super('The request failed.');
  }
}

const EMPTY_KEY = /^(?:Bearer)?$/;

/** The `fetch` that the SDK uses. It keeps the last bodies, and gives every provider's failures one form. */
export class Transport {
  /** The body of the last request. */
  sent = '';
  /** The body of the last reply. */
  received = '';

  readonly fetch: typeof fetch = async (url, init) => {
    this.sent = typeof init?.body === 'string' ? init.body : '';
    const headers = [...new Headers(init?.headers)].filter(([, value]) => !EMPTY_KEY.test(value));
    let response: PostResponse;
    try {
      // Following a redirect would send the key to another host.
      const request = { headers, body: this.sent, signal: init?.signal ?? null, redirect: 'manual' } as const;
      response = await post(new URL(url instanceof Request ? url.url : url), request);
      this.received = response.text;
    } catch (error) {
      throw new RequestFailure(messageOf(error));
    }
    if (!response.ok) throw new RequestFailure(this.received, response.status, response.headers);
    const failure = failureInside(parseJson(this.received));
    if (failure) throw failure;
    return new Response(quoteLongNumbers(this.received), { headers: { 'content-type': 'application/json' } });
  };
}

/** A gateway that has begun its reply sends a later error inside the 200, even beside half an answer. */
function failureInside(reply: unknown): RequestFailure | undefined {
  const endsInError = valueAt(reply, 'choices.0.finish_reason') === 'error';
  const unexplained = endsInError ? { code: 502, message: 'The reply ended with an error.' } : undefined;
  const error = valueAt(reply, 'error') || valueAt(reply, 'choices.0.error') || unexplained;
  if (!error) return undefined;
  const code = valueAt(error, 'code');
  const status =
    Number(code) >= 400 && Number(code) < 600 ? Number(code) : code === 'server_error' ? 500 : 200;
  return new RequestFailure(JSON.stringify({ error }), status);
}
