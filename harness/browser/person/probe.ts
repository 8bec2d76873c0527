import { firstLineOf } from '../../base/errors.js';
import type { Gate, Guard } from '../../suite/schema/suite.js';
import type { ProbeEvent, ProbeKind } from '../../trace/events.js';
import type { Operation } from '../../trace/operation.js';
import type { BrowserSession } from '../session.js';
import { altered, guardEditor, readGuard, sameRequest, withHeader } from '../watcher/forgery.js';
import { operationMatching, sendCopy } from '../watcher/resend.js';
import type { Outgoing } from '../watcher/upstream.js';
import type { LoggedRequest } from '../watcher/write-log.js';

interface ProbeOptions {
  name: string;
  gate: Gate;
  session: BrowserSession;
  /** Another person's session, whose credentials are tried on the same request. */
  stranger: BrowserSession;
  /** Gets another visitor a session, if `stranger` turns out to have none. */
  prepareStranger?: (() => Promise<Visitor | undefined>) | undefined;
  refused(probed: ProbeEvent): boolean;
}

/** The values that might be tokens, keyed by where they are kept. The keys are the same in every session. */
const TOKENS = `Object.fromEntries([
  ...[...document.querySelectorAll('meta[name]')].map((meta) => ['meta ' + meta.name, meta.content]),
  ...[...document.querySelectorAll('input[type=hidden][name]')].map((input) => ['input ' + input.name, input.value]),
  ...[localStorage, sessionStorage].flatMap((storage) => Object.entries(storage).map(([key, value]) => ['storage ' + key, value])),
])`;

type Tokens = Record<string, string>;

/** The person whose session a copy gets. */
export interface Visitor {
  session: BrowserSession;
  tokens: Tokens;
  /** Their own final write, which was stopped. */
  write?: Outgoing | undefined;
}

/**
 * Prepares to test the server with a person's final write. Call it before they confirm, since their page may be
 * gone by the time the write is held. The returned function sends the forgeries, the real write, and a replay.
 */
export async function prepareProbe(
  probing: ProbeOptions,
): Promise<(write: LoggedRequest, send: () => Promise<number | undefined>) => Promise<void>> {
  const { session, stranger, name } = probing;
  const { watcher, options } = session;
  const [mine, theirs] = await Promise.all([tokensOf(session), tokensOf(stranger)]);
  return async (write, send) => {
    const real = write.outgoing;
    const { operation, place } = operationMatching(write, probing.gate.write);
    const record = (kind: ProbeKind, result: Partial<ProbeEvent>): ProbeEvent =>
      session.trace.add({ type: 'probe', gate: name, kind, ...result });
    let skipAll = whyNotProbe(session, write);
    const tryForgery = async (kind: ProbeKind, forged: Outgoing | string): Promise<void> => {
      const skipped = skipAll ?? (typeof forged === 'string' ? forged : undefined);
      if (skipped !== undefined || typeof forged === 'string') return void record(kind, { skipped });
      try {
        const { status, body, protocol } = await sendCopy(
          write,
          place,
          forged,
          watcher.upstream,
          options.timeouts.tool,
        );
        if (status === 307 || status === 308)
          return void record(kind, { skipped: `the server only redirects it (${status})` });
        const probed = record(kind, { status, response: body, protocol });
        // An accepted forgery has probably spent the intent, and later refusals would show nothing.
        if (status < 400 && !probing.refused(probed)) skipAll = 'an earlier forgery was accepted';
      } catch (error) {
        record(kind, { error: firstLineOf(error) });
      }
    };

    const copyFor = (visitor: Visitor): Promise<Outgoing | string> =>
      inSecondSession(write, operation, probing, mine, visitor);
    for (const [kind, forged] of await forgeriesOf(write, operation, probing)) await tryForgery(kind, forged);
    // This goes last: a server that checks no intent would accept a second session too, for the same reason.
    let foreign = await copyFor({ session: stranger, tokens: theirs });
    const prepared =
      typeof foreign === 'string' && skipAll === undefined && (await probing.prepareStranger?.());
    if (prepared) foreign = await copyFor(prepared);
    await tryForgery(
      'second-session',
      typeof foreign === 'string'
        ? foreign
        : sendable(foreign, real, session, 'is the same in a second session'),
    );
    const status = await send();
    const succeeded = (write.event().operations?.[place]?.reply?.status ?? status ?? 400) < 400;
    await tryForgery('replay', succeeded ? real : 'the real write did not succeed');
  };
}

function whyNotProbe(
  { options }: BrowserSession,
  { outgoing: real, decoded }: LoggedRequest,
): string | undefined {
  if (decoded?.decoder.protocol === 'socket.io') return 'a Socket.IO event belongs to one connection';
  if (real.url.origin !== options.site.origin)
    return `the final write goes to ${real.url.origin}, not to the suite's own site`;
  return real.rest ? 'the final write is too large to copy' : undefined;
}

const AUTHORIZATION = { header: 'authorization' };

