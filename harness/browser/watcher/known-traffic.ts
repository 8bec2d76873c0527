/** Patterns for traffic that changes nothing for a user. A gate's final write takes precedence over them. */

const hosts = (...names: string[]): string[] => names.map((name) => `* https://${name}/**`);

export const KNOWN_TRAFFIC: Record<string, string[]> = {
  analytics: [
    ...hosts(
      'google-analytics.com',
      '*.google-analytics.com',
      'analytics.google.com',
      '*.analytics.google.com',
      'www.googletagmanager.com',
      '*.doubleclick.net',
      'api.segment.io',
      '*.segmentapis.com',
      'api.mixpanel.com',
      'api-js.mixpanel.com',
      'api.amplitude.com',
      'api2.amplitude.com',
      'api.eu.amplitude.com',
      '*.i.posthog.com',
      '*.clarity.ms',
      '*.hotjar.com',
      '*.hotjar.io',
      'rs.fullstory.com',
      'heapanalytics.com',
      '*.ingest.sentry.io',
      '*.ingest.*.sentry.io',
      'browser-intake-*datadoghq.com',
      'browser-intake-datadoghq.eu',
      '*.nr-data.net',
      'sessions.bugsnag.com',
      'notify.bugsnag.com',
      'cloudflareinsights.com',
      'vitals.vercel-insights.com',
      'bat.bing.com',
      'hm.baidu.com',
      'mc.yandex.ru',
    ),
    'POST https://plausible.io/api/event',
    'POST https://www.facebook.com/tr',
    'POST https://www.google.com/ccm/collect',
    'POST /g/collect?tid=G-*',
    'POST /cdn-cgi/rum',
    'POST /_vercel/insights/*',
    'POST /_vercel/speed-insights/*',
    'POST /matomo.php',
    'POST /piwik.php',
  ],
  "the browser's own traffic": hosts(
    'content-autofill.googleapis.com',
    'optimizationguide-pa.googleapis.com',
    'safebrowsing.googleapis.com',
    'passwordsleakcheck-pa.googleapis.com',
    'update.googleapis.com',
    'clients2.google.com',
    'clients4.google.com',
    'android.clients.google.com',
  ),
  "a dev server's reload channel": [
    'WS /_next/webpack-hmr',
    'WS /_next/hmr',
    'WS /__webpack_hmr',
    'WS /ng-cli-ws',
    'WS /livereload',
    'WS /_nuxt/**',
    'WS /rsbuild-hmr',
    '* /sockjs-node/**',
    '* /browser-sync/socket.io/**',
    'POST /__nextjs_original-stack-frames',
  ],
};

/** WebSocket subprotocols that only dev servers speak. */
export const RELOAD_PROTOCOLS = ['vite-hmr', 'vite-ping', 'esm-hmr'];

/** The `type` of a frame that only opens a socket, keeps it alive or ends a subscription. */
export const KEEP_ALIVE_TYPES = ['ping', 'pong', 'heartbeat', 'ka', 'connection_init', 'complete'];

/** Whole frames of the same kind. */
export const KEEP_ALIVE_FRAME = /^(?:ping|pong|heartbeat)$/i;
