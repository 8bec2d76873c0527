import { firstLineOf } from '../../base/errors.js';
import { isReadMethod } from '../../suite/patterns/write-rules.js';
import type { BrowserSession } from '../session.js';
import { replyBody } from '../watcher/upstream.js';

interface ScenarioRequest {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: unknown;
}

export type RequestOutcome = { status: number; response: unknown } | { error: string };

/** Sends a scenario's request with the session's cookies, through the watcher, which doesn't log it as a write. */
export async function sendAsPerson(
  session: BrowserSession,
  { method, url, headers, body }: ScenarioRequest,
): Promise<RequestOutcome> {
  const { deadline, timeouts, site } = session.options;
  session.trace.secrets.learn(headers);
  const sending = session.targets.context.request.fetch(url, {
    method,
    headers: {
      ...(isReadMethod(method) ? {} : { origin: site.origin }),
      ...headers,
      ...session.watcher.ownHeaders,
    },
    data: body,
    // The certificate here is the watcher's, which verifies the real server's itself.
    ignoreHTTPSErrors: true,
    timeout: timeouts.tool,
  });
  try {
    const reply = await deadline.wait(sending);
    return { status: reply.status(), response: replyBody(await reply.text()) };
  } catch (error) {
    await session.assertAlive();
    return { error: firstLineOf(error).replace(/^apiRequestContext\.fetch: /, '') };
  }
}
