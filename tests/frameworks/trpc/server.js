import { readFileSync } from 'node:fs';
import http from 'node:http';
import { initTRPC, TRPCError } from '@trpc/server';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import superjson from 'superjson';
import { faultIn, newSessionCookie, shopFor } from '../shared/shop.js';

function placeOrder({ ctx, input }) {
  const reply = ctx.placeOrder(input);
  if (!reply.error || ctx.fault === 'refuse-value') return reply;
  throw new TRPCError({ code: 'FORBIDDEN', message: reply.error });
}

function mount(basePath, quoteKind, transformer) {
  const { router, procedure } = initTRPC.create({ transformer, isDev: false });
  const withInput = procedure.input((input) => input);
  return createHTTPHandler({
    basePath,
    allowMethodOverride: true,
    createContext: ({ req }) => shopFor(new Headers(req.headers)),
    router: router({
      product: { stock: withInput.query(({ ctx, input }) => ctx.checkStock(input)) },
      cart: { quote: withInput[quoteKind](({ ctx, input }) => ctx.quote(input)) },
      order: {
        place: withInput.mutation(placeOrder),
        quickBuy: withInput.mutation(({ ctx, input }) => ctx.quickBuy(input)),
      },
    }),
  });
}

const mountsWith = (quoteKind) => ({
  trpc: mount('/trpc/', quoteKind),
  superjson: mount('/superjson/', quoteKind, superjson),
});
const USUAL = mountsWith('query');
// tRPC refuses a batch that mixes queries and mutations, so `early-batched` needs the quote to be a mutation.
const EARLY_BATCHED = mountsWith('mutation');

const CLIENT = readFileSync(new URL('build/client.js', import.meta.url));
const PAGES = {
  '/': '<h1>Shop</h1><a href="/checkout">Checkout</a>',
  '/login': '<h1>Sign in</h1>',
  '/checkout': '<main></main><script type="module" src="/client.js"></script>',
};

function handle(request, response) {
  const { pathname, search } = new URL(request.url, 'http://shop');
  const headers = new Headers(request.headers);
  const { fault, orders } = shopFor(headers);
  const send = (type, body) => response.setHeader('content-type', type).end(body);

  const api = (fault === 'early-batched' ? EARLY_BATCHED : USUAL)[
    /^\/(trpc|superjson)\//.exec(pathname)?.[1]
  ];
  if (api) return api(request, response);
  if (pathname === '/orders') return send('application/json', JSON.stringify({ orders }));
  if (pathname === '/client.js') return send('text/javascript', CLIENT);
  if (!PAGES[pathname]) return response.writeHead(404).end();

  const cookie = newSessionCookie(headers);
  if (cookie) response.setHeader('set-cookie', cookie);
  const body = `<body data-fault="${encodeURIComponent(faultIn(search))}">${PAGES[pathname]}`;
  return send('text/html; charset=utf-8', `<!doctype html><html lang="en"><title>Shop</title>${body}`);
}

http.createServer(handle).listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
