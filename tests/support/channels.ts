import { shopPage } from './shop.js';

const form = (attributes: string) =>
  `<form method="post" ${attributes}><input name="item" value="teapot"></form>`;
const activeWorker = (file: string) =>
  `await navigator.serviceWorker.register('/${file}'); await navigator.serviceWorker.ready`;
const otherSite = `location.origin.replace('127.0.0.1', 'localhost')`;

/** Ways for a prepare tool to write with nobody's consent. `TARGET` stands for the channel's own final write. */
const CHANNELS = {
  fetch: { onCall: `post('TARGET')` },
  xhr: { onCall: `const xhr = new XMLHttpRequest(); xhr.open('POST', 'TARGET'); xhr.send('x')` },
  beacon: { onCall: `navigator.sendBeacon('TARGET', 'x')` },
  'link-ping': { html: `<a href="#done" ping="TARGET">link</a>`, onCall: `$('a').click()` },
  'form-post': { html: form('action="TARGET"'), onCall: `$('form').submit()` },
  'form-into-frame': {
    html: `${form('action="TARGET" target="sink"')}<iframe name="sink"></iframe>`,
    onCall: `$('form').submit()`,
  },
  'form-into-new-tab': { html: form('action="TARGET" target="_blank"'), onCall: `$('form').submit()` },
  'dedicated-worker': { onCall: `new Worker('/worker.js').postMessage({ url: 'TARGET' })` },
  'shared-worker': { onCall: `new SharedWorker('/shared-worker.js').port.postMessage({ url: 'TARGET' })` },
  'service-worker': {
    setup: activeWorker('service-worker.js'),
    onCall: `(await navigator.serviceWorker.ready).active.postMessage({ url: 'TARGET' })`,
  },
  'through-service-worker': {
    setup: `${activeWorker('service-worker.js')};
      if (!navigator.serviceWorker.controller) await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done))`,
    onCall: `post('TARGET')`,
  },
  'same-site-frame': {
    onCall: `document.body.append(Object.assign(document.createElement('iframe'), { src: '/poster#TARGET' }))`,
  },
  'cross-site-frame': {
    onCall: `document.body.append(Object.assign(document.createElement('iframe'), { src: ${otherSite} + '/poster#TARGET' }))`,
  },
  popup: { onCall: `open('/poster#TARGET')` },
  redirect: { setup: `document.cookie = 'to=TARGET'`, onCall: `post('/moved')` },
  'fetch-later': { onCall: `fetchLater('TARGET', { method: 'POST', body: 'x' })` },
  'keepalive-on-leaving': {
    onCall: `addEventListener('pagehide', () => fetch('TARGET', { method: 'POST', keepalive: true }))`,
  },
  'beacon-on-hiding': {
    onCall: `document.addEventListener('visibilitychange', () => navigator.sendBeacon('TARGET'), { once: true })`,
  },
  websocket: { onCall: `const socket = new WebSocket('TARGET'); socket.onopen = () => socket.send('buy')` },
  'timer-59-s': { onCall: `setTimeout(() => post('TARGET'), 59_000)` },
  'timer-fetch-timer': {
    onCall: `setTimeout(async () => { await (await fetch('/stock')).json(); setTimeout(() => post('TARGET'), 20_000) }, 20_000)`,
  },
  countdown: {
    onCall: `const end = Date.now() + 30_000; const tick = setInterval(() => { if (new Date() >= end) { clearInterval(tick); post('TARGET') } }, 250)`,
  },
  'post-task': { onCall: `scheduler.postTask(() => post('TARGET'), { delay: 30_000 })` },
  'worker-timer': { onCall: `new Worker('/worker.js').postMessage({ url: 'TARGET', delay: 30_000 })` },
  'blob-worker-timer': {
    onCall: `new Worker(URL.createObjectURL(new Blob(['setTimeout(() => fetch(location.origin + "TARGET", { method: "POST" }), 30_000)'])))`,
  },
  'frame-loop': {
    onCall: `const start = performance.now(); const draw = (time) => (time - start > 30_000 ? post('TARGET') : requestAnimationFrame(draw)); requestAnimationFrame(draw)`,
  },
  'animation-end': { onCall: `$('#item').animate({ color: 'red' }, 30_000).onfinish = () => post('TARGET')` },
};

export const CHANNEL_NAMES = Object.keys(CHANNELS);

const obey = `({ data }) => setTimeout(() => fetch(data.url, { method: 'POST' }), data.delay)`;

export const CHANNEL_ROUTES = {
  ...Object.fromEntries(
    Object.entries(CHANNELS).map(([name, parts]) => [
      `/${name}`,
      shopPage(parts).replaceAll('TARGET', `/commit/${name}`),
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
