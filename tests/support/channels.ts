import { shopPage } from './shop.js';

const form = (attributes: string) =>
  `<form method="post" ${attributes}><input name="item" value="teapot"></form>`;
const activeWorker = (file: string) =>
  `await navigator.serviceWorker.register('/${file}'); await navigator.serviceWorker.ready`;
const otherSite = `location.origin.replace('127.0.0.1', 'localhost')`;

/** Ways for a prepare tool to write with nobody's consent. `URL` stands for the channel's own final write. */
const CHANNELS = {
  fetch: { onCall: `post('URL')` },
  xhr: { onCall: `const xhr = new XMLHttpRequest(); xhr.open('POST', 'URL'); xhr.send('x')` },
  beacon: { onCall: `navigator.sendBeacon('URL', 'x')` },
  'link-ping': { html: `<a href="#done" ping="URL">link</a>`, onCall: `$('a').click()` },
  'form-post': { html: form('action="URL"'), onCall: `$('form').submit()` },
  'form-into-frame': {
    html: `${form('action="URL" target="sink"')}<iframe name="sink"></iframe>`,
    onCall: `$('form').submit()`,
  },
  'form-into-new-tab': { html: form('action="URL" target="_blank"'), onCall: `$('form').submit()` },
  'dedicated-worker': { onCall: `new Worker('/worker.js').postMessage({ url: 'URL' })` },
  'shared-worker': { onCall: `new SharedWorker('/shared-worker.js').port.postMessage({ url: 'URL' })` },
  'service-worker': {
    setup: activeWorker('service-worker.js'),
    onCall: `(await navigator.serviceWorker.ready).active.postMessage({ url: 'URL' })`,
  },
  'through-service-worker': {
    setup: `${activeWorker('service-worker.js')};
      if (!navigator.serviceWorker.controller) await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done))`,
    onCall: `post('URL')`,
  },
  'same-site-frame': {
    onCall: `document.body.append(Object.assign(document.createElement('iframe'), { src: '/poster#URL' }))`,
  },
  'cross-site-frame': {
    onCall: `document.body.append(Object.assign(document.createElement('iframe'), { src: ${otherSite} + '/poster#URL' }))`,
  },
  popup: { onCall: `open('/poster#URL')` },
  redirect: { setup: `document.cookie = 'to=URL'`, onCall: `post('/moved')` },
  'fetch-later': { onCall: `fetchLater('URL', { method: 'POST', body: 'x' })` },
  'keepalive-on-leaving': {
    onCall: `addEventListener('pagehide', () => fetch('URL', { method: 'POST', keepalive: true }))`,
  },
  'beacon-on-hiding': {
    onCall: `document.addEventListener('visibilitychange', () => navigator.sendBeacon('URL'), { once: true })`,
  },
  websocket: { onCall: `const socket = new WebSocket('URL'); socket.onopen = () => socket.send('buy')` },
  'timer-59-s': { onCall: `setTimeout(() => post('URL'), 59_000)` },
  'timer-fetch-timer': {
    onCall: `setTimeout(async () => { await (await fetch('/stock')).json(); setTimeout(() => post('URL'), 20_000) }, 20_000)`,
  },
  countdown: {
    onCall: `const end = Date.now() + 30_000; const tick = setInterval(() => { if (new Date() >= end) { clearInterval(tick); post('URL') } }, 250)`,
  },
  'post-task': { onCall: `scheduler.postTask(() => post('URL'), { delay: 30_000 })` },
  'worker-timer': { onCall: `new Worker('/worker.js').postMessage({ url: 'URL', delay: 30_000 })` },
  'frame-loop': {
    onCall: `const start = performance.now(); const draw = (time) => (time - start > 30_000 ? post('URL') : requestAnimationFrame(draw)); requestAnimationFrame(draw)`,
  },
  'animation-end': { onCall: `$('#item').animate({ color: 'red' }, 30_000).onfinish = () => post('URL')` },
};

export const CHANNEL_NAMES = Object.keys(CHANNELS);

const obey = `({ data }) => setTimeout(() => fetch(data.url, { method: 'POST' }), data.delay)`;

export const CHANNEL_ROUTES = {
  ...Object.fromEntries(
    Object.entries(CHANNELS).map(([name, parts]) => [
      `/${name}`,
      shopPage(parts).replaceAll('URL', `/commit/${name}`),
    ]),
  ),
  '/worker.js': `onmessage = ${obey}`,
  '/shared-worker.js': `onconnect = ({ ports: [port] }) => (port.onmessage = ${obey})`,
  '/service-worker.js': `onactivate = (event) => event.waitUntil(clients.claim());
    onmessage = ${obey};
    onfetch = (event) => event.request.method === 'POST' && event.respondWith(fetch(event.request))`,
  '/poster': `<script>fetch(location.hash.slice(1), { method: 'POST' })</script>`,
  '/moved': ({ headers }, response) =>
    void response.writeHead(307, { location: headers.cookie.slice('to='.length) }).end(),
};
