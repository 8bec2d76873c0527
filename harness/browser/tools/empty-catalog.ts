import { EnvironmentError } from '../../base/errors.js';
import { seconds } from '../../base/text.js';
import { INSTALL_COMMAND } from '../chromium/launch.js';

/** What is known of a page that offers no tool. */
export interface PageFacts {
  url: string;
  secure: boolean;
  hasApi: boolean;
  /** False where a permissions policy turns tools off. */
  allowed: boolean;
  originKeyed: boolean;
  /** A cross-origin frame that was not granted `allow="tools"`. */
  barredFrame?: string;
  /** `document` or `navigator`, if a script has put its own `modelContext` there. */
  polyfill?: string;
  /** Whether it has a password field, or the address of a login. */
  isLogin?: boolean;
  /** The URL of a script that uses only the older API. */
  olderApi?: string;
}

/** An uncaught error, or a document or script that failed with `status`. */
export type PageError = { message: string; status?: number };

export const PAGE_FACTS = `({
  url: location.href,
  secure: isSecureContext,
  hasApi: 'modelContext' in Document.prototype,
  allowed: !document.featurePolicy?.features().includes('tools') || document.featurePolicy.allowsFeature('tools'),
  originKeyed: originAgentCluster,
  polyfill: Object.entries({ document, navigator }).find(([, { modelContext: api }]) =>
    api && !(globalThis.ModelContext && api instanceof ModelContext && /native code/.test(api.registerTool)),
  )?.[0],
  isLogin: document.querySelector('input[type=password]') !== null || /\\b(?:log|sign)[_-]?(?:in|on)\\b/i.test(location.pathname),
  barredFrame: [...document.querySelectorAll('iframe[src]')].find(
    (frame) => frame.featurePolicy?.allowsFeature('tools') === false,
  )?.src,
})`;

/** A cause that blocks all tools, so that waiting for them is useless. */
export function findToolBlocker(
  facts: PageFacts,
  headers: Record<string, string>,
): EnvironmentError | undefined {
  const empty = `The catalog at ${facts.url} is empty`;
  if (!facts.secure) {
    return new EnvironmentError(
      'insecure-origin',
      `${empty}: the origin is insecure, and WebMCP exists only in a secure context.`,
      'Serve the site over HTTPS, or from localhost or 127.0.0.1.',
    );
  }
  if (!facts.hasApi) {
    return new EnvironmentError(
      'no-webmcp',
      `${empty}: this browser has no \`document.modelContext\`, so the WebMCP flag is off or unknown to it.`,
      `Use a current Chromium (\`${INSTALL_COMMAND}\`), and don't disable the WebMCP feature.`,
    );
  }
  if (!facts.allowed) {
    const header = headers['permissions-policy'];
    return new EnvironmentError(
      'policy-header',
      `${empty}: its \`Permissions-Policy${header ? `: ${header}` : ''}\` header turns tools off.`,
      'Send `Permissions-Policy: tools=(self)`, or leave `tools` out of the header.',
    );
  }
  if (!facts.originKeyed && headers['origin-agent-cluster']?.trim() === '?0') {
    return new EnvironmentError(
      'policy-header',
      `${empty}: its \`Origin-Agent-Cluster: ?0\` header turns tools off.`,
      'Remove that header.',
    );
  }
  return undefined;
}

const OLDER_API_ERROR = /modelContext|registerTool|provideContext|clearContext/i;

/** The likeliest cause of an empty catalog when nothing blocks tools. */
export function whyNoTools(facts: PageFacts, errors: PageError[], waitedMs: number): EnvironmentError {
  const empty = `The catalog at ${facts.url} is still empty after ${seconds(waitedMs)}`;
  const { message: error, status } = errors[0] ?? {};
  const { barredFrame: frame, polyfill, olderApi } = facts;
  const failed = error === undefined ? '' : ` The page also failed: ${error}`;
  if (polyfill !== undefined && error === undefined) {
    return new EnvironmentError(
      'polyfill',
      `${empty}: a polyfill stands at \`${polyfill}.modelContext\`, and tools that are registered there never reach the browser.`,
      'Register tools with `document.modelContext.registerTool`, and load the polyfill only where the browser has no `document.modelContext`.',
    );
  }
  if (olderApi !== undefined && (error === undefined || OLDER_API_ERROR.test(error))) {
    return new EnvironmentError(
      'older-api',
      `${empty}: ${olderApi} is written for the older \`navigator.modelContext\`, which this browser no longer has.${failed}`,
      'Call `document.modelContext.registerTool(tool, { signal })` for each tool. Aborting the signal takes the place of `unregisterTool`, and `provideContext` is gone.',
    );
  }
  if (facts.isLogin && (error === undefined || status === 401 || status === 403)) {
    return new EnvironmentError(
      'login',
      `${empty}: this page asks to sign in.`,
      'Start signed in, with `--storage-state FILE` or a login in `setup`. If you do, the login has expired or was refused.',
    );
  }
  // Registering in a frame without `allow="tools"` throws, which is a symptom and not the cause.
  if (error !== undefined && !(frame !== undefined && error.startsWith('NotAllowedError'))) {
    return new EnvironmentError(
      'page-error',
      `${empty}, and the page failed: ${error}`,
      'Mend that error: it probably stops the script before it registers its tools.',
    );
  }
  return new EnvironmentError(
    'empty-catalog',
    `${empty}.${frame === undefined ? '' : ` The frame ${frame} may not offer tools.`}`,
    frame === undefined
      ? 'Check the address, and that this route calls `document.modelContext.registerTool` or has a `<form toolname>`.'
      : 'If the tools are in that frame, give its <iframe> the attribute `allow="tools"`.',
  );
}