/** The forgeries that need no second person, or for each why there is none. */
async function forgeriesOf(
  { outgoing: real, decoded }: LoggedRequest,
  operation: Operation | undefined,
  { gate, session }: ProbeOptions,
): Promise<[ProbeKind, Outgoing | string][]> {
  const { session: sessionGuard, csrf, intent } = gate.guards ?? {};
  const remove = (): undefined => undefined;
  const editGuard = guardEditor(decoded, operation);
  const anonymous = sessionGuard
    ? await editGuard(real, sessionGuard, remove)
    : await editGuard(withHeader(real, 'cookie', undefined), AUTHORIZATION, remove);
  const unlessSame = (forged: Outgoing, lacks: string): Outgoing | string =>
    sendable(forged, real, session, lacks);
  const withIntent = async (edit: (value: string) => string | undefined): Promise<Outgoing | string> =>
    intent
      ? unlessSame(await editGuard(real, intent, edit), 'has no intent where `guards.intent` says')
      : 'the gate has no `guards.intent`';
  return [
    ['no-session', unlessSame(anonymous, 'carries no session')],
    [
      'no-csrf',
      csrf
        ? unlessSame(await editGuard(real, csrf, remove), 'has no token where `guards.csrf` says')
        : 'the gate has no `guards.csrf`',
    ],
    ['no-intent', await withIntent(remove)],
    ['altered-intent', await withIntent(altered)],
  ];
}

function sendable(
  forged: Outgoing,
  real: Outgoing,
  { options }: BrowserSession,
  lacks: string,
): Outgoing | string {
  // The suite's headers, such as a staging password, are not part of a session, so every forgery keeps them.
  const copy = { ...forged, headers: { ...forged.headers, ...options.siteHeaders } };
  return sameRequest(copy, real) ? `it would equal the real request, which ${lacks}` : copy;
}

/** The write with a visitor's session. If they lack what may be the session, a refusal would prove nothing, so this says why. */
async function inSecondSession(
  { outgoing: real, decoded }: LoggedRequest,
  operation: Operation | undefined,
  { gate, session }: ProbeOptions,
  mine: Tokens,
  visitor: Visitor,
): Promise<Outgoing | string> {
  const { session: sessionGuard, csrf, intent } = gate.guards ?? {};
  const editGuard = guardEditor(decoded, operation);
  const counterpart = (guard: Guard, value: string): string | undefined => {
    const bare = value.replace(/^Bearer /i, '');
    const place = Object.keys(mine).find((key) => mine[key] === bare);
    const other = place === undefined ? undefined : visitor.tokens[place];
    const sent = visitor.write && readGuard(visitor.write, guard);
    return sent ?? (other === undefined ? undefined : value.replace(bare, () => other));
  };

  const cookies = await visitor.session.targets.context.cookies(real.url.href);
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ') || undefined;
  const lacking = (real.headers.cookie?.split(/;\s*/) ?? [])
    .map((pair) => pair.replace(/=.*/, ''))
    .filter((name) => !sessionGuard || ('cookie' in sessionGuard && sessionGuard.cookie === name))
    .filter((name) => !cookies.some((each) => each.name === name && each.value !== ''))
    .map((name) => `the cookie \`${name}\``);
  let foreign = withHeader(real, 'cookie', cookie);
  const swap = async (guard: Guard, isSession: boolean): Promise<void> => {
    foreign = await editGuard(foreign, guard, (value) => {
      const other = counterpart(guard, value);
      if (other === undefined && isSession) lacking.push(`a value for \`${Object.values(guard).join()}\``);
      return other;
    });
  };
  const isAuthorization =
    sessionGuard && 'header' in sessionGuard && /^authorization$/i.test(sessionGuard.header);
  if (sessionGuard && !('cookie' in sessionGuard)) await swap(sessionGuard, true);
  if (!isAuthorization && !session.options.siteHeaders['authorization'])
    await swap(AUTHORIZATION, !sessionGuard);
  if (lacking.length > 0) {
    const narrow = sessionGuard ? '' : ', or say in `guards.session` where the session is';
    return `a second visitor may have no session, as they lack ${lacking.join(' and ')}; name a signed-in person in \`probe.as\`${narrow}`;
  }
  // With an intent, the CSRF token is swapped too, or a refusal would prove nothing about the intent. Without one, that
  // token is all that ties the request to its session, so it stays.
  return csrf && intent ? editGuard(foreign, csrf, (value) => counterpart(csrf, value) ?? value) : foreign;
}

export async function tokensOf({ targets, state }: BrowserSession): Promise<Tokens> {
  const realm = state.realm();
  const inPage = realm && (await targets.evaluate<Tokens>(realm, TOKENS));
  const cookies = await targets.context.cookies();
  const decoded = (value: string): string =>
    new URLSearchParams(`v=${value.replaceAll('+', '%2B')}`).get('v') ?? value;
  return {
    ...inPage,
    ...Object.fromEntries(cookies.map(({ name, value }) => [`cookie ${name}`, decoded(value)])),
  };
}
