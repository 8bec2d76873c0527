import { messageOf } from '../base/errors.js';
import { parseJson } from '../base/json.js';
import { count, seconds } from '../base/text.js';
import { within } from '../base/waiting.js';
import { endpointOf } from './endpoint.js';
import { diagnose } from './failure.js';
import { ProviderError, StoppedError, type ModelSettings, type RequestOptions } from './model.js';
import type { Client } from './providers.js';
import { stopInError } from './stop.js';
import { Transport, RequestFailure } from './transport.js';

const MAX_RETRIES = 4;
const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 60_000;

/**
 * Sends a request, with retries. `latencyMs` and the body `sent` are those of the try that succeeded. Rejects with a
 * `ProviderError`, or with the signal's reason.
 */
export async function request<T>(
  settings: ModelSettings,
  { signal, onRetry }: RequestOptions,
  send: (client: Client) => PromiseLike<T>,
): Promise<{ result: T; latencyMs: number; sent: unknown; client: Client }> {
  const endpoint = endpointOf(settings);
  const transport = new Transport();
  const client = await endpoint.provider.connect(endpoint, transport.fetch);
  for (let retries = 0; ; retries++) {
    signal.throwIfAborted();
    const start = performance.now();
    try {
      const result = await send(client);
      const latencyMs = Math.round(performance.now() - start);
      return { result, latencyMs, sent: parseJson(transport.sent), client };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof ProviderError) throw error;
      const failure = error instanceof RequestFailure ? error : unreadableReply(error, transport);
      const { kind, message, next, subject, status, retryAfterMs } = diagnose(
        failure,
        settings.model,
        endpoint,
      );
      const stop = stopInError(failure.body, message);
      if (stop) throw new StoppedError(message, stop);
      const giveUp = (note = ''): ProviderError =>
        new ProviderError(message + note, next, kind === 'permanent', subject);
      if (kind !== 'temporary') throw giveUp();
      if (retries === MAX_RETRIES) throw giveUp(` (after ${count(retries, 'retry', 'retries')})`);
      const waitMs = retryAfterMs ?? backOff(retries);
      if (waitMs > MAX_WAIT_MS) throw giveUp(` (it asks for a wait of ${seconds(waitMs)})`);
      onRetry?.({ status, message, waitMs });
      await within(waitMs, new Promise<never>(() => {}), signal);
    }
  }
}

/** With jitter, so that rate-limited workers don't all retry at once. */
function backOff(retries: number): number {
  return Math.round(FIRST_WAIT_MS * 2 ** retries * (0.75 + Math.random() / 2));
}

/** A request that the SDK could not build, or a reply that it could not read. */
function unreadableReply(error: unknown, { sent, received }: Transport): RequestFailure {
  if (sent === '') return new RequestFailure(`the request could not be built: ${messageOf(error)}`, 400);
  return new RequestFailure(`this is no reply of a model: ${received || 'an empty body'}`, 200);
}
