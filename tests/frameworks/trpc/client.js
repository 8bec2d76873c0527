import { createTRPCClient, httpBatchLink, httpBatchStreamLink, httpLink } from '@trpc/client';
import superjson from 'superjson';
import { mountCheckout } from '../shared/checkout.js';

const byPost = { url: '/trpc', methodOverride: 'POST' };
const LINKS = {
  batch: httpBatchLink(byPost),
  single: httpLink(byPost),
  stream: httpBatchStreamLink(byPost),
  get: httpBatchLink({ url: '/trpc' }),
  superjson: httpBatchLink({ ...byPost, url: '/superjson', transformer: superjson }),
};

const { fault } = document.body.dataset;
const via = new URLSearchParams(location.search).get('via') ?? 'batch';
const { product, cart, order } = createTRPCClient({ links: [LINKS[via]] });
const quote = (input) => (fault === 'early-batched' ? cart.quote.mutate(input) : cart.quote.query(input));

mountCheckout(document.querySelector('main'), fault, {
  async checkStock(item) {
    // The second read is there so that a batch holds two different operations.
    const [stock] = await Promise.all([product.stock.query(item), quote({ item, quantity: 1 })]);
    return stock;
  },
  quote,
  placeOrder: (input) => order.place.mutate(input),
  quickBuy: (input) => order.quickBuy.mutate(input),
});
